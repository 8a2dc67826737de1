"""Answering in pencil on an exercise's board."""

from collections.abc import Callable

from cardkit.boards.parts.pencil import Marking, Pencil
from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action
from cardkit.boards.table import Table
from cardkit.cards import Card
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError
from cardkit.lessons.feedback import Hints
from cardkit.lessons.plan_exercises import PencilPlan, written


class PlanForm(Pencil):
    def __init__(
        self, table: Table, exercise: PencilPlan, last: str, answer: Callable[[str], None], hints: Hints | None
    ) -> None:
        """A new try begins among the marks of the `last` answer. While a verdict shows there are no `hints`."""
        super().__init__(table)
        self.exercise, self.answer, self.hints = exercise, answer, hints
        super().update()
        self._marks = exercise.read(last) or None
        self._opens = bool(last and hints)

    def update(self) -> None:
        if self._opens:
            self._opens = False
            self.open()

    @property
    def marks(self) -> dict[Card, int]:
        return dict(self.exercise.given) if self._marks is None else super().marks

    def write(self, scene: Scene) -> None:
        super().write(scene)
        name = f"pencil {self.table.visitor.player} {self.exercise.id} {self.exercise.number}"
        scene.memo = (name, scene.memo[1]) if scene.memo and self.exercise.id else None

    def decorate(self, scene: Scene, layout: Layout) -> None:
        self.write(scene)
        if self.hints:
            scene.offer(Button("Pencil", "pencil", "E", primary=True))

    def open(self, at: Card | None = None) -> None:
        if not self.hints:
            raise CardkitError("This try is over. Start it again to change the marks.")
        self._marks = self.marks
        self.table.aside = Sheet(self, at, self.hints)

    def check(self) -> None:
        if blank := next((card for card in self.cards() if card not in self.marks), None):
            raise CardkitError(f"Mark every card first: {blank.label} has no mark.")
        self.table.aside = None
        self.answer(written(self.marks))


class Sheet(Marking):
    """With the exercise's own help."""

    def __init__(self, pencil: Pencil, at: Card | None, hints: Hints) -> None:
        super().__init__(pencil, at)
        self.hints = hints

    def decorate(self, scene: Scene, layout: Layout) -> None:
        super().decorate(scene, layout)
        self.hints.decorate(scene, layout)

    def do_hint(self, action: Action) -> None:
        self.hints.do_hint(action)
