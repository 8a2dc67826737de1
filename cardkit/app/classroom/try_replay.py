"""A student's try, played back for the teacher."""

from collections.abc import Callable, Mapping

from cardkit.app.classroom.addresses import class_at, student_in, work_at
from cardkit.app.classroom.teacher_pages import TeachersOnly
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.table import Table
from cardkit.classroom.tries import tries_of
from cardkit.drawing.layout import Layout
from cardkit.errors import BadOption
from cardkit.lessons.exercise_layout import layout_for
from cardkit.store.record import Record


class Replaying(TeachersOnly, Table):
    def __init__(self, visitor: Visitor, go: Callable[[dict[str, str]], None]) -> None:
        query, self.go = visitor.query, go
        group = class_at(visitor)
        self.student = student_in(group, query.get("student", ""))
        tries = tries_of(visitor.store, work_at(group, visitor), self.student)
        tried = next((each for each in tries if each.id == query.get("try")), None)
        if tried is None:
            raise BadOption("There is no such try. If it was still being played, it has since ended.")
        super().__init__(Record(tried.game()), (tried.match and tried.match.seat) or 0)
        self.tried, self.verdict, self.named = tried, tried.verdict(), False
        self.played = len(self.game.steps)
        self.unplayed = () if tried.match else tried.moves[self.played - len(tried.exercise.start.moves) :]
        for move in self.verdict.line if self.verdict and not self.unplayed else ():
            self.game.play(move)
        self.first = self.replay_at = 0 if tried.match else len(tried.exercise.start.moves)

    def address(self) -> Mapping[str, object]:
        return self.visitor.query

    def names(self) -> tuple[str, str]:
        return "Student", "Opponent"

    def layout(self) -> Layout:
        return (
            layout_for(self.game.positions[self.step], self.seating()) if self.seat == 0 else super().layout()
        )

    def ending(self, layout: Layout) -> list[Message]:
        if self.step < self.played or not self.verdict:
            return []
        given = self.tried.answer or " ".join(self.unplayed[:1])
        said = f"The student answered: {given}. " if given else ""
        return [Message(said + self.verdict.text, "good" if self.verdict.right else "bad")]

    def decorate(self, scene: Scene, layout: Layout) -> None:
        at, last = self.step - self.first, len(self.game.steps) - self.first
        hidden = self.hidden
        scene.title = (
            f"{self.student.name if self.named and not hidden else 'A student'}: {self.tried.task.title}"
        )
        scene.subtitle = "" if self.tried.match else self.tried.exercise.task
        scene.data["empty"] = not layout.spots
        scene.keys, scene.moves = {"Escape": "leave"}, []
        if last:
            whose = "the explanation" if self.step > self.played else "the student's try"
            scene.prompt = f"Move {at} of {last}: {whose}."
            scene.show_steps(at, last)
        scene.buttons = [] if hidden else [Button("Hide name" if self.named else "Show name", "name")]
        scene.buttons.append(Button("Close replay", "leave", "Esc"))

    def do_seek(self, action: Action) -> None:
        self.replay_at = max(self.first, min(len(self.game.steps), self.first + action.number()))

    def do_name(self, action: Action) -> None:
        self.named = not self.named

    def do_leave(self, action: Action) -> None:
        self.go(
            {name: value for name, value in self.visitor.query.items() if name != "try"} | {"page": "tries"}
        )
