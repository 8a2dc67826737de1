"""Marks, from replaying what was recorded. No result that a student's device reports is believed."""

import time
from collections import deque
from math import inf

from cardkit.classroom.groups import Class, Student
from cardkit.classroom.handed_tries import handed_tries, tally
from cardkit.classroom.pairing import STOOD_IN, earns_mark, hands_from, last_played, tables_of
from cardkit.classroom.programs import kept_programs, program_tally
from cardkit.classroom.progress import FORMULA as FORMULA
from cardkit.classroom.progress import Progress as Progress
from cardkit.classroom.report import Report as Report
from cardkit.classroom.work import Assignment, class_of, find_assignment
from cardkit.store.attempts import HELPED
from cardkit.store.match import Match

BATCH = 200


def task_places(assignment: Assignment, variant: int) -> dict[tuple[str, int | None], int]:
    """Each task's place, by the exercise id and number under which its attempts are kept."""
    return {(task.name, task.number(variant)): at for at, task in enumerate(assignment.tasks)}


class Marker:
    """Marks an assignment from the store. Each attempt is replayed once, however often a page asks.

    Tries in the dashboard and tries that were handed in make one record, in the order in which they were made.
    """

    def __init__(self, group: Class, assignment: Assignment, only: Student | None = None) -> None:
        self.store, self.assignment, self.only = group.store, assignment, only
        self._students = [only] if only else group.students()
        self._places: dict[int, dict[tuple[str, int | None], int]] = {}
        self.report = Report(assignment, [])
        self._start()

    def _start(self) -> None:
        work = self.assignment
        self._progress = {
            each.player: Progress(each, work, work.variant(each.player)) for each in self._students
        }
        self.report.progress = list(self._progress.values())
        self._seen, self._tally = 0, self._collected()
        player = self.only.player if self.only else None
        self._handed = deque(handed_tries(self.store, work.id, player))
        for kept in kept_programs(self.store, work.id, player):
            if progress := self._progress.get(kept.player):
                progress.add_program(kept)

    def _collected(self) -> tuple[object, ...]:
        return *tally(self.store, self.assignment.id), *program_tally(self.store, self.assignment.id)

    def catch_up(self, seconds: float = inf) -> bool:
        """Returns whether it finished in that time. If not, call it again."""
        deadline = time.monotonic() + seconds
        if self._collected() != self._tally:  # new tries may be older than those marked
            self._start()
        scope, player = ("player = ?3", [self.only.player]) if self.only else ("1", [])
        sql = f"SELECT * FROM attempts WHERE assignment = ?1 AND id > ?2 AND {scope} ORDER BY id LIMIT {BATCH}"
        while rows := self.store.query(sql, self.assignment.id, self._seen, *player):
            for row in rows:
                if not self._add_handed(row["made"], deadline):
                    return False
                if progress := self._progress.get(row["player"]):
                    task = self._place(progress, row["exercise"], row["number"])
                    if task is not None:
                        work = row["moves"].split(), row["answer"], row["help"] > 0, row["result"] == HELPED
                        progress.add(task, *work, row["made"])
                self._seen = row["id"]
                if time.monotonic() > deadline:
                    return False
        if not self._add_handed(inf, deadline):
            return False
        self._note_begun()
        return True

    def _add_handed(self, until: float, deadline: float) -> bool:
        while self._handed and self._handed[0].moment <= until:
            handed = self._handed.popleft()
            if progress := self._progress.get(handed.player):
                progress.add_collected(handed)
            if time.monotonic() > deadline:
                return False
        return True

    def _place(self, progress: Progress, exercise: str, number: int | None) -> int | None:
        if progress.variant not in self._places:
            self._places[progress.variant] = task_places(self.assignment, progress.variant)
        return self._places[progress.variant].get((exercise, number))

    def _note_begun(self) -> None:
        sql = "SELECT * FROM begun WHERE assignment = ?1 AND (?2 IS NULL OR player = ?2)"
        for row in self.store.query(sql, self.assignment.id, self.only and self.only.player):
            progress, task = self._progress.get(row["player"]), row["task"]
            if progress and progress.results[task].to_do:
                progress.touch(task, row["updated"])
                if self.assignment.tasks[task].kind == "table":
                    self._note_hands(progress, task, row["updated"])

    def _note_hands(self, progress: Progress, task: int, sat_down: float) -> None:
        player, hands = progress.student.player, list[Match]()
        for table in tables_of(self.store, self.assignment, task, player):
            playing, moment = last_played(self.store, table)
            progress.touch(task, moment)
            if not playing:  # most are, in a lesson, and it saves replaying them
                hands += hands_from(self.store, player, table)
        for match in hands:
            progress.touch(task, last_played(self.store, match.id)[1])
        # If the end went unrecorded, the student has the benefit of the doubt.
        ends = [match.ended_at() or sat_down for match in hands if earns_mark(match)]
        progress.results[task].note = STOOD_IN if hands and not ends else ""
        if ends:
            progress.solve(task, min(ends))


def mark(group: Class | str, assignment: Assignment | str) -> Report:
    """Everyone's marks, for work done in the dashboard and in the hand-ins that have been collected."""
    marker = Marker(class_of(group), find_assignment(group, assignment))
    marker.assignment.require_games()
    marker.catch_up()
    return marker.report
