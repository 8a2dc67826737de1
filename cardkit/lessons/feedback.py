"""What an exercise's board says: help before the answer, and the explanation after it."""

from cardkit.boards.parts.opponent import READ_MS
from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Table
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError
from cardkit.lessons.answer_forms import ExercisePart, TrySoFar
from cardkit.lessons.exercise import ANSWER, CARDS, NUDGE, Verdict
from cardkit.lessons.move_exercises import Reach
from cardkit.lessons.own_deals import results_panel
from cardkit.lessons.questions import Choose, GiveNumber, GiveQuantity

STEP_MS, FASTEST_MS, LINE_MS = 900, 250, 12_000
"""An explanation's usual pace, its fastest, and how long a whole one should take."""
HELP_LABELS = {NUDGE: "Hint", CARDS: "Which cards?", ANSWER: "Show the answer"}


class Hints(ExercisePart):
    step = 0
    """The help that is showing."""

    def _next_step(self) -> int:
        exercise = self.so_far.exercise
        no_cards = isinstance(exercise, GiveNumber | GiveQuantity | Choose) and not exercise.look
        return ANSWER if self.step and no_cards else min(ANSWER, self.step + 1)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        so_far = self.so_far
        if not so_far.hints:
            return
        scene.keys["H"] = "hint"
        scene.buttons.insert(0, Button(HELP_LABELS[self._next_step()], "hint", "H", self.step < ANSWER))
        if self.step:
            given = so_far.exercise.help(self.step, so_far.moves)
            scene.messages.append(self.message(given.text, "coach"))
            scene.marks = dict.fromkeys(given.cards, "")
            scene.glow += [spot.id for spot in layout.places_of(given.move)] if given.move else []

    def do_hint(self, action: Action) -> None:
        if self.table.game.turn and isinstance(self.so_far.exercise, Reach):
            raise CardkitError("Wait for the computer to play.")
        step = self._next_step()
        self.so_far.note_help(step)
        self.step = step


class Explanation(ExercisePart):
    """A verdict, with its line played out on the felt."""

    def __init__(self, table: Table, so_far: TrySoFar, verdict: Verdict) -> None:
        super().__init__(table, so_far)
        self.verdict = verdict
        self.shown = 0

    @property
    def watching(self) -> bool:
        return self.shown < len(self.verdict.line)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        so_far, verdict = self.so_far, self.verdict
        scene.messages.insert(0, self.message(verdict.text, "good" if verdict.right else "bad"))
        scene.marks = dict.fromkeys(verdict.cards, "")
        scene.html = results_panel(so_far.exercise) + scene.html  # the verdict speaks of them
        scene.data["watching"] = self.watching
        if self.watching:
            pace = max(FASTEST_MS, min(STEP_MS, LINE_MS // len(verdict.line)))
            scene.auto = "step", pace if self.shown else READ_MS
            scene.prompt = f"Watch: move {self.shown} of {len(verdict.line)}."
            scene.offer(Button("Skip to the end", "skip", "E"))
        elif verdict.line:
            scene.offer(Button("Watch again", "rewatch", "E"))
        if not verdict.right and isinstance(so_far.exercise, Reach) and len(so_far.moves) > 1 and so_far.hints:
            scene.offer(Button("Take that move back", "undo", "U"))
        again = "Do it again" if verdict.right else "Try again"
        scene.offer(Button(again, "again", "A", primary=not verdict.right))

    @positional
    def do_step(self, action: Action) -> None:
        if self.watching:
            self.table.record.commit("play", move=self.verdict.line[self.shown])
            self.shown += 1

    def do_skip(self, action: Action) -> None:
        while self.watching:
            self.do_step(action)

    def do_rewatch(self, action: Action) -> None:
        self.so_far.lay_out()
        self.shown = 0
