"""Reading and marking handed-in files. They hold moves and answers, and nothing in them is run."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints
from zipfile import ZipFile

from cardkit.classroom.files import BadFile, Source, files_in, is_litter, read_bytes
from cardkit.classroom.groups import Class, Data, Student, classes
from cardkit.classroom.marks import Progress, Report
from cardkit.classroom.roster import bare
from cardkit.classroom.sheets import MOST_UNZIPPED
from cardkit.classroom.work import Assignment, assignments
from cardkit.errors import CardkitError, quoted
from cardkit.formats import Format, field_of

HAND_IN = Format("cardkit-hand-in", 1, "hand-in", BadFile, most_bytes=2_000_000)
MOST_TRIES = 5_000
HONESTY = (
    "Work done this way relies on honesty: the notebook holds all that is needed to find the answers, "
    "and a student can edit the file that they hand in."
)


class Try(NamedTuple):
    task: int
    moves: str
    answer: str
    help: int
    only_help: bool
    made: float


@dataclass(frozen=True)
class HandIn:
    assignment: str
    student: str
    """The id or name that the student typed."""
    tries: list[Try]

    def dumps(self) -> str:
        return HAND_IN.dumps(vars(self) | {"tries": [each._asdict() for each in self.tries]})


def variant_of(assignment: Assignment, typed: str) -> int:
    return assignment.variant(f"at home: {bare(typed)}")


def read_hand_in(source: Source) -> HandIn:
    saved = HAND_IN.parse(read_bytes(source, HAND_IN.most_bytes))
    if isinstance(saved, dict) and "cells" in saved:
        raise BadFile("This is the notebook. The file to hand in ends in .handin.json.")
    body = HAND_IN.body(saved)
    try:
        tries = _read_tries(field_of(body, "tries", list))
        return HandIn(field_of(body, "assignment", str), field_of(body, "student", str), tries)
    except CardkitError as error:
        raise HAND_IN.damaged(error) from None


def _read_tries(saved: list[Any]) -> list[Try]:
    if len(saved) > MOST_TRIES:
        raise BadFile(f"it has over {MOST_TRIES:,} tries.")
    kinds = get_type_hints(Try) | {"made": int | float}
    for number, each in enumerate(saved, 1):
        if not isinstance(each, dict) or not all(isinstance(each.get(name), kinds[name]) for name in kinds):
            raise BadFile(f"try {number} is unreadable.")
    return [Try(*(each[name] for name in Try._fields)) for each in saved]


@dataclass(repr=False)
class Graded(Report):
    missing: list[str] = field(default_factory=list)
    duplicated: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)

    @property
    def problems(self) -> dict[str, list[str]]:
        return {"Missing": self.missing, "Duplicated": self.duplicated, "Damaged or not marked": self.damaged}

    def __repr__(self) -> str:
        lists = ["\n  ".join([f"{title}:", *lines]) for title, lines in self.problems.items() if lines]
        return "\n".join([super().__repr__(), *lists])


def grade(source: Source, assignment: Assignment | None = None, data: Data = None) -> Graded:
    """Mark a folder or zip file of hand-ins. By default, for the assignment that most of them are for."""
    hand_ins, damaged = {}, []
    for name, content in _contents(source):
        try:
            hand_ins[name] = read_hand_in(content)
        except BadFile as error:
            damaged.append(f"{name}: {error}")
    known = {each.id: (group, each) for group in classes(data) for each in assignments(group)}
    votes = Counter([assignment.id] if assignment else [each.assignment for each in hand_ins.values()])
    chosen = next((known[name] for name, _ in votes.most_common() if name in known), None)
    if chosen is None:
        raise BadFile(
            "\n".join(["No file here is a hand-in for work that was set in this data folder.", *damaged])
        )
    return _marked(*chosen, hand_ins, damaged)


def _contents(source: Source) -> Iterator[tuple[str, Source]]:
    if not isinstance(source, bytes) and not Path(source).is_file():
        yield from ((path.relative_to(source).as_posix(), path) for path in files_in(source))
        return
    packed = read_bytes(source, MOST_UNZIPPED)
    if not packed.startswith(b"PK"):
        yield "the file" if isinstance(source, bytes) else Path(source).name, packed
        return
    try:
        with ZipFile(io.BytesIO(packed)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if sum(each.file_size for each in members) > MOST_UNZIPPED:
                raise BadFile(f"This zip file holds over {MOST_UNZIPPED // 1_000_000} MB.")
            found = [
                (each.filename, archive.read(each)) for each in members if not is_litter(Path(each.filename))
            ]
    except BadFile:
        raise
    except Exception:  # zipfile has no one error for a damaged or locked archive
        raise BadFile("This zip file is damaged, or has a password.") from None
    yield from found


def _marked(group: Class, assignment: Assignment, hand_ins: dict[str, HandIn], damaged: list[str]) -> Graded:
    assignment, students = replace(assignment, due=None), group.students()  # a student's clock proves nothing
    graded, files = Graded(assignment, [], damaged=damaged), defaultdict[Student, list[str]](list)
    for name, hand_in in hand_ins.items():
        try:
            files[_author(assignment, hand_in, students)].append(name)
        except BadFile as error:
            damaged.append(f"{name}: {error}")
    first_tries: dict[Try, Student] = {}
    for student in students:
        if student not in files:
            graded.missing.append(student.label)
            graded.progress.append(Progress(student, assignment, 0))
            continue
        name = max(files[student], key=lambda name: len(hand_ins[name].tries))
        hand_in = hand_ins[name]
        if len(files[student]) > 1:
            graded.duplicated.append(f"{student.label}: {', '.join(files[student])}. {name} was marked.")
        if hand_in.tries and (other := first_tries.setdefault(hand_in.tries[0], student)) != student:
            graded.duplicated.append(f"{student.label}: {name} begins as a copy of {other.label}'s work.")
        progress = Progress(student, assignment, variant_of(assignment, hand_in.student))
        for each in hand_in.tries:
            progress.add(each.task, each.moves.split(), each.answer, each.help > 0, each.only_help, made=1)
        graded.progress.append(progress)
    damaged.sort()
    return graded


def _author(assignment: Assignment, hand_in: HandIn, students: list[Student]) -> Student:
    if hand_in.assignment != assignment.id:
        raise BadFile("This is for other work.")
    tasks = {at for at, task in enumerate(assignment.tasks) if task.kind != "table"}
    if not all(each.task in tasks for each in hand_in.tries):
        raise BadFile("This has a try at a task that was not set.")
    typed = bare(hand_in.student).lstrip("0")
    found = [
        each
        for each in students
        if typed and typed in (bare(each.id).lstrip("0"), bare(each.email), bare(each.name))
    ]
    if len(found) != 1:
        fault = "could be more than one student, so it needs an id" if found else "is not in the class"
        raise BadFile(f"{quoted(hand_in.student)} {fault}.")
    return found[0]
