"""A teacher's own exercise: a few plain values, which are also its saved form."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, SupportsFloat
from weakref import WeakKeyDictionary

from cardkit.cards import read_cards
from cardkit.errors import BadExercise, CardkitError, quoted
from cardkit.formats import Format
from cardkit.lessons import goals, prose
from cardkit.lessons.catalogue import exercise_ids, find_exercise, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_questions import choice_question, number_question, stored_choices, stored_number
from cardkit.lessons.own_starts import own_start, playing_exercise
from cardkit.lessons.questions import PickCards, Predict
from cardkit.rules.options import Number

EXERCISE = Format("cardkit-exercise", 2, "exercise", BadExercise, most_bytes=100_000)
FIRST_VERSION = replace(EXERCISE, version=1)
"""Written where it can say the same, so that an older cardkit can still open it. Its words are plain text."""
ADDED_IN_SECOND = "played", "tolerance", "choices", "markdown"
KINDS = ("move", "goal", "pick", "number", "choice", "predict")
LOOK_AHEAD = "Look at every card that can move, and think one move ahead."
READ_AGAIN = "Read the question again, and take it a step at a time."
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
    answer: str | SupportsFloat | Sequence[str | SupportsFloat] | None = None,
    tolerance: str | SupportsFloat | None = None,
    choices: Iterable[Any] = (),
    watch: str = "",
    nudge: str | None = None,
    why: str = "That is right.",
    hide: Sequence[str] = (),
    rules: str = "house",
    shuffle: str | None = None,
    options: Mapping[str, object] | None = None,
    markdown: bool = True,
) -> Exercise:
    """Write an exercise. One that is impossible, or has no answer, is refused with the reason."""
    written = dict(locals())
    _check_kind(written)
    written |= _stored_answer(kind, answer, tolerance, choices)
    if nudge is None:
        written["nudge"] = READ_AGAIN if _asks_in_a_new_way(written) else LOOK_AHEAD
    _check_words(written)
    shared = {part: written[part] for part in ("task", "nudge", "why", "markdown")}
    shared |= {"id": name, "title": name, "hide": tuple(_texts("hide", hide))}
    shared["start"] = own_start(game, position, deal, played, rules, shuffle, options)
    if kind in ("move", "goal"):
        made: Exercise = playing_exercise(kind, _goal(goal, within), deal is not None, shared)
    else:
        made = _question(written, shared | {"watch": tuple(watch.split())})
    _written[made] = json.loads(json.dumps(written, default=_plain_number))
    return made


def _check_kind(written: dict[str, Any]) -> None:
    kind, choices = written["kind"], written["choices"]
    if kind not in KINDS:
        raise BadExercise(f"There is no kind {quoted(kind)}. The kinds are {', '.join(KINDS)}.")
    if written["tolerance"] is not None and kind != "number":
        raise BadExercise('tolerance is only for kind="number".')
    if kind != "choice" and (not isinstance(choices, list | tuple | dict | None) or choices):
        raise BadExercise('choices is only for kind="choice".')
    if written["game"] is not None:
        return
    if kind in ("move", "goal", "predict"):
        raise BadExercise(f'kind="{kind}" needs a game. With none, give kind="number", "choice" or "pick".')
    for part in ("deal", "played", "watch", "shuffle", "options"):
        if written[part] not in (None, "", {}):
            raise BadExercise(f'{part} needs a game. With none, position={{"Seen": "AS KD"}} shows cards.')


def _stored_answer(kind: str, answer: object, tolerance: object, choices: object) -> dict[str, object]:
    """The exercise is made from these, so that it is the same after saving."""
    if kind == "choice":
        return dict(zip(("choices", "answer"), stored_choices(choices, answer), strict=True))
    if kind == "number":
        tolerance = None if tolerance is None else stored_number("tolerance", tolerance)
        return {"answer": stored_number("answer", answer), "tolerance": tolerance, "choices": []}
    return {"choices": []}


def _asks_in_a_new_way(written: dict[str, Any]) -> bool:
    whole = isinstance(written["answer"], int) and written["tolerance"] is None
    return written["game"] is None or written["kind"] == "choice" or (written["kind"] == "number" and not whole)


def _check_words(written: dict[str, Any]) -> None:
    for part in ("name", "task", "played", "watch", "nudge", "why"):
        if not isinstance(written[part], str):
            raise BadExercise(f"{part} must be text, not {quoted(written[part])}.")
    if not re.fullmatch(r"\w[\w '’.,:()!?-]{0,59}", unicodedata.normalize("NFC", name := written["name"])):
        raise BadExercise(f"An exercise's name is up to 60 letters, digits and spaces, not {quoted(name)}.")
    if not isinstance(written["markdown"], bool):
        raise BadExercise(f"markdown is True or False, not {quoted(written['markdown'])}.")


def _plain_number(value: Any) -> int:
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


def _question(written: dict[str, Any], shared: dict[str, Any]) -> Exercise:
    kind, answer = written["kind"], written["answer"]
    if kind == "pick":
        return PickCards(answers=list(map(read_cards, _texts("answer", answer))), **shared)
    if kind == "choice":
        return choice_question(written["choices"], answer, shared)
    if kind == "number":
        return number_question(answer, written["tolerance"], shared)
    reached = _goal(written["goal"], None).reached
    return Predict(choices={"Yes": reached, "No": lambda end: not reached(end)}, **shared)


def _texts(name: str, value: object) -> list[str]:
    texts: list[Any] = list(value) if isinstance(value, list | tuple) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise BadExercise(f"{name} must be text, or a list of texts, not {quoted(value)}.")
    return texts


def dump_exercise(exercise: Exercise) -> str:
    """Versioned JSON. A teacher's own holds its answer, so keep it from students. The course's go by id."""
    if not isinstance(exercise, Exercise):
        raise BadExercise(f"dump_exercise needs one exercise from new_exercise, not {quoted(exercise)}.")
    if written := _written.get(exercise):
        if _asks_in_a_new_way(written) or written["played"] or (written["markdown"] and _has_marks(written)):
            return EXERCISE.dumps({"own": written})
        return FIRST_VERSION.dumps(
            {"own": {part: written[part] for part in written if part not in ADDED_IN_SECOND}}
        )
    if exercise.id not in (*exercise_ids(), *skills()):
        raise BadExercise("Only the course's exercises, and those from new_exercise, can be saved or set.")
    return FIRST_VERSION.dumps({"id": exercise.id, "number": exercise.number})


def _has_marks(written: dict[str, Any]) -> bool:
    return any(prose.is_marked(written.get(part) or "") for part in ("task", "nudge", "why"))


def written_form(exercise: Exercise) -> dict[str, Any] | None:
    """The arguments for `new_exercise` that make this one, if that is where it came from."""
    return deepcopy(_written.get(exercise))


def load_exercise(text: str | bytes) -> Exercise:
    """Read what `dump_exercise` wrote, checking it all again."""
    parsed: Any = EXERCISE.parse(text)
    saved = EXERCISE.body(parsed)
    try:
        if "own" not in saved:
            return find_exercise(saved["id"], saved["number"])
        own = {**saved["own"]}
        if parsed["version"] == 1:
            own["markdown"] = not _has_marks(own)
        return new_exercise(**own)
    except CardkitError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise EXERCISE.damaged("a part of it is missing or unknown.") from None
