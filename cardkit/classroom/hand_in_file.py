"""The file that a student hands in. It holds moves and answers, and nothing in it is run."""

from dataclasses import dataclass, field
from typing import Any, get_type_hints

from cardkit.classroom.files import BadFile, Source, file_name, read_bytes
from cardkit.classroom.handed_tries import Try
from cardkit.classroom.headings import bare
from cardkit.classroom.packing import HOMEWORK, LATEST, is_text
from cardkit.classroom.work import Assignment
from cardkit.errors import CardkitError
from cardkit.formats import Format, field_of
from cardkit.lessons.exercise import ANSWER

HAND_IN = Format("cardkit-hand-in", 1, "hand-in", BadFile, most_bytes=2_000_000)
MOST_TRIES = 5_000
KINDS = get_type_hints(Try) | {"made": int | float}
EXTRAS: dict[str, type] = {"began_as": str, "work": str, "unfinished": dict}
"""Only a site writes these."""


@dataclass(frozen=True)
class HandIn:
    assignment: str
    student: str
    """The id or name that the student typed."""
    tries: list[Try]
    began_as: str = ""
    """What they typed at first, if they have corrected it. Their drills and deals come from that."""
    work: str = ""
    """The work itself, packed, so that this file is all that another device needs."""
    unfinished: dict[str, str] = field(default_factory=dict)
    """The moves of each try that has not ended, by its task's place. No mark depends on them."""

    def variant(self, assignment: Assignment) -> int:
        return variant_of(assignment, self.began_as or self.student)

    def check_tasks(self, assignment: Assignment) -> None:
        if self.assignment != assignment.id:
            raise BadFile("This is for other work.")
        tasks = {at for at, task in enumerate(assignment.tasks) if task.kind not in ("table", "program")}
        if not all(each.task in tasks for each in self.tries):
            raise BadFile("This has a try at a task that was not set.")

    def dumps(self) -> str:
        body = {name: value for name, value in vars(self).items() if value or name not in EXTRAS}
        return HAND_IN.dumps(body | {"tries": [each._asdict() for each in self.tries]})


def variant_of(assignment: Assignment, typed: str) -> int:
    return assignment.variant(f"at home: {bare(typed)}")


def id_key(typed: str) -> str:
    """The same for every way of typing one id or name."""
    return bare(typed).lstrip("0")


def hand_in_name(assignment: Assignment, student: str) -> str:
    return f"{file_name(assignment.title[:35], student)}.handin.json"


def read_hand_in(source: Source) -> HandIn:
    saved = HAND_IN.parse(read_bytes(source, HAND_IN.most_bytes))
    if isinstance(saved, dict) and "cells" in saved:
        raise BadFile("This is the notebook. The file to hand in ends in .handin.json.")
    if isinstance(saved, dict) and saved.get("format") == HOMEWORK.name:
        raise BadFile("This is the homework as it was given out. The file to hand in ends in .handin.json.")
    body = HAND_IN.body(saved)
    try:
        tries = _read_tries(field_of(body, "tries", list))
        extras: dict[str, Any] = {
            name: field_of(body, name, kind) for name, kind in EXTRAS.items() if name in body
        }
        made = HandIn(field_of(body, "assignment", str), field_of(body, "student", str), tries, **extras)
        if not is_text(made.assignment, made.student, made.began_as, *made.unfinished.values()):
            raise BadFile("some of its text is unreadable.")
    except CardkitError as error:
        raise HAND_IN.damaged(error) from None
    return made


def _read_tries(saved: list[Any]) -> list[Try]:
    if len(saved) > MOST_TRIES:
        raise BadFile(f"it has over {MOST_TRIES:,} tries.")
    for number, each in enumerate(saved, 1):
        if not (
            isinstance(each, dict)
            and all(isinstance(each.get(name), kind) for name, kind in KINDS.items())
            and is_text(each["moves"], each["answer"])
            and 0 <= each["help"] <= ANSWER
            and abs(each["made"]) < LATEST
        ):
            raise BadFile(f"try {number} is unreadable.")
    return [Try(*(each[name] for name in Try._fields)) for each in saved]
