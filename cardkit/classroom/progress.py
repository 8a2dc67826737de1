"""One student's work on one assignment, and the mark that it earns."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from cardkit.classroom.gradebook import FULL_MARKS
from cardkit.classroom.groups import Student
from cardkit.classroom.handed_tries import HandedTry, Try, damage_in
from cardkit.classroom.program_steps import has_programs
from cardkit.classroom.programs import KeptProgram, best_of
from cardkit.classroom.work import Assignment
from cardkit.lessons.exercise import Verdict

FIRST, RETRY, HELP, LATE, TRYING, NEW = "first try", "retry", "helped", "late", "trying", "not begun"
UNMARKED = "not marked"
CREDIT = {FIRST: 1.0, RETRY: 0.6, HELP: 0.4}
FORMULA = (
    f"Mark = {FULL_MARKS} × (first tries + {CREDIT[RETRY]} × retries + {CREDIT[HELP]} × helped) ÷ tasks. "
    "A task counts once, when it is first solved, and not at all after the due date."
)
PROGRAMS = (
    "A step of Write a player counts as a first try if the best file handed in passes it, or a later step. "
    "A file does not show when it was handed in, so it is never marked late: the teacher chooses which to accept."
)
CLOCKS = (
    "A hand-in that you added before the due date is on time for certain. For any other, lateness rests on "
    "the clock of the student's device, which proves nothing: check the time in your drop box."
)
GAVE_UP, NOT_PASSED = "started again", "not passed"
STUCK_TRIES, STUCK_SECONDS = 3, 300


def formula(*works: Assignment) -> str:
    return FORMULA + f" {PROGRAMS}" * any(has_programs(work.tasks) for work in works)


@dataclass(slots=True)
class Result:
    """How one student has done at one task."""

    outcome: str = NEW
    wrong: int = 0
    helped: bool = False
    mistakes: tuple[str, ...] = ()
    note: str = ""
    """Why work that looks finished has earned nothing, or what a handed-in player did at this step."""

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
    programs: list[KeptProgram] = field(default_factory=list)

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

    def add_program(self, kept: KeptProgram) -> None:
        self.programs.append(kept)
        self.latest_at = max(self.latest_at, 1)  # they have begun, but nothing says when
        earned = best_of(self.programs).program.earned()
        for at, task in enumerate(self.assignment.tasks):
            if task.kind == "program" and (step := earned.get(task.name)):
                outcome, mistakes = (FIRST, ()) if step.passed else (TRYING, (NOT_PASSED,))
                self.results[at] = Result(outcome, mistakes=mistakes, note=step.reason)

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

    @property
    def program(self) -> str:
        """How far their best player got, and whatever the teacher should check."""
        if not self.programs:
            return "none marked"
        best = best_of(self.programs)
        reached = f"passed step {best.program.reached}" if best.program.reached else "passed no step"
        stopped = "; a run was stopped" * (best.program.stopped or self.programs[-1].program.stopped)
        return reached + stopped + "; collected after the due date" * self.assignment.is_late(best.collected)

    def stuck(self, present: bool) -> str:
        """Why this student needs the teacher, if they do."""
        for number, result in enumerate(self.results, 1):
            if not result.solved and result.wrong >= STUCK_TRIES:
                return f"{result.wrong} wrong tries at task {number}"
        idle = time.time() - self.latest_at
        on_a_board = self.assignment.tasks[self.latest].kind != "program"
        if present and on_a_board and self.results[self.latest].outcome == TRYING and idle > STUCK_SECONDS:
            return f"{idle // 60:.0f} minutes at task {self.latest + 1}"
        return ""
