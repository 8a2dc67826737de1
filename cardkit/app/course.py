"""The course map: every lesson, and how far the visitor has got with it."""

from contextlib import suppress
from dataclasses import dataclass

from cardkit.app.pages import Page
from cardkit.errors import StoreError
from cardkit.lessons.course import Lesson, lessons_folder, lessons_in
from cardkit.store.attempts import RIGHT, Attempt, find_attempts


@dataclass(frozen=True)
class Progress:
    lesson: Lesson
    solved: int
    drilled: int

    @property
    def done(self) -> bool:
        return 0 < len(self.lesson.exercises) == self.solved


def progress(lesson: Lesson, right: list[Attempt]) -> Progress:
    solved = {each.exercise for each in right if each.exercise in lesson.exercises}
    drilled = {(each.exercise, each.number) for each in right if each.exercise in lesson.drills}
    return Progress(lesson, len(solved), len(drilled))


class CourseMap(Page):
    name = "course"
    title = "Course"
    template = "course.html"

    def values(self) -> dict[str, object]:
        right = []
        with suppress(StoreError):  # the lessons still open, and say that they are not saving
            right = find_attempts(self.visitor.store, player=self.visitor.player, result=RIGHT)
        steps = [progress(lesson, right) for lesson in lessons_in(lessons_folder())]
        unfinished = [step for step in steps if step.lesson.exercises and not step.done]
        begun = [step for step in unfinished if step.solved]
        return {"steps": steps, "suggested": next(iter(begun or unfinished), None)}
