"""Classes and their students."""

import logging
import os
import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cardkit.classroom.matching import (
    Person,
    contrast,
    differences,
    is_renumbered,
    key_of,
    look_alikes,
    pair_up,
)
from cardkit.errors import BadOption, quoted
from cardkit.store.database import Store, default_store
from cardkit.store.erasing import erase_players
from cardkit.store.sign_ins import new_code, new_teacher_key
from cardkit.typed import one_line

NAME_LENGTH = 80
MOST_CANDIDATES = 10
Data = Store | str | os.PathLike[str] | None
"""A store, a data folder, or None for the usual one."""


@dataclass(frozen=True)
class Student(Person):
    player: str = ""
    code: str = ""

    def __repr__(self) -> str:
        return f"<{self.label}>"  # a notebook's output must not hold the code


Same = Mapping[int, str | None]
"""The teacher's word on who a place in a list is: a student's present id, email or name, or None for a new one."""


@dataclass(frozen=True)
class Doubt:
    """A line of a list on which the evidence is thin, or disagrees."""

    text: str
    candidates: list[Student]


@dataclass(frozen=True)
class Changes:
    """What importing a list does. A student who is missing from it is kept, with their work."""

    known: dict[int, Student]
    """For each place in the list that names a student already in the class, that student."""
    new: list[Person]
    unlisted: list[Student]
    doubts: dict[int, Doubt] = field(default_factory=dict)
    """By place in the list."""
    displaced: list[Student] = field(default_factory=list)
    """Unlisted students who lose their id, since the list gives it to someone else."""

    @property
    def settled(self) -> dict[int, str | None]:
        """As `same`, it does just this, with no doubt left to warn of."""
        places = range(len(self.known) + len(self.new))
        return {at: self.known[at].player if at in self.known else None for at in places}

    @property
    def warnings(self) -> list[str]:
        lost = [
            f"{each.label} keeps their work but loses that id, which is now another's."
            for each in self.displaced
        ]
        return [doubt.text for doubt in self.doubts.values()] + lost


def store_of(data: Data) -> Store:
    if not isinstance(data, Store | str | os.PathLike | None):
        raise BadOption(f"data is a data folder's path, not {quoted(data)}.")
    return data if isinstance(data, Store) else default_store() if data is None else Store(os.fspath(data))


def new_key(data: Data = None) -> str:
    """The teacher's key. It replaces any earlier one."""
    return new_teacher_key(store_of(data))


def classes(data: Data = None) -> list["Class"]:
    store = store_of(data)
    return [Class(store, *row) for row in store.query("SELECT id, name FROM classes ORDER BY name")]


def find_class(name: str, data: Data = None) -> "Class":
    """By name or by id."""
    every = classes(data)
    for each in every:
        if name == each.id or _same(str(name), each.name):
            return each
    names = ", ".join(each.name for each in every) or "none"
    raise BadOption(f"There is no class {quoted(name)}. The classes are: {names}.")


def named_class(name: str, store: Store) -> "Class | None":
    return next((each for each in classes(store) if _same(name, each.name)), None)


def student_of(store: Store, player: str) -> tuple["Class", Student] | None:
    sql = """SELECT class, classes.name, students.id, students.name, email, player, code
        FROM students JOIN classes ON classes.id = class WHERE player = ?"""
    return next(((Class(store, *row[:2]), Student(*row[2:])) for row in store.query(sql, player)), None)


def make_class(
    name: str, people: Iterable[Person | str], data: Data = None, same: Same | None = None
) -> "Class":
    """Make a class, or update the one of that name."""
    store, name = store_of(data), one_line(name, "class name", NAME_LENGTH)
    with store.transaction():
        group = named_class(name, store)
        if group is None:
            group = Class(store, secrets.token_hex(6), name)
            store.query("INSERT INTO classes VALUES (?, ?)", group.id, name)
        group.update(people, same)
    return group


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _listed(people: Iterable[Person | str]) -> list[Person]:
    if isinstance(people, str | bytes | os.PathLike) or not isinstance(people, Iterable):
        raise BadOption("Give a list of names, or what cardkit.read_roster returns.")
    return [
        each if isinstance(each, Person) else Person("", one_line(each, "name", NAME_LENGTH)) for each in people
    ]


def _in_order(listed: Sequence[Person], students: list[Student], pairs: dict[int, int]) -> dict[int, int]:
    """Namesakes with nothing to tell them apart are taken in order, so that a second import adds no one."""
    taken, namesakes, more = set(pairs.values()), defaultdict[str, deque[int]](deque), {}
    for place, student in enumerate(students):
        if place not in taken:
            namesakes[key_of(student).name].append(place)
    renumbered = is_renumbered(listed, students)
    for at, person in enumerate(listed):
        waiting = namesakes[key_of(person).name]
        if at not in pairs and waiting and (renumbered or not (person.id and students[waiting[0]].id)):
            more[at] = waiting.popleft()
    return more


def _doubts(listed: Sequence[Person], students: list[Student], pairs: dict[int, int]) -> dict[int, Doubt]:
    namesakes = defaultdict[str, list[Student]](list)
    for student in students:
        namesakes[key_of(student).name].append(student)
    names = Counter(key_of(person).name for person in listed)
    renumbered = is_renumbered(listed, students)
    doubts = {}
    for at, place in sorted((pairs | look_alikes(listed, students, pairs)).items()):
        person, student = listed[at], students[place]
        ours, theirs = key_of(person), key_of(student)
        told_apart = (ours.email and ours.email == theirs.email) or (
            ours.id and ours.id == theirs.id and not renumbered
        )
        if at not in pairs:
            text = f"{person.label} is taken as new, not as {student.label}, since {contrast(person, student)}."
        elif (
            max(names[ours.name], len(namesakes[theirs.name])) > 1
            and ours.name == theirs.name
            and not told_apart
        ):
            text = f"{person.label} has a namesake, and is matched only by their order in the list."
        elif differences(person, student):
            text = f"{person.label} is taken to be {student.label}, though {contrast(person, student)}."
        else:
            continue
        candidates = namesakes[ours.name][:MOST_CANDIDATES]
        doubts[at] = Doubt(text, candidates + [student] * (student not in candidates))
    return doubts


@dataclass(frozen=True, repr=False)
class Class:
    store: Store
    id: str
    name: str

    def __repr__(self) -> str:
        return f"<Class {self.name}: {len(self.students())} students>"

    def students(self) -> list[Student]:
        sql = "SELECT id, name, email, player, code FROM students WHERE class = ? ORDER BY rowid"
        return [Student(*row) for row in self.store.query(sql, self.id)]

    def student(self, who: Student | str) -> Student:
        """By id, email or name."""
        who = who.player if isinstance(who, Student) else who
        found = [
            each for each in self.students() if who and who in (each.player, each.id, each.email, each.name)
        ]
        if len(found) != 1:
            advice = "more than one student called {}. Give the id" if found else "no student {}"
            raise BadOption(f"{self.name} has {advice.format(quoted(who))}.")
        return found[0]

    def changes(self, people: Iterable[Person | str], same: Same | None = None) -> Changes:
        """What `update` would do."""
        listed, students = _listed(people), self.students()
        pairs = pair_up(listed, students)
        pairs |= _in_order(listed, students, pairs)
        doubts = _doubts(listed, students, pairs)
        if same:
            pairs = self._as_said(same, len(listed), students, pairs)
            doubts = {at: doubt for at, doubt in doubts.items() if at not in same}
        taken, ids = set(pairs.values()), {key_of(person).id for person in listed} - {""}
        unlisted = [student for at, student in enumerate(students) if at not in taken]
        return Changes(
            {at: students[place] for at, place in pairs.items()},
            [person for at, person in enumerate(listed) if at not in pairs],
            unlisted,
            doubts,
            [student for student in unlisted if key_of(student).id in ids],
        )

    def _as_said(
        self, same: Same, length: int, students: list[Student], pairs: dict[int, int]
    ) -> dict[int, int]:
        if not isinstance(same, Mapping) or not all(at in range(length) for at in same):
            raise BadOption(f"`same` goes from a place in the list, 0 to {length - 1}, to a student or None.")
        places = {each.player: place for place, each in enumerate(students)}
        said = {
            at: places[who if who in places else self.student(who).player] for at, who in same.items() if who
        }
        claims = Counter(said.values())
        if twice := [students[place].label for place, count in claims.items() if count > 1]:
            raise BadOption(f"Two lines of the list cannot both be {twice[0]}.")
        return {at: place for at, place in pairs.items() if at not in same and place not in claims} | said

    def update(self, people: Iterable[Person | str], same: Same | None = None) -> Changes:
        """Add new students and correct known ones. No one is removed, and no code changes."""
        listed = _listed(people)
        with self.store.transaction():
            changes = self.changes(listed, same)
            for student in changes.displaced:
                self.store.query("UPDATE students SET id = '' WHERE player = ?", student.player)
            ids = {key_of(person).id for person in listed}
            for at, student in changes.known.items():
                person = listed[at]
                old_id = student.id if person.id or key_of(student).id not in ids else ""
                self.store.query(
                    "UPDATE students SET id = ?, name = ?, email = ? WHERE player = ?",
                    old_id if old_id.lstrip("0") == person.id else person.id or old_id,
                    person.name,
                    person.email or student.email,
                    student.player,
                )
            for person in changes.new:
                self.store.query(
                    "INSERT INTO students (player, class, id, name, email, code) VALUES (?, ?, ?, ?, ?, ?)",
                    f"student:{secrets.token_hex(12)}",
                    self.id,
                    person.id,
                    person.name,
                    person.email,
                    self._unused_code(),
                )
        for warning in changes.warnings:
            logging.getLogger(__name__).warning(warning)
        return changes

    def _unused_code(self) -> str:
        while self.store.query("SELECT 1 FROM students WHERE code = ?", code := new_code()):
            pass
        return code

    def replace_code(self, who: str) -> str:
        """The old code stops working, and whoever used it is signed out."""
        with self.store.transaction():
            player, code = self.student(who).player, self._unused_code()
            self.store.query("UPDATE students SET code = ? WHERE player = ?", code, player)
            self.store.query("DELETE FROM sign_ins WHERE player = ?", player)
        return code

    def arrived(self) -> set[str]:
        """The players who are signed in."""
        sql = "SELECT player FROM sign_ins JOIN students USING (player) WHERE class = ?"
        return {row[0] for row in self.store.query(sql, self.id)}

    def end(self) -> None:
        """Sign every student out. Their codes still work."""
        self.store.query(
            "DELETE FROM sign_ins WHERE player IN (SELECT player FROM students WHERE class = ?)", self.id
        )

    def delete_student(self, who: str) -> None:
        """For good, with all their work."""
        erase_players(self.store, [self.student(who).player])

    def delete(self) -> None:
        """For good, with its students and all their work."""
        erase_players(self.store, [student.player for student in self.students()])
        self.store.query("DELETE FROM classes WHERE id = ?", self.id)
        self.store.flush()
