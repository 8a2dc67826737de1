"""A teacher's own exercise: a few plain values, which are also its saved form."""

import json
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

from cardkit.cards import read_cards
from cardkit.errors import BadExercise, CardkitError, quoted
from cardkit.formats import Format
from cardkit.lessons import goals
from cardkit.lessons.catalogue import exercise_ids, find_exercise, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_starts import own_start, playing_exercise
from cardkit.lessons.questions import Choose, GiveNumber, GiveQuantity, PickCards, Predict
from cardkit.rules.options import Number
from cardkit.typed import read_quantity

EXERCISE = Format("cardkit-exercise", 1, "exercise", BadExercise, most_bytes=100_000)
KINDS = ("move", "goal", "pick", "number", "choice", "predict")
_written: WeakKeyDictionary[Exercise, dict[str, Any]] = WeakKeyDictionary()


def new_exercise(
    name: str,
    game: str | None,
    task: str,
    *,
    position: Mapping[str, object] | None = None,
    deal: int | None = None,
    played: str = "",
    kind: str = "goal",
    goal: str | int = "win",
    within: int | None = None,
    answer: str | float | Fraction | Sequence[str] | None = None,
    tolerance: float | Fraction | None = None,
    choices: Sequence[str] | Mapping[str, str] = (),
    watch: str = "",
    nudge: str = "Look at every card that can move, and think one move ahead.",
    why: str = "That is right.",
    hide: Sequence[str] = (),
    rules: str = "house",
    shuffle: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Exercise:
    """Write an exercise. One that is impossible, or has no answer, is refused with the reason."""
    written = dict(locals())
    for part in ("name", "task", "played", "watch", "nudge", "why"):
        if not isinstance(written[part], str):
            raise BadExercise(f"{part} must be text, not {quoted(written[part])}.")
    if not re.fullmatch(r"\w[\w '’.,!?-]{0,59}", name):
        raise BadExercise(f"An exercise's name is up to 60 letters, digits and spaces, not {quoted(name)}.")
    start = own_start(game, position, deal, played, rules, shuffle, options)
    shared: dict[str, Any] = {"id": name, "title": name, "task": task, "start": start, "nudge": nudge}
    shared |= {"why": why, "hide": tuple(_texts("hide", hide))}
    if kind in ("move", "goal"):
        made: Exercise = playing_exercise(kind, _goal(goal, within), deal is not None, shared)
    else:
        made = _question(kind, answer, tolerance, choices, goal, shared | {"watch": tuple(watch.split())})
    _written[made] = json.loads(json.dumps(written, default=_plain_number))
    return made


def _plain_number(value: Any) -> int | str:
    if isinstance(value, Fraction):
        return str(value)
    try:
        return int(value)  # such as one of numpy's
    except TypeError:
        raise BadExercise(f"An exercise is made of text, numbers and lists, not {quoted(value)}.") from None


def _goal(goal: object, within: object) -> goals.Goal:
    limit = Number("within", 1, 1000, unlimited=True).check("within", within)
    if goal == "win":
        return goals.win(limit)
    if type(goal) is not int:
        raise BadExercise(f'A goal is "win" or a score to reach, not {quoted(goal)}.')
    return goals.score(goal, limit)


def _question(
    kind: str, answer: object, tolerance: object, choices: Any, goal: object, shared: dict[str, Any]
) -> Exercise:
    if kind == "pick":
        return PickCards(answers=list(map(read_cards, _texts("answer", answer))), **shared)
    if kind == "choice":
        replies = dict(choices) if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
        return Choose(choices=replies, answers=_texts("answer", answer), **shared)
    if kind == "number" and (tolerance is not None or isinstance(answer, Fraction | float | str)):
        exact, within = read_quantity("answer", str(answer)), read_quantity("tolerance", str(tolerance or 0))
        return GiveQuantity(answer=exact, tolerance=within, **shared)
    if kind == "number":
        return GiveNumber(answer=Number("answer", -(10**9), 10**9).whole("answer", answer), **shared)
    if kind == "predict":
        reached = _goal(goal, None).reached
        return Predict(choices={"Yes": reached, "No": lambda end: not reached(end)}, **shared)
    raise BadExercise(f"There is no kind {quoted(kind)}. The kinds are {', '.join(KINDS)}.")


def _texts(name: str, value: object) -> list[str]:
    texts: list[Any] = list(value) if isinstance(value, list | tuple) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise BadExercise(f"{name} must be text, or a list of texts, not {quoted(value)}.")
    return texts


def dump_exercise(exercise: Exercise) -> str:
    """Versioned JSON. A teacher's own holds its answer, so keep it from students. The course's go by id."""
    if exercise in _written:
        return EXERCISE.dumps({"own": _written[exercise]})
    if exercise.id not in (*exercise_ids(), *skills()):
        raise BadExercise("Only the course's exercises, and those from new_exercise, can be saved or set.")
    return EXERCISE.dumps({"id": exercise.id, "number": exercise.number})


def written_form(exercise: Exercise) -> dict[str, Any] | None:
    """The arguments for `new_exercise` that make this one, if that is where it came from."""
    return deepcopy(_written.get(exercise))


def load_exercise(text: str | bytes) -> Exercise:
    """Read what `dump_exercise` wrote, checking it all again."""
    saved = EXERCISE.loads(text)
    try:
        return new_exercise(**saved["own"]) if "own" in saved else find_exercise(saved["id"], saved["number"])
    except CardkitError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise EXERCISE.damaged("a part of it is missing or unknown.") from None
