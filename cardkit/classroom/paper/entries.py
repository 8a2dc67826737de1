"""One task as HTML: on a sheet, and in the key."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from cardkit.boards.scene import render
from cardkit.classroom.paper.answer_room import Room, room_for
from cardkit.classroom.paper.answers import answers_to
from cardkit.classroom.paper.showing import Showing
from cardkit.classroom.paper.words import on_paper
from cardkit.classroom.tasks import PROGRAM_ADVICE, Task
from cardkit.lessons.prose import html_of

MOST_IN_BOLD = 6
"""Moves, in an answer."""
AWAY_FROM_PAPER = {
    "table": (
        Room(
            "Play one hand with real cards, and write down both scores.",
            boxes=["Classmate", "Your score", "Their score"],
        ),
        "There is no one answer. The task is done once a hand has been played out.",
    ),
    "program": (
        Room(f"This needs a computer. {PROGRAM_ADVICE}"),
        "This is marked by running the file that the student hands in.",
    ),
}
"""For the kinds of task that have no exercise: what the sheet says, and what the key does."""


def filled(template: str, **values: object) -> Markup:
    return Markup(render(template, "cardkit.classroom.paper", html_of=html_of, **values))


@dataclass(frozen=True)
class Entry:
    task: Task
    shown: Showing | None

    @cached_property
    def room(self) -> Room:
        return room_for(self.shown) if self.shown else AWAY_FROM_PAPER[self.task.kind][0]

    @cached_property
    def setting(self) -> str:
        return self.shown.setting if self.shown else ""

    @property
    def title(self) -> str:
        return self.shown.exercise.title if self.shown else self.task.title

    @cached_property
    def question(self) -> Markup:
        """All but the room to answer."""
        if not self.shown:
            return Markup()
        exercise = self.shown.exercise
        return filled(
            "question.html",
            task=on_paper(exercise, exercise.task),
            printed=getattr(exercise, "printed", ""),
            shown=self.shown,
            rows=[] if self.room.pencil else self.shown.rows,
        )

    @property
    def markdown(self) -> bool:
        return bool(self.shown and self.shown.exercise.markdown)

    @cached_property
    def answer(self) -> Markup:
        if not self.shown:
            return html_of(AWAY_FROM_PAPER[self.task.kind][1], False)
        return filled(
            "answer.html",
            answers=answers_to(self.shown),
            markdown=self.markdown and bool(self.room.ticks),
            long=len(self.shown.line) > MOST_IN_BOLD,
            rows=self.shown.dealers_rows,
        )

    @cached_property
    def why(self) -> Markup:
        if not self.shown or self.shown.needs_a_pack:  # a whole deal has only praise
            return Markup()
        exercise = self.shown.exercise
        verdict = None if self.shown.line else exercise.judge(*exercise.solution())
        return on_paper(exercise, verdict.text if verdict else exercise.why)
