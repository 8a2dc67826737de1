"""What the numba kernels share. This loads numba, so import it only from a module that loads on first use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numpy.typing import NDArray

from cardkit.coach.notices import announce_compiling

announce_compiling()

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int64]

NEW, SEEN, FULL = 0, 1, 2
"""What adding a key to a set found. FULL means that the key is new but there is no room for it."""
LOST, WON, UNDECIDED = 0, 1, 2
"""What a search found."""
VERDICTS = (False, True, None)
"""The same, as `Solution.winnable` puts it."""
MOST_BYTES = 2**26
"""The size of the largest set."""

_GOLDEN = -0x61C8864680B583EB  # 2**64 over the golden ratio, as a signed word


def kernel(function: F) -> F:
    """Compile a function on first use, keep it on disk, and let other threads run while it does."""
    return cast(F, numba.njit(cache=True, nogil=True)(function))


@kernel
def mix(word: int) -> int:
    """Scramble a word into 63 bits (the last step of SplitMix64)."""
    bits = np.uint64(word)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def lowest(bits: int) -> int:
    """The place of the lowest bit that is set, or 64 if none is."""
    return trailing_zeros(bits)  # type: ignore[call-arg]


@kernel
def highest(bits: int) -> int:
    """The place of the highest bit that is set."""
    return 63 - leading_zeros(bits)  # type: ignore[call-arg]


@kernel
def count(bits: int) -> int:
    """How many bits are set."""
    total = 0
    while bits:
        bits &= bits - 1
        total += 1
    return total


def new_rng(seed: int) -> Ints:
    """The state of a random number generator, for `below` and `shuffle`."""
    return np.array([seed % 2**63], np.int64)


@kernel
def below(rng: Ints, limit: int) -> int:
    """A whole number from 0 to limit - 1."""
    rng[0] += _GOLDEN
    return (mix(rng[0]) >> 31) * limit >> 32


@kernel
def shuffle(rng: Ints, items: NDArray[Any], start: int, stop: int) -> None:
    """Shuffle items[start:stop] in place."""
    for last in range(stop - 1, start, -1):
        other = start + below(rng, last - start + 1)
        items[last], items[other] = items[other], items[last]


def new_set(keys: int, words: int = 1) -> Ints:
    """An empty set with room for so many keys of so many words each, or as many as fit in MOST_BYTES.

    Whole keys are stored, so a key is never mistaken for another. The last word counts them,
    and `table[:] = 0` empties the set.
    """
    slots = min(keys * 4 // 3 + 4, MOST_BYTES // (8 * words))
    return np.zeros(slots * words + 1, np.int64)


@kernel
def add(table: Ints, key: int) -> int:
    """Add a one-word key, which must not be negative. Returns NEW, SEEN or FULL."""
    slots, stored = len(table) - 1, ~key  # inverted, so that 0 can mark an empty slot
    slot = (mix(key) >> 31) * slots >> 32
    while table[slot]:
        if table[slot] == stored:
            return SEEN
        slot = slot + 1 if slot + 1 < slots else 0
    if table[slots] * 4 >= slots * 3:
        return FULL
    table[slot] = stored
    table[slots] += 1
    return NEW


@kernel
def holds(table: Ints, key: int) -> bool:
    """Whether a one-word key has been added."""
    slots = len(table) - 1
    slot = (mix(key) >> 31) * slots >> 32
    while table[slot]:
        if table[slot] == ~key:
            return True
        slot = slot + 1 if slot + 1 < slots else 0
    return False


@kernel
def add_wide(table: Ints, key: Ints) -> int:
    """Like `add`, for a key of several words. Only the first must not be negative."""
    words = len(key)
    slots, mixed = (len(table) - 1) // words, 0
    for word in range(words):
        mixed = mix(mixed ^ key[word])
    slot = (mixed >> 31) * slots >> 32
    while table[slot * words]:
        same = table[slot * words] == ~key[0]
        for word in range(1, words):
            same = same and table[slot * words + word] == key[word]
        if same:
            return SEEN
        slot = slot + 1 if slot + 1 < slots else 0
    if table[-1] * 4 >= slots * 3:
        return FULL
    table[slot * words] = ~key[0]
    for word in range(1, words):
        table[slot * words + word] = key[word]
    table[-1] += 1
    return NEW
