"""An exercise on the felt. The answer stays in Python until it is earned."""

from collections.abc import Callable
from contextlib import suppress

from cardkit.boards import felt
from cardkit.boards.parts.look import look_of
from cardkit.boards.scene import Button, Message, Scene, render
from cardkit.boards.screen import Action, Visitor, positional
from cardkit.boards.table import Table
from cardkit.cards import SUITS, Card, labels
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError, IllegalMove, StoreError
from cardkit.games.description import Described
from cardkit.lessons.exercise import ANSWER, Exercise, Moves, Verdict, tips_move
from cardkit.lessons.playing import MakeMove, Reach
from cardkit.lessons.questions import GiveNumber, PickCards, Predict, Question
from cardkit.lessons.rows import Rows
from cardkit.lessons.showing import conceal, height_used, layout_for, pickable
from cardkit.store.attempts import HELPED, RIGHT, WRONG, Attempt, find_attempts, save_attempt
from cardkit.store.record import Record
from cardkit.store.set_work import set_as_work
from cardkit.typed import read_number

READ_MS, STEP_MS, FASTEST_MS, LINE_MS = 1400, 900, 250, 12_000
HELP_LABELS = ("Hint", "Which cards?", "Show the answer", "Show the answer")


class ExerciseTable(Table):
    def __init__(
        self,
        exercise: Exercise,
        *,
        hints: bool = True,
        assignment: str | None = None,
        onward: tuple[str, Callable[[], None]] | None = None,
    ) -> None:
        """`onward` is a button's label and what it does, offered once the exercise is solved."""
        super().__init__(Record(exercise.replay()))
        self.hints, self.assignment, self.onward = hints, assignment, onward
        self._follows_class = hints and assignment is None and exercise.number is None
        self.present(exercise)

    def present(self, exercise: Exercise) -> None:
        self.exercise, self.solved, self.most_help, self.fanned = exercise, False, 0, True
        self._height = 0.0
        self._restart()

    def _replayed(self, moves: Moves) -> Record:
        record = Record(self.exercise.replay(moves))
        if record.hands:
            record.commit("sort", seat=0, order=SUITS)
        return record

    def _restart(self, moves: Moves = ()) -> None:
        self.record = self._replayed(moves)
        self.moves = moves
        self.verdict: Verdict | None = None
        self.shown = self.help_step = 0
        """How many moves of the verdict's line have been played, and the help showing now."""
        self.picked: list[str] = []

    def greet(self, visitor: Visitor) -> None:
        if visitor.player != self.visitor.player:  # on a shared device, the last person's work must go
            self.present(self.exercise)
        super().greet(visitor)
        with suppress(StoreError):  # saving an attempt will say what is wrong
            if self._follows_class:  # a set exercise counts, on the teacher's terms, in its lesson too
                self.assignment, self.hints = set_as_work(visitor.store, visitor.player, self.exercise.id)
            earlier = find_attempts(
                visitor.store,
                player=visitor.player,
                exercise=self.exercise.id,
                number=self.exercise.number,
                assignment=self.assignment,
            )
            self.solved |= any(attempt.result == RIGHT for attempt in earlier)
            self.most_help = max([self.most_help, *(attempt.help for attempt in earlier)])

    @property
    def finished(self) -> bool:
        return self.game.status != "playing"  # being stuck is for the verdict to say

    @property
    def watching(self) -> bool:
        return self.verdict is not None and self.shown < len(self.verdict.line)

    @property
    def concealed(self) -> tuple[str, ...]:
        return () if self.verdict and self.verdict.right else self.exercise.hide

    def legal_moves(self) -> list[str]:
        return [] if self.verdict or isinstance(self.exercise, Question) else super().legal_moves()

    def layout(self) -> Layout:
        layout = layout_for(self.game.position, self.seating(), self.fanned)
        conceal(layout, self.concealed)
        if isinstance(self.game.start, Described) and not self.game.steps and not self.record.hands:
            layout.news = []  # the cards that moved by themselves did so long ago
        # The table never shrinks, or the page would jump under the pointer.
        layout.height = self._height = max(self._height, height_used(layout))
        if self.verdict or isinstance(self.exercise, Question):
            layout.keys, layout.buttons, layout.cursor, layout.prompt = {}, {}, [], ""
            layout.arrangeable = False
            for spot in layout.spots:
                spot.moves, spot.tap, spot.refusal = {}, None, self._why_no_moves()
        if isinstance(self.exercise, PickCards) and not self.verdict:
            layout.cursor = list(pickable(layout, self.exercise.among))
        return layout

    def _why_no_moves(self) -> str:
        if self.verdict:
            return "This try is over. Start it again to move the cards."
        if isinstance(self.exercise, PickCards):
            return "That is not one of the cards to choose from."
        return "The cards stay where they are until you have answered."

    def _picked_cards(self) -> list[Card]:
        layout = self.layout()
        return [felt.spot_named(layout, name).cards[0] for name in self.picked]

    def ending(self, layout: Layout) -> list[Message]:
        return []

    def decorate(self, scene: Scene, layout: Layout) -> None:
        exercise, verdict = self.exercise, self.verdict
        scene.title, scene.subtitle = exercise.title + " ✓" * self.solved, exercise.task
        if self._follows_class and self.assignment and not self.solved and not verdict:
            scene.messages.append(Message("Your teacher set this exercise, so each try counts."))
        scene.look = look_of(self.visitor.settings)
        scene.data |= {"exercise": exercise.id, "kind": exercise.kind}
        scene.data["number"] = (
            None if self.assignment else exercise.number
        )  # it would let set work be looked up
        scene.data |= {"verdict": verdict and (RIGHT if verdict.right else WRONG), "solved": self.solved}
        scene.data |= {"watching": self.watching, "empty": not layout.spots}
        if "targets" in self.concealed:
            scene.table = felt.describe(layout, ())
        if verdict:
            self._show_verdict(scene, verdict)
        else:
            self._ask(scene)
            self._offer_help(scene, layout)
        if self.onward and self.solved:
            _add(scene, Button(self.onward[0], "onward", "O", primary=True))

    def scene(self) -> Scene:
        scene = super().scene()
        scene.moves = [button for button in scene.moves if button.action != "fan"]
        if isinstance(self.game.position, Rows):
            del scene.keys["F5"]
        scene.buttons = [button for button in scene.buttons if button.action != "help"]
        scene.buttons += [Button("Rules", "help", "F5")] * ("F5" in scene.keys)
        return scene

    def _ask(self, scene: Scene) -> None:
        exercise = self.exercise
        if isinstance(exercise, PickCards):
            scene.glow, picked = self.picked[:], labels(self._picked_cards())
            scene.prompt = f"Picked: {picked}" if picked else "Click a card to pick it, and again to let it go."
            scene.keys |= {"ArrowLeft": "cursor -1", "ArrowRight": "cursor 1"}
            scene.keys |= {"Enter": "choose", "Space": "choose"}
            _add(scene, Button("Check", "check", "C", primary=True))
        elif isinstance(exercise, GiveNumber):
            scene.html = render("number.html", "cardkit.lessons") + scene.html
        elif isinstance(exercise, Predict):
            for index, choice in enumerate(exercise.choices):
                _add(scene, Button(choice, f"predict {index}", str(index + 1)))
        elif self.game.turn:
            scene.auto = "reply", READ_MS if getattr(self.view(), "led", None) is None else STEP_MS // 2
        if isinstance(exercise, Reach):
            scene.keys |= {"U": "undo", "A": "again"}
            scene.buttons += [Button("Undo", "undo", "U", bool(self.moves))] * self.hints
            scene.buttons.append(Button("Start again", "again", "A", bool(self.moves)))

    def _offer_help(self, scene: Scene, layout: Layout) -> None:
        if not self.hints:
            return
        scene.keys["H"] = "hint"
        scene.buttons.insert(0, Button(HELP_LABELS[self.help_step], "hint", "H", self.help_step < ANSWER))
        if self.help_step:
            given = self.exercise.help(self.help_step, self.moves)
            scene.messages.append(Message(given.text, "coach"))
            scene.marks = dict.fromkeys(given.cards, "")
            scene.glow += felt.places_of(layout, given.move) if given.move else []

    def _show_verdict(self, scene: Scene, verdict: Verdict) -> None:
        scene.messages.insert(0, Message(verdict.text, "good" if verdict.right else "bad"))
        scene.marks = dict.fromkeys(verdict.cards, "")
        if self.watching:
            pace = max(FASTEST_MS, min(STEP_MS, LINE_MS // len(verdict.line)))
            scene.auto = "step", pace if self.shown else READ_MS
            scene.prompt = f"Watch: move {self.shown} of {len(verdict.line)}."
            _add(scene, Button("Skip to the end", "skip", "E"))
        elif verdict.line:
            _add(scene, Button("Watch again", "rewatch", "E"))
        if not verdict.right and isinstance(self.exercise, Reach) and len(self.moves) > 1 and self.hints:
            _add(scene, Button("Take that move back", "undo", "U"))
        _add(
            scene,
            Button("Do it again" if verdict.right else "Try again", "again", "A", primary=not verdict.right),
        )

    def attempt(self, move: str, place: int | None = None) -> None:
        if self.verdict or isinstance(self.exercise, Question):
            raise IllegalMove(self._why_no_moves())
        if isinstance(self.exercise, MakeMove):
            move = self.game.rules.spell(move)
            if move not in self.legal_moves() and self.game.position.why_not(move):
                self._answer("", tried=(move,))  # knowing the rule may be the very thing asked
                return
        super().attempt(move, place)

    def play(self, move: str, place: int | None = None) -> None:
        super().play(move, place)
        self.moves, self.help_step = (*self.moves, move), 0
        self._answer("")

    def _answer(self, text: str, tried: Moves = ()) -> None:
        self.verdict = self.exercise.judge(self.moves + tried, text)
        if self.verdict:
            self.solved |= self.verdict.right
            self.keep(RIGHT if self.verdict.right else WRONG, self.moves + tried, text)

    def keep(self, result: str, moves: Moves, text: str = "") -> None:
        exercise, visitor = self.exercise, self.visitor
        work = exercise.id, exercise.number, moves, text, self.most_help, result
        try:
            save_attempt(visitor.store, Attempt(visitor.player, *work, assignment=self.assignment))
        except StoreError as error:
            if self.assignment:
                raise
            self.say(f"This try was not saved. {error}", "bad")

    def run(self, method: Callable[[Action], None], action: Action) -> None:
        """Work that is graded shows nothing that could not be stored: no next card, verdict or hint."""
        moves, kept = self.moves, (self.verdict, self.solved, self.most_help)
        try:
            method(action)
        except StoreError as error:
            self._restart(moves)
            self.verdict, self.solved, self.most_help = kept
            raise StoreError(f"That could not be saved, so it was not done. {error}") from error

    def _require_open(self, kind: type[Exercise]) -> None:
        if self.verdict or not isinstance(self.exercise, kind):
            raise CardkitError("That cannot be done now.")

    def _note_help(self, step: int) -> None:
        if not self.hints:
            raise CardkitError("Hints and undo are off for this exercise.")
        if step > self.most_help:
            self.most_help = step
            self.keep(HELPED, self.moves)

    @positional
    def do_tap(self, action: Action) -> None:
        if not isinstance(self.exercise, PickCards) or action.argument not in self.layout().cursor:
            super().do_tap(action)
        elif action.argument in self.picked:
            self.picked.remove(action.argument)
        else:
            self.picked.append(action.argument)

    @positional
    def do_check(self, action: Action) -> None:
        self._require_open(PickCards)
        self._answer(" ".join(self._picked_cards()) or "none")

    @positional
    def do_number(self, action: Action) -> None:
        self._require_open(GiveNumber)
        self._answer(str(read_number("Your answer", action.fields.get("number", ""))))

    @positional
    def do_predict(self, action: Action) -> None:
        self._require_open(Predict)
        choices = dict(enumerate(self.exercise.choices)) if isinstance(self.exercise, Predict) else {}
        self._answer(choices.get(action.number(), ""))

    @positional
    def do_reply(self, action: Action) -> None:
        if self.game.turn and not self.verdict and (move := tips_move(self.game.position)):
            self._require_open(Reach)
            self.play(move)

    def do_hint(self, action: Action) -> None:
        self._require_open(Exercise)  # type: ignore[type-abstract]
        if self.game.turn and isinstance(self.exercise, Reach):
            raise CardkitError("Wait for the computer to play.")
        step = min(ANSWER, self.help_step + 1)
        self._note_help(step)
        self.help_step = step

    @positional
    def do_undo(self, action: Action) -> None:
        turns = [
            each.turn
            for each in self.exercise.replay(self.moves).positions[len(self.exercise.start.moves) : -1]
        ]
        if 0 not in turns:
            raise CardkitError("There is no move to undo.")
        self._note_help(1)
        self._restart(self.moves[: len(turns) - 1 - turns[::-1].index(0)])

    def do_again(self, action: Action) -> None:
        self._restart()

    @positional
    def do_step(self, action: Action) -> None:
        if self.verdict and self.watching:
            self.record.commit("play", move=self.verdict.line[self.shown])
            self.shown += 1

    def do_skip(self, action: Action) -> None:
        while self.watching:
            self.do_step(action)

    def do_rewatch(self, action: Action) -> None:
        self.record, self.shown = self._replayed(self.moves), 0

    def do_onward(self, action: Action) -> None:
        if self.onward and self.solved:
            self.onward[1]()


def _add(scene: Scene, button: Button) -> None:
    scene.moves.append(button)
    scene.keys[button.key] = button.action
