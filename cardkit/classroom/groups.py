"""Classes and their students."""

import os
import secrets
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardkit.classroom.roster import Person, bare, pair_up
from cardkit.errors import BadOption, quoted
from cardkit.store.database import Store, default_store
from cardkit.store.erasing import erase_players
from cardkit.store.sign_ins import new_code, new_teacher_key
from cardkit.typed import one_line

NAME_LENGTH = 80
Data = Store | str | os.PathLike[str] | None
"""A store, a data folder, or None for the usual one."""


@dataclass(frozen=True)
class Student(Person):
    player: str = ""
    code: str = ""

    @property
    def label(self) -> str:
        """The name, with what tells namesakes apart."""
        return f"{self.name} ({self.id or self.email})" if self.id or self.email else self.name

    def __repr__(self) -> str:
        return f"<{self.label}>"  # a notebook's output must not hold the code


@dataclass(frozen=True)
class Changes:
    """What importing a list does. A student who is missing from it is kept, with their work."""

    known: dict[int, Student]
    """For each place in the list that names a student already in the class, that student."""
    new: list[Person]
    unlisted: list[Student]


def store_of(data: Data) -> Store:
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


def make_class(name: str, people: Iterable[Person | str], data: Data = None) -> "Class":
    """Make a class, or update the one of that name."""
    store, name = store_of(data), one_line(str(name), "class name", NAME_LENGTH)
    with store.transaction():
        group = named_class(name, store)
        if group is None:
            group = Class(store, secrets.token_hex(6), name)
            store.query("INSERT INTO classes VALUES (?, ?)", group.id, name)
        group.update(people)
    return group


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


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

    def student(self, who: str) -> Student:
        """By id, email or name."""
        found = [
            each for each in self.students() if who and who in (each.player, each.id, each.email, each.name)
        ]
        if len(found) != 1:
            advice = "more than one student called {}. Give the id" if found else "no student {}"
            raise BadOption(f"{self.name} has {advice.format(quoted(who))}.")
        return found[0]

    def changes(self, people: Sequence[Person]) -> Changes:
        students = self.students()
        pairs = pair_up(people, students)
        taken = set(pairs.values())
        # Namesakes with nothing to tell them apart are taken in order, so that a second import adds no one.
        namesakes: defaultdict[str, deque[int]] = defaultdict(deque)
        for at, student in enumerate(students):
            if at not in taken:
                namesakes[bare(student.name)].append(at)
        for at, person in enumerate(people):
            waiting = namesakes[bare(person.name)]
            if at not in pairs and waiting and not (person.id and students[waiting[0]].id):
                pairs[at] = waiting.popleft()
        taken = set(pairs.values())
        return Changes(
            {at: students[place] for at, place in pairs.items()},
            [person for at, person in enumerate(people) if at not in pairs],
            [student for at, student in enumerate(students) if at not in taken],
        )

    def update(self, people: Iterable[Person | str]) -> Changes:
        """Add new students and correct known ones. No one is removed, and no code changes."""
        if isinstance(people, str | bytes | os.PathLike) or not isinstance(people, Iterable):
            raise BadOption("Give a list of names, or what cardkit.read_roster returns.")
        listed = [
            each if isinstance(each, Person) else Person("", one_line(str(each), "name", NAME_LENGTH))
            for each in people
        ]
        with self.store.transaction():
            changes = self.changes(listed)
            for at, student in changes.known.items():
                person = listed[at]
                school_id = student.id if student.id.lstrip("0") == person.id else person.id or student.id
                self.store.query(
                    "UPDATE students SET id = ?, name = ?, email = ? WHERE player = ?",
                    school_id,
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
