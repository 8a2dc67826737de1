"""Marks, from replaying what was recorded. No stored or reported result is believed."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from cardkit.classroom.files import Source
from cardkit.classroom.gradebook import FULL_MARKS, Gradebook, add_column, write_csv
from cardkit.classroom.groups import Class, Student
from cardkit.classroom.pairing import STOOD_IN, earns_mark, hands_from, last_played, tables_of
from cardkit.classroom.work import Assignment, class_of, find_assignment
from cardkit.store.attempts import HELPED
from cardkit.store.match import Match

FIRST, RETRY, HELP, LATE, TRYING, NEW = "first try", "retry", "helped", "late", "trying", "not begun"
UNMARKED = "not marked"
CREDIT = {FIRST: 1.0, RETRY: 0.6, HELP: 0.4}
FORMULA = (
    f"Mark = {FULL_MARKS} × (first tries + {CREDIT[RETRY]} × retries + {CREDIT[HELP]} × helped) ÷ tasks. "
    "A task counts once, when it is first solved, and not at all after the due date."
)
GAVE_UP = "started again"
STUCK_TRIES, STUCK_SECONDS = 3, 300
BATCH = 200


@dataclass(slots=True)
class Result:
    """How one student has done at one task."""

    outcome: str = NEW
    wrong: int = 0
    helped: bool = False
    mistakes: tuple[str, ...] = ()
    note: str = ""
    """Why work that looks finished has earned nothing."""

    @property
    def to_do(self) -> bool:
        return self.outcome in (NEW, TRYING)

    @property
    def solved(self) -> bool:
        return self.outcome not in (NEW, TRYING, UNMARKED)


@dataclass
class Progress:
    """One student's work on one assignment."""

    student: Student
    assignment: Assignment
    variant: int
    latest: int = 0
    """The task tried last, and when."""
    latest_at: float = 0
    results: list[Result] = field(init=False)

    def __post_init__(self) -> None:
        self.results = [
            Result(UNMARKED, note=task.lacking) if task.lacking else Result() for task in self.assignment.tasks
        ]

    def add(
        self, task: int, moves: Sequence[str], answer: str, helped: bool, only_help: bool, made: float
    ) -> None:
        """Take in one recorded try, or with `only_help`, the note that help was given."""
        result = self.results[task]
        if not result.to_do:
            return
        self.touch(task, made)
        result.helped |= helped or only_help
        if only_help:
            return
        verdict = self.assignment.tasks[task].exercise(self.variant).judge(moves, answer)
        if verdict and verdict.right:
            self.solve(task, made)
            return
        result.wrong += 1
        if (mistake := verdict.mistake if verdict else GAVE_UP) not in result.mistakes:
            result.mistakes += (mistake,)

    def touch(self, task: int, made: float) -> None:
        if self.results[task].to_do:
            self.results[task].outcome = TRYING
            if made >= self.latest_at:
                self.latest, self.latest_at = task, made

    def solve(self, task: int, made: float) -> None:
        result = self.results[task]
        late = self.assignment.is_late(made)
        result.outcome = LATE if late else HELP if result.helped else RETRY if result.wrong else FIRST

    @property
    def counts(self) -> Counter[str]:
        return Counter(result.outcome for result in self.results)

    @property
    def solved(self) -> int:
        return sum(result.solved for result in self.results)

    @property
    def mark(self) -> float | None:
        """None for a student who has not begun, and for work whose game is not loaded."""
        if self.counts[UNMARKED]:
            return None
        credit = sum(CREDIT.get(result.outcome, 0) for result in self.results)
        return round(FULL_MARKS * credit / len(self.results), 1) if self.latest_at else None

    def stuck(self, present: bool) -> str:
        """Why this student needs the teacher, if they do."""
        for number, result in enumerate(self.results, 1):
            if not result.solved and result.wrong >= STUCK_TRIES:
                return f"{result.wrong} wrong tries at task {number}"
        idle = time.time() - self.latest_at
        if present and self.results[self.latest].outcome == TRYING and idle > STUCK_SECONDS:
            return f"{idle // 60:.0f} minutes at task {self.latest + 1}"
        return ""


@dataclass(repr=False)
class Report:
    assignment: Assignment
    progress: list[Progress]

    def mistakes(self) -> list[tuple[int, str, str]]:
        """How many students made each mistake, in what, and the mistake: the most common first."""
        tasks = self.assignment.tasks
        topics = [task.title.rpartition(" ")[0] if task.kind == "drill" else task.title for task in tasks]
        counts = Counter(
            pair
            for each in self.progress
            for pair in {
                (topics[at], name) for at, result in enumerate(each.results) for name in result.mistakes
            }
        )
        return sorted(((count, *pair) for pair, count in counts.items()), key=lambda row: (-row[0], row))

    def csv(self) -> bytes:
        self.assignment.require_games()
        head = ["ID", "Name", "Email", "Mark", "First try", "Retry", "Helped", "Late", "Not solved"]
        rows: list[Sequence[object]] = [head]
        for each in self.progress:
            student, counts = each.student, each.counts
            figures = [counts[outcome] for outcome in (FIRST, RETRY, HELP, LATE)]
            unsolved = counts[TRYING] + counts[NEW]
            rows.append([student.id, student.name, student.email, each.mark, *figures, unsolved])
        return write_csv(rows)

    def gradebook(self, source: Source, title: str | None = None, points: float | None = None) -> Gradebook:
        """The teacher's own gradebook, with a column of these marks."""
        self.assignment.require_games()
        marks = [(each.student, each.mark) for each in self.progress]
        return add_column(source, title or self.assignment.title, marks, points)

    def __repr__(self) -> str:
        lines = [
            f"{self.assignment.title}",
            f" Mark First Retry Helped Late  Student ({len(self.assignment.tasks)} tasks)",
        ]
        for each in self.progress:
            counts, mark = each.counts, "-" if each.mark is None else f"{each.mark:g}"
            figures = f"{mark:>5} {counts[FIRST]:5} {counts[RETRY]:5} {counts[HELP]:6} {counts[LATE]:4}"
            lines.append(f"{figures}  {each.student.label}")
        return "\n".join([*lines, FORMULA])


def task_places(assignment: Assignment, variant: int) -> dict[tuple[str, int | None], int]:
    """Each task's place, by the exercise id and number under which its attempts are kept."""
    return {(task.name, task.number(variant)): at for at, task in enumerate(assignment.tasks)}


class Marker:
    """Marks an assignment from the store. Each attempt is replayed once, however often a page asks."""

    def __init__(self, group: Class, assignment: Assignment, only: Student | None = None) -> None:
        self.store, self.assignment, self.only = group.store, assignment, only
        self._progress = {
            each.player: Progress(each, assignment, assignment.variant(each.player))
            for each in ([only] if only else group.students())
        }
        self._places: dict[int, dict[tuple[str, int | None], int]] = {}
        self._seen = 0
        self.report = Report(assignment, list(self._progress.values()))

    def catch_up(self, seconds: float = inf) -> bool:
        """Returns whether it finished in that time. If not, call it again."""
        deadline = time.monotonic() + seconds
        scope, player = ("player = ?3", [self.only.player]) if self.only else ("1", [])
        sql = f"SELECT * FROM attempts WHERE assignment = ?1 AND id > ?2 AND {scope} ORDER BY id LIMIT {BATCH}"
        while rows := self.store.query(sql, self.assignment.id, self._seen, *player):
            for row in rows:
                if progress := self._progress.get(row["player"]):
                    task = self._place(progress, row["exercise"], row["number"])
                    if task is not None:
                        work = row["moves"].split(), row["answer"], row["help"] > 0, row["result"] == HELPED
                        progress.add(task, *work, row["made"])
                self._seen = row["id"]
                if time.monotonic() > deadline:
                    return False
        self._note_begun()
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
    """Everyone's marks for work done in the dashboard."""
    marker = Marker(class_of(group), find_assignment(group, assignment))
    marker.assignment.require_games()
    marker.catch_up()
    return marker.report
