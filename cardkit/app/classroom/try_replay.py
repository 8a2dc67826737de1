"""A student's try, played back for the teacher."""

from collections.abc import Callable
from contextlib import suppress

from cardkit.app.classroom.addresses import class_at, student_in, work_at
from cardkit.app.classroom.teacher_pages import POLL_MS, HidesNames, TeachersOnly
from cardkit.boards.scene import Button, Message, Scene, render
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.table import Part, Table
from cardkit.cards import labels, read_cards
from cardkit.classroom.tries import tries_of
from cardkit.drawing.layout import Layout
from cardkit.errors import BadOption, CardkitError
from cardkit.lessons.exercise_layout import layout_for
from cardkit.lessons.own_deals import results_panel
from cardkit.lessons.prose import html_of, marked_up, plain
from cardkit.lessons.questions import Choose, PickCards, Predict, Question
from cardkit.lessons.rows import Rows
from cardkit.store.record import Record


class _ReplayTable(Table):
    def felt_scene(self) -> Scene:
        scene = super().felt_scene()
        if isinstance(self.game.position, Rows):  # there is no game to help with
            scene.buttons = [button for button in scene.buttons if button.action != "help"]
            del scene.keys["F5"]
        return scene


class Replaying(HidesNames, Part):
    def __init__(self, visitor: Visitor, go: Callable[[dict[str, str]], None]) -> None:
        query, self.visitor, self.go = visitor.query, visitor, go
        group = class_at(visitor)
        self.student = student_in(group, query.get("student", ""))
        tries = tries_of(visitor.store, work_at(group, visitor), self.student)
        tried = next((each for each in tries if each.id == query.get("try")), None)
        if tried is None:
            raise BadOption("There is no such try. If it was still being played, it has since ended.")
        super().__init__(table := _ReplayTable(Record(tried.game()), (tried.match and tried.match.seat) or 0))
        table.parts, table.names, table.query = (
            [TeachersOnly(table), self],
            ("Student", "Opponent"),
            lambda: query,
        )
        if table.seat == 0:
            table.draw = lambda view, seating: layout_for(table.game.positions[table.step], seating)
        self.tried, self.verdict, self.named = tried, tried.verdict(), False
        self.played = len(self.table.game.steps)
        self.unplayed = () if tried.match else tried.moves[self.played - len(tried.exercise.start.moves) :]
        for move in self.verdict.line if self.verdict and not self.unplayed else ():
            self.table.game.play(move)
        self.first = self.table.replay_at = 0 if tried.match else len(tried.exercise.start.moves)

    def _verdict_shown(self) -> list[Message]:
        if self.table.step < self.played or not self.verdict:
            return []
        given = self.tried.answer or " ".join(self.unplayed[:1])
        if isinstance(exercise := self.tried.exercise, Choose) and given in exercise.choices:
            given = plain(given, exercise.markdown, inline=True)
        elif isinstance(exercise, PickCards) and given != "none":
            with suppress(CardkitError):  # a hand-in may hold anything
                given = labels(read_cards(given))
        said = f"The student answered: {given.removesuffix('.')}. " if given else ""
        text, html = marked_up(self.verdict.text, exercise.markdown)
        tone = "good" if self.verdict.right else "bad"
        return [Message(said + text, tone, html and html_of(said, False) + html)]

    def _show_question(self, scene: Scene, exercise: Question) -> None:
        """All that the student had to go on. The answer is folded away, since a class may be watching."""
        markdown = exercise.markdown
        choices = exercise.choices if isinstance(exercise, Choose | Predict) else ()
        scene.html = (
            results_panel(exercise)
            + render(
                "classroom/replay.html",
                "cardkit.app",
                choices=[(html_of(each, markdown, inline=True), each == self.tried.answer) for each in choices],
                answer=html_of(exercise.answer_help(()).text, markdown, inline=True),
            )
            + scene.html
        )
        scene.data |= {"exercise": "replay", "kind": "choice", "grows": True}  # laid out as a question is

    def decorate(self, scene: Scene, layout: Layout) -> None:
        at, last = self.table.step - self.first, len(self.table.game.steps) - self.first
        hidden = self.hidden
        scene.messages += self._verdict_shown()
        scene.title = (
            f"{self.student.name if self.named and not hidden else 'A student'}: {self.tried.task.title}"
        )
        scene.subtitle = ""
        if not self.tried.match:
            scene.subtitle, scene.subtitle_html = marked_up(
                self.tried.exercise.task, self.tried.exercise.markdown
            )
            if isinstance(self.tried.exercise, Question):
                self._show_question(scene, self.tried.exercise)
        scene.data["empty"] = not layout.spots
        scene.keys, scene.moves, scene.prompt = {"Escape": "leave"}, [], ""
        scene.auto = ("poll", POLL_MS) if self.named else None
        if last:
            whose = "the explanation" if self.table.step > self.played else "the student's try"
            scene.prompt = f"Move {at} of {last}: {whose}."
            scene.show_steps(at, last)
        scene.buttons = [] if hidden else [Button("Hide name" if self.named else "Show name", "name")]
        scene.buttons.append(Button("Close replay", "leave", "Esc"))

    def do_seek(self, action: Action) -> None:
        self.table.replay_at = max(self.first, min(len(self.table.game.steps), self.first + action.number()))

    def do_poll(self, action: Action) -> None:
        """The scene that follows is all that is wanted."""

    def do_name(self, action: Action) -> None:
        self.named = not self.named

    def do_leave(self, action: Action) -> None:
        self.go(
            {name: value for name, value in self.visitor.query.items() if name != "try"} | {"page": "tries"}
        )
