"""Homework as a student's device keeps it. Each student who works there has a copy, and so their own tries."""

import secrets
import time
from dataclasses import dataclass, replace
from hashlib import sha256

from cardkit.classroom.files import BadFile
from cardkit.classroom.groups import NAME_LENGTH, Student
from cardkit.classroom.hand_in_file import HandIn, id_key, variant_of
from cardkit.classroom.handed_tries import Try, damage_in
from cardkit.classroom.marks import Progress, task_places
from cardkit.classroom.packing import pack, refuse_tables, unpack
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import Assignment
from cardkit.errors import BadOption, IllegalMove, quoted
from cardkit.lessons.catalogue import exercise_ids, skills
from cardkit.store.attempts import HELPED, RIGHT, WRONG, Attempt, find_attempts, save_attempt
from cardkit.store.database import Store
from cardkit.store.set_work import keep_state, kept_state
from cardkit.typed import one_line


def keep_work(store: Store, work: Assignment) -> None:
    """A second link for the same work may bring a new due date."""
    refuse_tables(work, "done here")
    sql = "INSERT INTO homework VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET work = ?2"
    store.query(sql, work.id, pack(work), time.time())


def kept_work(store: Store) -> dict[str, Assignment]:
    """By id, the newest first."""
    rows = store.query("SELECT id, work FROM homework ORDER BY opened DESC")
    return {row["id"]: unpack(row["work"], "homework", "Open its link again.") for row in rows}


def forget_work(store: Store, work: str) -> None:
    """Unless someone has begun it here."""
    store.query("DELETE FROM homework WHERE id = ? AND id NOT IN (SELECT homework FROM homework_copies)", work)


def lacking(task: Task) -> str:
    """Why this site cannot show a task, if it cannot."""
    if task.lacking:
        missing = f"your teacher's game {quoted(task.game)}"
    elif task.kind in ("exercise", "drill") and task.name not in (*exercise_ids(), *skills()):
        missing = f"the {task.kind} {quoted(task.name)}"
    else:
        return ""
    return f"This site does not have {missing}. Ask your teacher to publish the site again."


def attempt_of(work: Assignment, player: str, variant: int, tried: Try) -> Attempt | None:
    """A try as a board would have stored it, or None if it is damaged."""
    exercise, moves = work.tasks[tried.task].exercise(variant), tuple(tried.moves.split())
    result = HELPED
    if not tried.only_help:
        verdict = exercise.judge(moves, tried.answer)
        if damage_in(exercise, moves, tried.answer, verdict):
            return None
        result = RIGHT if verdict and verdict.right else WRONG
    given = moves, tried.answer, tried.help, result, tried.made
    return Attempt(player, exercise.id, exercise.number, *given, work.id)


@dataclass(frozen=True)
class Copy:
    store: Store
    work: Assignment
    player: str
    student: str
    """The id or name that they typed."""
    began_as: str
    saved: str
    """A digest of what was in the hand-in file that they last saved."""

    @property
    def variant(self) -> int:
        return variant_of(self.work, self.began_as)

    def twins(self) -> "list[Copy]":
        """The same student's other work here. It was begun under another spelling, so its drills differ."""
        others = (each for each in copies_of(self.store, self.work) if each.player != self.player)
        return [each for each in others if id_key(each.student) == id_key(self.student) and each.tries()]

    def _attempts(self) -> list[tuple[int, Attempt]]:
        """Those that count, each with its task's place."""
        places, solved, counted = task_places(self.work, self.variant), set(), []
        for each in find_attempts(self.store, player=self.player, assignment=self.work.id):
            if (at := places.get((each.exercise, each.number))) is not None and at not in solved:
                counted.append((at, each))
                solved |= {at} if each.result == RIGHT else set()
        return counted

    def tries(self) -> list[Try]:
        return [_as_try(at, each) for at, each in self._attempts()]

    def progress(self) -> Progress:
        """From the stored results, so that a page need not build every exercise. The teacher's marks are replayed."""
        progress = Progress(Student("", self.student), self.work, self.variant)
        for at, each in self._attempts():
            if progress.begin(at, each.help > 0, each.result == HELPED, each.made):
                progress.results[at].wrong += each.result == WRONG
                if each.result == RIGHT:
                    progress.solve(at, each.made)
        return progress

    def _digest(self, tries: list[Try]) -> str:
        return sha256(repr((self.student, tries)).encode()).hexdigest()

    @property
    def unsaved(self) -> bool:
        """Whether there is work here that no hand-in file holds."""
        tries = self.tries()
        return bool(tries) and self._digest(tries) != self.saved

    def save(self) -> HandIn:
        with self.store.transaction():
            if not (tries := self.tries()):
                raise BadOption("There is nothing to hand in yet. Do a task first.")
            self._update(saved=self._digest(tries))
            sql = "SELECT task, state FROM begun WHERE assignment = ? AND player = ? AND state != ''"
            unfinished = {str(at): moves for at, moves in self.store.query(sql, self.work.id, self.player)}
        began_as = self.began_as if self.began_as != self.student else ""
        return HandIn(self.work.id, self.student, tries, began_as, pack(self.work), unfinished)

    def _update(self, **columns: str) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.store.query(
            f"UPDATE homework_copies SET {changes} WHERE player = ?", *columns.values(), self.player
        )

    def correct(self, typed: str) -> None:
        """The tries stay, and so do the drills and deals that they were made at."""
        student = _read_id(typed)
        with self.store.transaction():
            for other in copies_of(self.store, self.work):
                if other.player != self.player and id_key(other.student) == id_key(student):
                    if other.tries():
                        raise BadOption(
                            f"{student} has other work on this device. If that is yours too, save its hand-in file, "
                            "remove it from this device, and correct this id. Then hand in both files."
                        )
                    other.remove()
            self._update(student=student)

    def remove(self) -> None:
        with self.store.transaction():
            for table in "attempts", "begun", "homework_copies":
                self.store.query(f"DELETE FROM {table} WHERE player = ?", self.player)

    def take_in(self, hand_in: HandIn) -> int:
        """Add a file's tries to those that are here. Returns how many were left out as damaged."""
        ours = {_as_try(at, each): each for at, each in self._attempts()}
        read = {
            each: ours.get(each) or attempt_of(self.work, self.player, self.variant, each)
            for each in hand_in.tries
        }
        theirs = {tried: attempt for tried, attempt in read.items() if attempt}
        if theirs.keys() - ours.keys():
            merged = list((theirs | ours).values())
            if len(merged) > len(theirs):
                merged.sort(key=lambda each: each.made)
            self.store.query("DELETE FROM attempts WHERE player = ?", self.player)
            for each in merged:
                save_attempt(self.store, replace(each, id=None))
        for at in range(len(self.work.tasks)):
            here, there = ({each for each in tries if each.task == at} for tries in (ours, theirs))
            moves = hand_in.unfinished.get(str(at), "")
            further = moves and moves.startswith(kept_state(self.store, self.work.id, at, self.player))
            if here < there or (here == there and further):
                keep_state(self.store, self.work.id, at, self.player, self._playable(at, moves))
        if set(tries := self.tries()) <= theirs.keys() and hand_in.student == self.student:
            self._update(saved=self._digest(tries))
        elif not self.saved:
            self._update(saved="an older file")
        return len(read) - len(theirs)

    def _playable(self, place: int, moves: str) -> str:
        if not moves or self.work.tasks[place].kind == "program":
            return ""
        try:
            self.work.tasks[place].exercise(self.variant).replay(moves.split())
        except IllegalMove:
            return ""
        return moves


def _as_try(place: int, each: Attempt) -> Try:
    return Try(place, " ".join(each.moves), each.answer, each.help, each.result == HELPED, each.made)


def _read_id(typed: str) -> str:
    student = one_line(typed, "student id", NAME_LENGTH)
    if not id_key(student):
        raise BadOption(f"{quoted(student)} is not an id or a name.")
    return student


def copies_of(store: Store, work: Assignment) -> list[Copy]:
    sql = "SELECT player, student, began_as, saved FROM homework_copies WHERE homework = ? ORDER BY rowid"
    return [Copy(store, work, *row) for row in store.query(sql, work.id)]


def _new_copy(store: Store, work: Assignment, student: str, began_as: str) -> Copy:
    row = f"copy-{secrets.token_hex(6)}", student, began_as, ""
    store.query("INSERT INTO homework_copies VALUES (?, ?, ?, ?, ?)", work.id, *row)
    return Copy(store, work, *row)


def copy_for(store: Store, work: Assignment, typed: str) -> Copy:
    """This student's copy, which is made if they have none."""
    student = _read_id(typed)
    with store.transaction():
        theirs = [each for each in copies_of(store, work) if id_key(each.student) == id_key(student)]
        return theirs[-1] if theirs else _new_copy(store, work, student, student)


def copy_from(store: Store, hand_in: HandIn) -> tuple[Copy, int]:
    """Carry on from a hand-in file. Gives the copy, and the number of damaged tries that were left out."""
    with store.transaction():
        if hand_in.assignment not in kept_work(store):
            if not hand_in.work:
                raise BadFile(
                    "This hand-in is from a notebook. Open the homework's link first, and then this file."
                )
            keep_work(store, work := unpack(hand_in.work, "file", "Open the homework's link first."))
            hand_in.check_tasks(work)
        hand_in.check_tasks(work := kept_work(store)[hand_in.assignment])
        tried = {each.task for each in hand_in.tries}
        for at, task in enumerate(work.tasks):
            if (at in tried or str(at) in hand_in.unfinished) and (why := lacking(task)):
                raise BadFile(why)
        student, copy = _read_id(hand_in.student), None
        for each in copies_of(store, work):
            tries, same = each.tries(), id_key(each.student) == id_key(student)
            if each.variant == hand_in.variant(work) and (same or set(tries) & set(hand_in.tries)):
                copy = each
            elif same and not tries:
                each.remove()
        if copy is None:
            copy = _new_copy(store, work, student, hand_in.began_as or hand_in.student)
        elif hand_in.began_as and copy.student == copy.began_as:  # corrected on the other device
            copy._update(student=student)
            copy = replace(copy, student=student)
        return copy, copy.take_in(hand_in)
