"""The course map: every lesson, by game and level, and how far the visitor has got with it."""

from dataclasses import dataclass

from cardkit.app.pages import Page
from cardkit.lessons.course import EXPERT, LAB, Lesson, lessons_folder, lessons_in
from cardkit.lessons.progress import done_by

OPENING, OTHERS, LABS = "First steps", "More lessons", "Labs"


@dataclass(frozen=True)
class Progress:
    lesson: Lesson
    solved: int
    drilled: int

    @property
    def total(self) -> int:
        return len(self.lesson.exercises + self.lesson.experiments)

    @property
    def done(self) -> bool:
        return 0 < self.total == self.solved


def progress(lesson: Lesson, done: set[tuple[str, int | None]]) -> Progress:
    solved = sum((name, None) in done for name in lesson.exercises + lesson.experiments)
    return Progress(lesson, solved, sum(name in lesson.drills for name, _ in done))


def arranged(steps: list[Progress]) -> dict[str, list[Progress]]:
    """A row for each game, in the order of its first lesson, with the expert's lessons last. The labs end the map."""
    rows: dict[str, list[Progress]] = {}
    for step in sorted(steps, key=lambda step: (step.lesson.level == LAB, step.lesson.level == EXPERT)):
        no_game = OPENING if set(rows) <= {OPENING} else OTHERS
        rows.setdefault(LABS if step.lesson.level == LAB else step.lesson.game or no_game, []).append(step)
    return rows


class CourseMap(Page):
    name = "course"
    title = "Course"
    template = "course.html"

    def values(self) -> dict[str, object]:
        done = done_by(self.visitor)
        steps = [progress(lesson, done) for lesson in lessons_in(lessons_folder())]
        lessons = [step for step in steps if step.lesson.exercises and step.lesson.level != LAB]
        unfinished = [step for step in lessons if not step.done]
        begun = [step for step in unfinished if step.solved]
        return {"rows": arranged(steps), "suggested": next(iter(begun or unfinished), None)}
