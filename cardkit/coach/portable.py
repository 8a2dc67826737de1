"""For kernels that also run as plain Python, on lists, where numba is absent. They must not overflow 63 bits.

This loads numba if it can, so import it only from a module that loads on first use.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardkit.coach.coach import has_numba

__all__ = ["Numbers", "array", "count", "kernel", "lowest", "zeros"]

Numbers = Any
"""An array, or a list."""

if TYPE_CHECKING or has_numba():
    import numpy as np

    from cardkit.coach.compiled import count, kernel, lowest

    def array(items: Sequence[object]) -> Numbers:
        return np.array(items)

    def zeros(length: int) -> Numbers:
        return np.zeros(length, np.int64)

else:
    array, count = list, int.bit_count

    def kernel(function):
        return function

    def lowest(bits):
        return (bits & -bits).bit_length() - 1

    def zeros(length):
        return [0] * length
