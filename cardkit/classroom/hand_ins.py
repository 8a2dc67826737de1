"""Marking a folder of handed-in files, and adding them to the dashboard's marks."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardkit.classroom.downloads import contents
from cardkit.classroom.files import BadFile, Source
from cardkit.classroom.groups import Class, Data, Student, classes
from cardkit.classroom.hand_in_file import HandIn as HandIn
from cardkit.classroom.hand_in_file import id_key
from cardkit.classroom.hand_in_file import read_hand_in as read_hand_in
from cardkit.classroom.handed_tries import Try as Try
from cardkit.classroom.handed_tries import handed_tries, keep_tries
from cardkit.classroom.marks import Progress, Report, mark
from cardkit.classroom.work import Assignment, assignments, checked_work
from cardkit.errors import quoted

HONESTY = (
    "Work done this way relies on honesty: a student who sets out to can unpack the answers, "
    "or edit the file that they hand in."
)


@dataclass(repr=False)
class Graded(Report):
    missing: list[str] = field(default_factory=list)
    duplicated: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    summary: str = ""
    """What was kept, if the files were collected."""

    @property
    def problems(self) -> dict[str, list[str]]:
        return {"Missing": self.missing, "Duplicated": self.duplicated, "Damaged or not marked": self.damaged}

    def __repr__(self) -> str:
        lists = ["\n  ".join([f"{title}:", *lines]) for title, lines in self.problems.items() if lines]
        return "\n".join(filter(None, [super().__repr__(), *lists, self.summary]))


class Pile(NamedTuple):
    """Hand-ins for one piece of work, sorted by student and then by file name."""

    group: Class
    work: Assignment
    files: dict[Student, dict[str, HandIn]]
    damaged: list[str]
    borrowed: list[str]
    """Files that were begun under a classmate's id."""


def grade(source: Source, assignment: Assignment | None = None, data: Data = None) -> Graded:
    """Mark a folder or zip file of hand-ins by themselves, with no due date, and keep nothing.

    By default, for the assignment that most of them are for.
    """
    pile = _sorted(source, assignment, data)
    work = replace(pile.work, due=None)
    graded, firsts = Graded(work, [], damaged=pile.damaged), dict[Try, Student]()
    for student in pile.group.students():
        if not (files := pile.files.get(student)):
            graded.missing.append(student.label)
            graded.progress.append(Progress(student, work, 0))
            continue
        name, hand_in = max(files.items(), key=lambda each: len(each[1].tries))
        if len(files) > 1:
            graded.duplicated.append(f"{student.label}: {', '.join(files)}. {name} was marked.")
        graded.duplicated += _copied(student, name, hand_in, firsts)
        graded.progress.append(progress := Progress(student, work, hand_in.variant(work)))
        for number, tried in enumerate(hand_in.tries, 1):
            if fault := progress.add_handed(tried, progress.variant, made=1):
                graded.damaged.append(f"{name}: Try {number} is corrupted, and was not counted. {fault}")
    graded.duplicated += pile.borrowed
    graded.damaged.sort()
    return graded


def collect(
    source: Source,
    assignment: Assignment | None = None,
    data: Data = None,
    student: Student | str | None = None,
) -> Graded:
    """Keep the tries in a folder or zip file of hand-ins, and give the marks for all work, however it was done.

    `student` says whose a single file is, whatever id was typed into it.
    """
    pile = _sorted(source, assignment, data, student)
    graded = _kept(pile)
    graded.progress = mark(pile.group, pile.work).progress
    return graded


def keep_hand_ins(source: Source, assignment: Assignment, data: Data, student: str | None = None) -> Graded:
    """As `collect`, but the marking is left to the caller."""
    return _kept(_sorted(source, assignment, data, student))


def _kept(pile: Pile) -> Graded:
    store, work, now, changed = pile.group.store, pile.work, time.time(), set()
    graded = Graded(work, [], damaged=sorted(pile.damaged))
    with store.transaction():
        students = {each.player: each for each in pile.group.students()}
        firsts = {each.tried: students[each.player] for each in reversed(handed_tries(store, work.id))}
        for student, files in pile.files.items():
            for name, hand_in in sorted(files.items(), key=lambda each: -len(each[1].tries)):
                graded.duplicated += _copied(student, name, hand_in, firsts)
                if keep_tries(store, work.id, student.player, hand_in.variant(work), hand_in.tries, now):
                    changed.add(student)
                if not hand_in.tries:
                    graded.damaged.append(f"{name}: It was saved before any task was tried.")
        sql = "SELECT player FROM handed_tries WHERE assignment = ?1 UNION SELECT player FROM attempts WHERE assignment = ?1"
        worked = {row["player"] for row in store.query(sql, work.id)}
    graded.missing = [each.label for player, each in students.items() if player not in worked]
    graded.duplicated += pile.borrowed
    count = sum(map(len, pile.files.values()))
    news = (
        f"Added new work for {len(changed)} student{'s' * (len(changed) > 1)}."
        if changed
        else "Nothing was new."
    )
    graded.summary = f"Read {count} hand-in{'s' * (count != 1)}. {news}"
    return graded


def _copied(student: Student, name: str, hand_in: HandIn, firsts: dict[Try, Student]) -> list[str]:
    other = firsts.setdefault(hand_in.tries[0], student) if hand_in.tries else student
    return [f"{student.label}: {name} begins as a copy of {other.label}'s work."] * (other != student)


def _sorted(
    source: Source, assignment: Assignment | None, data: Data, whose: Student | str | None = None
) -> Pile:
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
    pile, called = Pile(*chosen, {}, damaged, []), defaultdict[str, list[Student]](list)
    pile.work.require_games()
    owner = None if whose is None else pile.group.student(whose)
    if owner and len(hand_ins) > 1:
        raise BadFile(f"This holds {len(hand_ins)} hand-ins. To say whose one is, give it by itself.")
    for student in pile.group.students():
        for word in {id_key(student.id), id_key(student.email), id_key(student.name)} - {""}:
            called[word].append(student)
    for name, hand_in in hand_ins.items():
        try:
            hand_in.check_tasks(pile.work)
            student = owner or _author(hand_in, called[id_key(hand_in.student)])
        except BadFile as error:
            damaged.append(f"{name}: {error}")
            continue
        pile.files.setdefault(student, {})[name] = hand_in
        if (first := called[id_key(hand_in.began_as or hand_in.student)]) and student not in first:
            pile.borrowed.append(f"{student.label}: {name} was begun under the id of {first[0].label}.")
    return pile


def _author(hand_in: HandIn, found: list[Student]) -> Student:
    if len(found) != 1:
        fault = "could be more than one student, so it needs an id" if found else "is not in the class"
        raise BadFile(f"{quoted(hand_in.student)} {fault}.")
    return found[0]
