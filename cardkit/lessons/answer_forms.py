"""How each kind of exercise is answered on the board."""

from collections.abc import Callable
from typing import NamedTuple

from cardkit.boards import felt
from cardkit.boards.parts.opponent import pause
from cardkit.boards.scene import Button, Message, Scene, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.cards import Card, labels
from cardkit.drawing.layout import Layout
from cardkit.errors import BadOption
from cardkit.lessons.exercise import Exercise, Moves, tips_move
from cardkit.lessons.move_exercises import Reach
from cardkit.lessons.own_deals import running
from cardkit.lessons.precision import Precision
from cardkit.lessons.prose import html_of, marked_up, plain
from cardkit.lessons.questions import Choose, GiveNumber, GiveQuantity, PickCards, Predict
from cardkit.typed import Unclear, read_number


class TrySoFar(NamedTuple):
    """What an exercise's parts know, and may do. They are made afresh whenever it changes."""

    exercise: Exercise
    moves: Moves
    hints: bool
    answer: Callable[[str], None]
    note_help: Callable[[int], None]
    lay_out: Callable[[], None]


class ExercisePart(Part):
    def __init__(self, table: Table, so_far: TrySoFar) -> None:
        super().__init__(table)
        self.so_far = so_far

    def message(self, text: str, tone: str) -> Message:
        """In the exercise's own words, which may be Markdown."""
        plain_text, html = marked_up(text, self.so_far.exercise.markdown)
        return Message(plain_text, tone, html)

    def label(self, choice: str) -> tuple[str, str]:
        markdown = self.so_far.exercise.markdown
        return plain(choice, markdown, inline=True), html_of(choice, markdown, inline=True)


class Picking(ExercisePart):
    def __init__(self, table: Table, so_far: TrySoFar) -> None:
        super().__init__(table, so_far)
        self.picked: list[str] = []

    def _cards(self, layout: Layout) -> list[Card]:
        return [felt.spot_named(layout, name).cards[0] for name in self.picked]

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.glow, picked = self.picked[:], labels(self._cards(layout))
        scene.prompt = f"Picked: {picked}" if picked else "Click a card to pick it, and again to let it go."
        scene.keys |= {"ArrowLeft": "cursor -1", "ArrowRight": "cursor 1", "Enter": "choose", "Space": "choose"}
        scene.offer(Button("Check", "check", "C", primary=True))

    @positional
    def do_tap(self, action: Action) -> None:
        if action.argument not in self.table.layout().cursor:
            self.table.do_tap(action)
        elif action.argument in self.picked:
            self.picked.remove(action.argument)
        else:
            self.picked.append(action.argument)

    @positional
    def do_check(self, action: Action) -> None:
        self.so_far.answer(" ".join(self._cards(self.table.layout())) or "none")


class Typing(ExercisePart):
    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.html = render("number.html", "cardkit.lessons") + scene.html

    @positional
    def do_number(self, action: Action) -> None:
        number = read_number("Your answer", action.fields.get("number", ""))
        # A phone's number pad has no minus. Every question has the box, so it gives nothing away.
        self.so_far.answer(str(-abs(number) if action.fields.get("negative") else number))


class TypingQuantity(ExercisePart):
    def __init__(self, table: Table, so_far: TrySoFar, precision: Precision) -> None:
        super().__init__(table, so_far)
        self.precision = precision
        self.asked: BadOption | None = None

    def decorate(self, scene: Scene, layout: Layout) -> None:
        readings = self.asked.readings if isinstance(self.asked, Unclear) else ()
        said = {"wanted": self.precision.wanted, "asked": self.asked, "readings": readings}
        scene.html = render("quantity.html", "cardkit.lessons", **said) + scene.html

    @positional
    def do_number(self, action: Action) -> None:
        try:
            entry = self.precision.read(action.fields.get("meant") or action.fields.get("number", ""))
        except BadOption as question:
            self.asked = question
        else:
            self.so_far.answer(entry.text)


class Predicting(ExercisePart):
    def __init__(self, table: Table, so_far: TrySoFar, exercise: Predict | Choose) -> None:
        super().__init__(table, so_far)
        self.choices = dict(enumerate(exercise.choices))

    def decorate(self, scene: Scene, layout: Layout) -> None:
        for index, choice in self.choices.items():
            scene.offer(Button(choice, f"predict {index}", str(index + 1)))

    @positional
    def do_predict(self, action: Action) -> None:
        self.so_far.answer(self.choices.get(action.number(), ""))


class Choosing(Predicting):
    """A choice may be long, or hold mathematics, so each has a line to itself."""

    def decorate(self, scene: Scene, layout: Layout) -> None:
        labels = [self.label(choice) for choice in self.choices.values()]
        scene.html = render("choices.html", "cardkit.lessons", labels=labels) + scene.html
        scene.keys |= {str(index + 1): f"predict {index}" for index in self.choices}


class Chosen(ExercisePart):
    """The choice that a verdict is about."""

    def __init__(self, table: Table, so_far: TrySoFar, choice: str) -> None:
        super().__init__(table, so_far)
        self.choice = choice

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if self.choice:
            scene.html = (
                render("chosen.html", "cardkit.lessons", choice=self.label(self.choice)[1]) + scene.html
            )


class Playing(ExercisePart):
    """Playing toward a goal. In a game for two, the tips player answers."""

    def decorate(self, scene: Scene, layout: Layout) -> None:
        table = self.table
        if table.game.turn:
            scene.auto = "reply", pause(table.game.positions)
        scene.keys |= {"U": "undo", "A": "again"}
        if self.so_far.hints:
            scene.buttons.append(Button("Undo", "undo", "U", bool(self.so_far.moves)))
        scene.buttons.append(Button("Start again", "again", "A", bool(self.so_far.moves)))

    @positional
    def do_reply(self, action: Action) -> None:
        if self.table.game.turn and (move := tips_move(self.table.game.position)):
            self.table.propose(move)


def answering_parts(table: Table, so_far: TrySoFar) -> list[Part]:
    """An exercise of one move needs only the felt."""
    match so_far.exercise:
        case PickCards():
            return [Picking(table, so_far)]
        case GiveNumber():
            return [Typing(table, so_far)]
        case GiveQuantity() as exercise:
            return [TypingQuantity(table, so_far, exercise.precision), *running(table, exercise)]
        case Predict() as exercise:
            return [Predicting(table, so_far, exercise)]
        case Choose() as exercise:
            return [Choosing(table, so_far, exercise), *running(table, exercise)]
        case Reach():
            return [Playing(table, so_far)]
    return []
