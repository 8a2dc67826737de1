"""A class's marks for one assignment: as text, as records, as a CSV file and in a gradebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardkit.classroom.files import Source
from cardkit.classroom.gradebook import Gradebook, add_column, write_csv
from cardkit.classroom.program_steps import has_programs
from cardkit.classroom.progress import CLOCKS, CREDIT, FIRST, HELP, LATE, NEW, RETRY, TRYING, Progress, formula
from cardkit.classroom.work import Assignment
from cardkit.errors import BadOption, quoted

Record = dict[str, object]
HEADINGS = {"id": "ID", "hand_in": "Hand-in"}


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

    def records(self, by: str = "student") -> list[Record]:
        """Flat rows, as `pandas.DataFrame` takes them: one for each student, or with "task", each student's task."""
        if by not in ("student", "task"):
            raise BadOption(f'Records are by "student" or by "task", not {quoted(by)}.')
        return [
            {"id": each.student.id, "name": each.student.name, "email": each.student.email} | row
            for each in self.progress
            for row in ([_totals(each)] if by == "student" else _tasks(each))
        ]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records())

    def csv(self) -> bytes:
        self.assignment.require_games()
        names = ["id", "name", "email", "mark", "first_try", "retry", "helped", "late", "not_solved"]
        names += ["hand_in"] * self.has_hand_ins + ["player"] * has_programs(self.assignment.tasks)
        head: Sequence[object] = [HEADINGS.get(name, name.replace("_", " ").capitalize()) for name in names]
        return write_csv([head, *([row[name] for name in names] for row in self.records())])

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
            notes = f"  [{each.hand_in}]" * each.handed_in + f"  [player {each.program}]" * bool(each.programs)
            lines.append(f"{figures}  {each.student.label}{notes}")
        clocks = [CLOCKS] * any(each.by_their_clock for each in self.progress)
        return "\n".join([*lines, formula(self.assignment), *clocks, *self.damaged_tries])


def _totals(progress: Progress) -> Record:
    counts = progress.counts
    return {
        "mark": progress.mark,
        **{outcome.replace(" ", "_"): counts[outcome] for outcome in (FIRST, RETRY, HELP, LATE)},
        "not_solved": counts[TRYING] + counts[NEW],
        "hand_in": progress.hand_in,
        "player": progress.program if has_programs(progress.assignment.tasks) else "",
    }


def _tasks(progress: Progress) -> Iterator[Record]:
    for number, (task, result) in enumerate(zip(progress.assignment.tasks, progress.results, strict=True), 1):
        yield {
            "task": number,
            "title": task.title,
            "kind": task.kind,
            "outcome": result.outcome,
            "credit": CREDIT.get(result.outcome, 0.0),
            "wrong_tries": result.wrong,
            "helped": result.helped,
            "mistakes": "; ".join(result.mistakes),
            "note": result.note,
        }
