"""A teacher's number or choices, however they were given, as values that JSON keeps exactly."""

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from math import isclose
from numbers import Integral, Number, Real
from typing import Any

from cardkit.errors import BadExercise, BadOption, quoted
from cardkit.lessons.precision import usual_tolerance
from cardkit.lessons.questions import Choose, GiveNumber, GiveQuantity, Question
from cardkit.typed import Entry, read_entry

MOST_CHOICES, LONGEST_CHOICE = 9, 300
"""Each choice has a number key."""
BIGGEST, BIGGEST_ON_THE_PAD = 10**80, 10**9
SURE_PLACES = 12
"""A float with more decimal places than this has been rounded."""


def stored_number(name: str, value: object) -> int | float | str:
    """Only an int makes a whole-number question, so a Fraction that happens to be whole is kept as "1/1"."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal | str):
        raise BadExercise(f'{name} must be a number such as 7, Fraction(1, 13) or "7.7%", not {quoted(value)}.')
    if isinstance(value, Integral | Fraction):
        if max(abs(int(value.numerator)), int(value.denominator)) > BIGGEST:
            raise BadExercise(f"{name} has too many digits. The most is 80.")
        return f"{value.numerator}/{value.denominator}" if isinstance(value, Fraction) else int(value)
    text = _read(name, str(value)).text
    if isinstance(value, Real):
        return float(text)  # by way of its digits, since numpy's short floats would gain some
    if re.fullmatch(r"-?\d+", text):
        return int(text) if isinstance(value, str) else f"{text}.0"
    return text


def _read(name: str, value: object) -> Entry:
    try:
        return read_entry(name, str(value))
    except BadOption as error:
        raise BadExercise(str(error)) from None


def number_question(answer: object, tolerance: object, shared: dict[str, Any]) -> Question:
    if tolerance is None and isinstance(answer, int):
        if abs(answer) > BIGGEST_ON_THE_PAD:
            return GiveQuantity(answer=Fraction(answer), **shared)
        return GiveNumber(answer=answer, **shared)
    value, text, places = _read("answer", answer)
    rounded = isinstance(answer, float) and (places or 0) > SURE_PLACES
    if tolerance is None:
        if rounded and isclose(meant := value.limit_denominator(10**6), value, rel_tol=1e-14):
            value, places = meant, None  # the teacher wrote 1/51, and Python divided
        usual = usual_tolerance(value)
        made = GiveQuantity(answer=value, tolerance=usual, exact_fractions=places is None, **shared)
    else:
        made = _within(_read("tolerance", tolerance), value, shared)
    if not made.tolerance and rounded:
        raise BadExercise(
            f"{text} is rounded, so nobody could give it exactly. Use a Fraction, or a tolerance."
        )
    return made


def _within(tolerance: Entry, answer: Fraction, shared: dict[str, Any]) -> GiveQuantity:
    if tolerance.value < 0:
        raise BadExercise(f"tolerance cannot be below zero, as {tolerance.text} is.")
    if tolerance.text.endswith("%") and not 0 <= answer <= 1:
        raise BadExercise("tolerance is a distance from the answer, not a share of it. Give it with no % sign.")
    return GiveQuantity(answer=answer, tolerance=tolerance.value, **shared)


def stored_choices(choices: object, answer: Any) -> tuple[list[str] | dict[str, str], str | list[str]]:
    """The choices, with their replies if any has one, and the right one or ones."""
    unordered = isinstance(choices, Set) and not hasattr(choices, "mapping")  # a dict's keys will do
    if unordered or isinstance(choices, str | bytes) or not isinstance(choices, Iterable):
        raise BadExercise(f"choices is a list, or a dict of each choice and its reply, not {quoted(choices)}.")
    every = choices.items() if isinstance(choices, Mapping) else choices
    given = [each for _, each in zip(range(MOST_CHOICES + 1), every, strict=False)]
    if not 2 <= len(given) <= MOST_CHOICES:
        raise BadExercise(f"A question has from 2 to {MOST_CHOICES} choices.")
    pairs = [each if isinstance(each, tuple | list) and len(each) == 2 else (each, "") for each in given]
    replies: dict[str, str] = {}
    for choice, reply in pairs:
        if not isinstance(reply, str | None):
            raise BadExercise(f"The reply to {quoted(choice)} must be text, not {quoted(reply)}.")
        if (text := _choice(choice)).split() in map(str.split, replies):
            raise BadExercise(f"{quoted(text)} is among the choices twice.")
        replies[text] = (reply or "").strip()
    several = isinstance(answer, list | tuple | Set)
    named = dict(zip(replies, (choice for choice, _ in pairs), strict=True))
    right = [_among(each, named) for each in (answer if several else [answer])]
    answers = [text for text in replies if text in right] if several else right[0]
    return replies if any(replies.values()) else list(replies), answers


def _choice(choice: object) -> str:
    if not isinstance(choice, str | Number):
        raise BadExercise(f"A choice is text or a number, not {quoted(choice)}.")
    text = str(choice).strip()
    if not 0 < len(text) <= LONGEST_CHOICE or re.search("[\0\ud800-\udfff]", text):
        raise BadExercise(f"A choice is from 1 to {LONGEST_CHOICE} letters, which {quoted(text)} is not.")
    return text


def _among(answer: object, choices: dict[str, object]) -> str:
    if isinstance(answer, str | Number):
        equal = (text for text, choice in choices.items() if choice == answer)
        if text := _choice(answer) if _choice(answer) in choices else next(equal, ""):
            return text
    listed = ", ".join(map(quoted, choices))
    raise BadExercise(f"answer must be one of the choices ({listed}), not {quoted(answer)}.")


def choice_question(
    choices: list[str] | dict[str, str], answer: str | list[str], shared: dict[str, Any]
) -> Choose:
    replies = dict(choices) if isinstance(choices, dict) else dict.fromkeys(choices, "")
    return Choose(choices=replies, answers=[answer] if isinstance(answer, str) else list(answer), **shared)
