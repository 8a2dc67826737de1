"""Marking a folder of handed-in files, and adding them to the dashboard's marks."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
from cardkit.classroom.program_files import NOT_A_PLAYER, NOT_RUN, ProgramFiles, is_program
from cardkit.classroom.program_steps import has_programs
from cardkit.classroom.programs import KeptProgram, Program, keep_program, kept_programs
from cardkit.classroom.work import Assignment, assignments, checked_work
from cardkit.errors import BadOption, quoted

SECONDS = 10
HONESTY = (
    "Work done this way relies on honesty: a student who sets out to can unpack the answers, "
    "or edit the file that they hand in."
)
TRY_AGAIN = (
    "A stopped player has only the steps that it passed, and is run again whenever you give its file. "
    "If this machine is slow or busy, allow more time with --seconds 60, or seconds=60 in Python."
)


@dataclass(repr=False)
class Graded(Report):
    missing: list[str] = field(default_factory=list)
    duplicated: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    summary: str = ""
    """What was kept, if the files were collected."""
    not_run: list[str] = field(default_factory=list)
    """Players that earned nothing only because nobody asked for them to be run."""
    stopped: list[str] = field(default_factory=list)

    @property
    def problems(self) -> dict[str, list[str]]:
        found = {"Missing": self.missing, "Duplicated": self.duplicated, "Damaged or not marked": self.damaged}
        players = {"Players that were not run": self.not_run, "Players that had to be stopped": self.stopped}
        return found | {title: lines for title, lines in players.items() if lines}

    def __repr__(self) -> str:
        lists = ["\n  ".join([f"{title}:", *lines]) for title, lines in self.problems.items() if lines]
        advice = [NOT_RUN] * bool(self.not_run) + [TRY_AGAIN] * bool(self.stopped)
        return "\n".join(filter(None, [super().__repr__(), *lists, self.summary, *advice]))


class Pile(NamedTuple):
    """Hand-ins for one piece of work, sorted by student and then by file name."""

    group: Class
    work: Assignment
    files: dict[Student, dict[str, HandIn]]
    damaged: list[str]
    borrowed: list[str]
    """Files that were begun under a classmate's id."""
    programs: ProgramFiles


def grade(
    source: Source,
    assignment: Assignment | None = None,
    data: Data = None,
    *,
    run_code: bool = False,
    seconds: float = SECONDS,
) -> Graded:
    """Mark a folder or zip file of hand-ins by themselves, with no due date, and keep nothing.

    By default, for the assignment that most of them are for. `run_code` and `seconds` are as for `collect`.
    """
    pile = _sorted(source, assignment, data)
    work = replace(pile.work, due=None)
    graded, firsts = Graded(work, [], damaged=pile.damaged), dict[Try, Student]()
    for student in pile.group.students():
        if not (files := pile.files.get(student)):
            graded.missing += [student.label] * all(each.student != student for each in pile.programs.files)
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
    theirs = {each.student: each for each in graded.progress}
    for student, program in _programs(pile, graded, run_code, seconds):
        theirs[student].add_program(KeptProgram(0, student.player, program, 0))
    graded.damaged.sort()
    return graded


def collect(
    source: Source,
    assignment: Assignment | None = None,
    data: Data = None,
    student: Student | str | None = None,
    *,
    run_code: bool = False,
    seconds: float = SECONDS,
) -> Graded:
    """Keep the tries in a folder or zip file of hand-ins, and give the marks for all work, however it was done.

    `student` says whose a single file is, whatever id was typed into it.

    With `run_code`, for work that sets Write a player, the .py files are run, with `seconds` for each game.
    That runs the students' code with your own rights. It is not a sandbox.
    """
    pile = _sorted(source, assignment, data, student)
    graded = _kept(pile, run_code, seconds)
    graded.progress = mark(pile.group, pile.work).progress
    return graded


def keep_hand_ins(source: Source, assignment: Assignment, data: Data, student: str | None = None) -> Graded:
    """As `collect`, but no code is run, and the marking is left to the caller."""
    return _kept(_sorted(source, assignment, data, student))


def _programs(
    pile: Pile, graded: Graded, run_code: bool, seconds: float, known: Sequence[KeptProgram] = ()
) -> Iterator[tuple[Student, Program]]:
    """Each player as it is marked. Whatever the teacher should know of them is added to `graded`."""
    if type(run_code) is not bool:
        raise BadOption(f"run_code must be True or False, not {quoted(run_code)}.")
    graded.duplicated += pile.programs.doubles()
    if not run_code:
        marked = {(each.player, each.program.source) for each in known}
        graded.not_run = [
            each.name for each in pile.programs.files if (each.student.player, each.source) not in marked
        ]
        return
    firsts = dict[str, Student]()
    for student, program in pile.programs.run(seconds, [each.program for each in known]):
        if program.stopped:
            fault = [step.reason for step in program.steps if not step.passed][-1]
            graded.stopped.append(f"{student.label}: {program.file}: {fault}")
        # The lab prints players that pass the other steps, so a class may well share those.
        if program.steps[-1].passed and (first := firsts.setdefault(program.source, student)) != student:
            graded.duplicated.append(f"{student.label}: {program.file} is the same as {first.label}'s player.")
        yield student, program


def _kept(pile: Pile, run_code: bool = False, seconds: float = SECONDS) -> Graded:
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
    for student, program in _programs(pile, graded, run_code, seconds, kept_programs(store, work.id)):
        if keep_program(store, work.id, student.player, program, now):
            changed.add(student)
    tables = "handed_tries", "attempts", "programs"
    sql = " UNION ".join(f"SELECT player FROM {table} WHERE assignment = ?1" for table in tables)
    worked = {row["player"] for row in store.query(sql, work.id)}
    worked |= {each.student.player for each in pile.programs.files}
    graded.missing = [each.label for player, each in students.items() if player not in worked]
    graded.duplicated += pile.borrowed
    count = sum(map(len, pile.files.values()))
    news = (
        f"Added new work for {len(changed)} student{'s' * (len(changed) > 1)}."
        if changed
        else "Nothing was new."
    )
    players = len(pile.programs.files)
    read = [f"{count} hand-in{'s' * (count != 1)}"] * bool(count or not players)
    read += [f"{players} player{'s' * (players > 1)}"] * bool(players)
    waiting = len(graded.not_run)
    if waiting:
        news = news * bool(changed) + f" {waiting} player{'s were' if waiting > 1 else ' was'} not run."
    graded.summary = f"Read {' and '.join(read)}. {news.strip()}"
    return graded


def _copied(student: Student, name: str, hand_in: HandIn, firsts: dict[Try, Student]) -> list[str]:
    other = firsts.setdefault(hand_in.tries[0], student) if hand_in.tries else student
    return [f"{student.label}: {name} begins as a copy of {other.label}'s work."] * (other != student)


def _sorted(
    source: Source, assignment: Assignment | None, data: Data, whose: Student | str | None = None
) -> Pile:
    hand_ins, damaged, programs, unread = {}, list[str](), dict[str, Source](), dict[str, str]()
    for name, content in contents(source, damaged):
        try:
            hand_ins[name] = read_hand_in(content)
        except BadFile as error:
            if is_program(name, content):
                programs[name] = content
            unread[name] = f"{name}: {error}"
    known = {each.id: (group, each) for group in classes(data) for each in assignments(group)}
    votes = Counter(
        [checked_work(assignment).id] if assignment else [each.assignment for each in hand_ins.values()]
    )
    chosen = next((known[name] for name, _ in votes.most_common() if name in known), None)
    if chosen is None:
        raise _no_work(known.values(), bool(programs) and not assignment, [*damaged, *unread.values()])
    group, work = chosen
    work.require_games()
    owner = None if whose is None else group.student(whose)
    players = ProgramFiles.sorted(programs if has_programs(work.tasks) else {}, group.students(), owner)
    if all(task.kind == "program" for task in work.tasks):
        unread = {name: f"{name}: {NOT_A_PLAYER}" for name in unread}
    damaged += [unread[name] for name in unread if name not in programs or not has_programs(work.tasks)]
    damaged += players.strays
    pile, called = Pile(group, work, {}, damaged, [], players), defaultdict[str, list[Student]](list)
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


def _no_work(known: Iterable[tuple[Class, Assignment]], players: bool, damaged: list[str]) -> BadFile:
    choices = [
        f"  {work.id}: {work.title}, for {group.name}" for group, work in known if has_programs(work.tasks)
    ]
    if players and choices:
        advice = "A player's file does not say which work it is for. Add --work and one of these ids or titles"
        return BadFile("\n".join([f"{advice}, or in Python give the work:", *choices]))
    return BadFile(
        "\n".join(["No file here is a hand-in for work that was set in this data folder.", *damaged])
    )


def _author(hand_in: HandIn, found: list[Student]) -> Student:
    if len(found) != 1:
        fault = "could be more than one student, so it needs an id" if found else "is not in the class"
        raise BadFile(f"{quoted(hand_in.student)} {fault}.")
    return found[0]
