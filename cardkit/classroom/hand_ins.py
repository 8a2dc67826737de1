"""Reading and marking handed-in files. They hold moves and answers, and nothing in them is run."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, get_type_hints

from cardkit.classroom.downloads import contents
from cardkit.classroom.files import BadFile, Source, read_bytes
from cardkit.classroom.groups import Class, Data, Student, classes
from cardkit.classroom.marks import Progress, Report
from cardkit.classroom.roster import bare
from cardkit.classroom.work import Assignment, assignments, checked_work
from cardkit.errors import CardkitError, IllegalMove, UnreadableMove, quoted
from cardkit.formats import Format, field_of
from cardkit.lessons.exercise import Exercise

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


KINDS = get_type_hints(Try) | {"made": int | float}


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
    for number, each in enumerate(saved, 1):
        if not isinstance(each, dict) or not all(
            isinstance(each.get(name), kind) for name, kind in KINDS.items()
        ):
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
    hand_ins, damaged = {}, list[str]()
    for name, content in contents(source, damaged):
        try:
            hand_ins[name] = read_hand_in(content)
        except BadFile as error:
            damaged.append(f"{name}: {error}")
    known = {each.id: (group, each) for group in classes(data) for each in assignments(group)}
    votes = Counter(
        [checked_work(assignment).id] if assignment else [each.assignment for each in hand_ins.values()]
    )
    chosen = next((known[name] for name, _ in votes.most_common() if name in known), None)
    if chosen is None:
        raise BadFile(
            "\n".join(["No file here is a hand-in for work that was set in this data folder.", *damaged])
        )
    return _marked(*chosen, hand_ins, damaged)


def _marked(group: Class, assignment: Assignment, hand_ins: dict[str, HandIn], damaged: list[str]) -> Graded:
    assignment.require_games()
    assignment, students = replace(assignment, due=None), group.students()  # a student's clock proves nothing
    graded, files = Graded(assignment, [], damaged=damaged), defaultdict[Student, list[str]](list)
    called = defaultdict[str, list[Student]](list)
    for student in students:
        for word in {_word(student.id), _word(student.email), _word(student.name)} - {""}:
            called[word].append(student)
    for name, hand_in in hand_ins.items():
        try:
            files[_author(assignment, hand_in, called)].append(name)
        except BadFile as error:
            damaged.append(f"{name}: {error}")
    first_tries: dict[Try, Student] = {}
    corrupted: set[str] = set()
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
        for number, each in enumerate(hand_in.tries, 1):
            result, moves = progress.results[each.task], each.moves.split()
            wrong = result.wrong
            progress.add(each.task, moves, each.answer, each.help > 0, each.only_help, made=1)
            if moves and result.wrong > wrong and name not in corrupted:
                exercise = assignment.tasks[each.task].exercise(progress.variant)
                if fault := _corrupted(exercise, moves):
                    corrupted.add(name)
                    damaged.append(f"{name}: Try {number} is corrupted, and was counted as wrong. {fault}")
        graded.progress.append(progress)
    damaged.sort()
    return graded


def _word(typed: str) -> str:
    return bare(typed).lstrip("0")


def _corrupted(exercise: Exercise, moves: list[str]) -> str:
    """A board records only what it could read, so any other text came from damage or editing."""
    try:
        exercise.replay(moves)
    except UnreadableMove as error:
        return str(error)
    except IllegalMove:
        pass  # trying such a move is one way to be wrong
    return ""


def _author(assignment: Assignment, hand_in: HandIn, called: dict[str, list[Student]]) -> Student:
    if hand_in.assignment != assignment.id:
        raise BadFile("This is for other work.")
    tasks = {at for at, task in enumerate(assignment.tasks) if task.kind != "table"}
    if not all(each.task in tasks for each in hand_in.tries):
        raise BadFile("This has a try at a task that was not set.")
    found = called.get(_word(hand_in.student), [])
    if len(found) != 1:
        fault = "could be more than one student, so it needs an id" if found else "is not in the class"
        raise BadFile(f"{quoted(hand_in.student)} {fault}.")
    return found[0]
