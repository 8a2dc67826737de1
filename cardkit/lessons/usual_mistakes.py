"""Questions that know where each usual mistake leads, and so can name it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from cardkit.errors import BadExercise
from cardkit.lessons.exercise import Verdict, wrong
from cardkit.lessons.questions import GiveNumber, GiveQuantity

TOLERANCE = Fraction(1, 1000)
"""A third decimal place may be rounded or cut off."""


class Slip(NamedTuple):
    mistake: str
    value: Fraction | int
    """The answer of someone who makes it."""
    text: str

    def verdict(self, answer: Fraction | int) -> Verdict:
        return wrong(self.mistake, self.text, shows=lambda end: self.value != answer)


def clear_of(answer: Fraction | int, slips: Iterable[Slip]) -> list[Slip]:
    """Those that cannot be taken for the answer, even when rounded."""
    return [slip for slip in slips if abs(Fraction(slip.value) - answer) > 2 * TOLERANCE]


def _require_clear(answer: Fraction | int, slips: Sequence[Slip]) -> None:
    if len(clear_of(answer, slips)) < len(slips):
        raise BadExercise("A wrong method gives the right answer here.")


def give_count(answer: int, slips: Sequence[Slip], *, nudge: str, **fields: Any) -> GiveNumber:
    _require_clear(answer, slips)

    def explain(given: int) -> Verdict:
        fault = "too high" if given > answer else "too low"
        other = Slip(fault, given, f"Your answer is {fault}. {nudge}")
        return next((slip for slip in slips if slip.value == given), other).verdict(answer)

    return GiveNumber(answer=answer, explain=explain, trap=int(slips[0].value), nudge=nudge, **fields)


def give_chance(
    answer: Fraction,
    slips: Sequence[Slip],
    *,
    made_by: type[GiveQuantity] = GiveQuantity,
    exact_fractions: bool = True,
    **fields: Any,
) -> GiveQuantity:
    _require_clear(answer, slips)

    def explain(given: Fraction) -> Verdict | None:
        near = [slip for slip in slips if abs(slip.value - given) <= TOLERANCE]
        return min(near, key=lambda slip: abs(slip.value - given)).verdict(answer) if near else None

    return made_by(
        answer=answer,
        tolerance=TOLERANCE,
        exact_fractions=exact_fractions,
        explain=explain,
        trap=Fraction(slips[0].value) if slips else None,
        **fields,
    )
