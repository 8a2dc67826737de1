"""Marks, from replaying what was recorded. No stored or reported result is believed."""

import time
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from cardkit.classroom.files import Source
from cardkit.classroom.gradebook import FULL_MARKS, Gradebook, add_column, write_csv
from cardkit.classroom.groups import Class, Student
from cardkit.classroom.handed_tries import HandedTry, Try, damage_in, handed_tries, tally
from cardkit.classroom.pairing import STOOD_IN, earns_mark, hands_from, last_played, tables_of
from cardkit.classroom.work import Assignment, class_of, find_assignment
from cardkit.lessons.exercise import Verdict
from cardkit.store.attempts import HELPED
from cardkit.store.match import Match

FIRST, RETRY, HELP, LATE, TRYING, NEW = "first try", "retry", "helped", "late", "trying", "not begun"
UNMARKED = "not marked"
CREDIT = {FIRST: 1.0, RETRY: 0.6, HELP: 0.4}
FORMULA = (
    f"Mark = {FULL_MARKS} × (first tries + {CREDIT[RETRY]} × retries + {CREDIT[HELP]} × helped) ÷ tasks. "
    "A task counts once, when it is first solved, and not at all after the due date."
)
CLOCKS = (
    "A hand-in that you added before the due date is on time for certain. For any other, lateness rests on "
    "the clock of the student's device, which proves nothing: check the time in your drop box."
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
    handed_in: bool = False
    """Whether a hand-in of theirs has been collected."""
    unproven: list[int] = field(default_factory=list)
    """The tasks solved in a hand-in that was collected after the due date."""
    first_made: float = inf
    first_collected: float = inf
    """Of the tries in their hand-ins."""
    damaged: list[str] = field(default_factory=list)
    """Each try in a hand-in that was left out, and why."""

    def __post_init__(self) -> None:
        self.results = [
            Result(UNMARKED, note=task.lacking) if task.lacking else Result() for task in self.assignment.tasks
        ]

    def add(
        self, task: int, moves: Sequence[str], answer: str, helped: bool, only_help: bool, made: float
    ) -> None:
        """Take in one recorded try, or with `only_help`, the note that help was given."""
        if self.begin(task, helped, only_help, made):
            self._count(task, self.assignment.tasks[task].exercise(self.variant).judge(moves, answer), made)

    def add_handed(self, tried: Try, variant: int, made: float) -> str:
        """Take in a try from a hand-in. A damaged one is not counted, and what is wrong with it is returned."""
        if not self.begin(tried.task, tried.help > 0, tried.only_help, made):
            return ""
        exercise, moves = self.assignment.tasks[tried.task].exercise(variant), tried.moves.split()
        verdict = exercise.judge(moves, tried.answer)
        if fault := damage_in(exercise, moves, tried.answer, verdict):
            self.damaged.append(f"A try at task {tried.task + 1} is damaged, and was not counted. {fault}")
        else:
            self._count(tried.task, verdict, made)
        return fault

    def add_collected(self, handed: HandedTry) -> None:
        self.handed_in, result = True, self.results[handed.tried.task]
        self.first_made = min(self.first_made, handed.moment)
        self.first_collected = min(self.first_collected, handed.collected)
        if result.to_do:
            self.add_handed(handed.tried, handed.variant, handed.moment)
            if result.solved and self.assignment.is_late(handed.collected):
                self.unproven.append(handed.tried.task)

    def begin(self, task: int, helped: bool, only_help: bool, made: float) -> bool:
        """Note a try, and return whether it is one to be judged."""
        if not self.results[task].to_do:
            return False
        self.touch(task, made)
        self.results[task].helped |= helped or only_help
        return not only_help

    def _count(self, task: int, verdict: Verdict | None, made: float) -> None:
        result = self.results[task]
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

    @property
    def by_their_clock(self) -> bool:
        """Whether only the student's device says when their hand-in was done."""
        return self.handed_in and (bool(self.unproven) or self.assignment.is_late(self.first_collected))

    @property
    def hand_in(self) -> str:
        """Whether they handed work in, if it was late, and what that rests on."""
        if not self.handed_in:
            return ""
        late = sum(self.results[task].outcome == LATE for task in self.unproven)
        if late:
            timing = f"{late} task{'s' * (late > 1)} late"
        elif self.assignment.is_late(self.first_made):
            timing = "late"
        else:
            timing = "on time" if self.assignment.due else "handed in"
        damage = f"; {len(self.damaged)} damaged {'tries' if self.damaged[1:] else 'try'}" * bool(self.damaged)
        return timing + ", by their clock" * self.by_their_clock + damage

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

    @property
    def has_hand_ins(self) -> bool:
        return any(each.handed_in for each in self.progress)

    @property
    def damaged_tries(self) -> list[str]:
        """Those in the hand-ins that have been collected."""
        return [
            f"{each.student.label}: {line}" for each in self.progress if each.handed_in for line in each.damaged
        ]

    def csv(self) -> bytes:
        self.assignment.require_games()
        head = ["ID", "Name", "Email", "Mark", "First try", "Retry", "Helped", "Late", "Not solved"]
        noted = self.has_hand_ins
        rows: list[Sequence[object]] = [head + ["Hand-in"] * noted]
        for each in self.progress:
            student, counts = each.student, each.counts
            figures = [counts[outcome] for outcome in (FIRST, RETRY, HELP, LATE)]
            unsolved = counts[TRYING] + counts[NEW]
            rows.append(
                [
                    student.id,
                    student.name,
                    student.email,
                    each.mark,
                    *figures,
                    unsolved,
                    *[each.hand_in] * noted,
                ]
            )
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
            lines.append(f"{figures}  {each.student.label}" + f"  [{each.hand_in}]" * each.handed_in)
        clocks = [CLOCKS] * any(each.by_their_clock for each in self.progress)
        return "\n".join([*lines, FORMULA, *clocks, *self.damaged_tries])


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
        self._seen, self._tally = 0, tally(self.store, work.id)
        self._handed = deque(handed_tries(self.store, work.id, self.only.player if self.only else None))

    def catch_up(self, seconds: float = inf) -> bool:
        """Returns whether it finished in that time. If not, call it again."""
        deadline = time.monotonic() + seconds
        if tally(self.store, self.assignment.id) != self._tally:  # new tries may be older than those marked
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
