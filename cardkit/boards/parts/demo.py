"""The demo: the coach plays deal after deal, and says why."""

from collections.abc import Callable

from cardkit.boards.parts.coaching import MOVE, advice, show_hint
from cardkit.boards.parts.look import change
from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table, note_help
from cardkit.drawing.layout import Layout

SHORTEST, LONGEST = 1, 99
"""The pause, in tenths of a second."""
BETWEEN_GAMES_MS = 2000


class Demo(Part):
    def __init__(self, table: Table, deal_again: Callable[[], None]) -> None:
        super().__init__(table)
        self.deal_again = deal_again
        self.on = self.paused = False

    def decorate(self, scene: Scene, layout: Layout) -> None:
        table, pause = self.table, self.table.visitor.settings.pause
        scene.keys |= {"F1": "demo", "ArrowUp": "pause 1", "ArrowDown": "pause -1"}
        scene.buttons.append(Button("Take over" if self.on else "Demo", "demo", "F1", primary=self.on))
        scene.menu += [
            Button("Longer demo pause", "pause 1", "↑"),
            Button("Shorter demo pause", "pause -1", "↓"),
        ]
        if not self.on or table.replay_at is not None:
            return
        scene.figures["Demo pause"] = f"{pause / 10:.1f} s"
        scene.prompt = (
            "The demo is paused." if self.paused else "The coach is playing. Take over when you like."
        )
        scene.keys |= {"Space": "hold", "Enter": "step"}
        scene.moves = [
            Button("Resume" if self.paused else "Pause", "hold", "Space"),
            Button("Step", "step", "Enter"),
            Button("Slower", "pause 5", enabled=pause < LONGEST),
            Button("Faster", "pause -5", enabled=pause > SHORTEST),
        ]
        wait = None
        if table.passing:
            scene.auto = None  # the demo sets the pace, and may be paused
        if table.finished:
            wait = BETWEEN_GAMES_MS + 100 * pause
        elif table.legal_moves() and (hint := advice(table)):
            note_help(table)  # the player may take over and play it
            show_hint(table, scene, layout, hint, MOVE)
            wait = 100 * pause
        elif table.legal_moves():
            scene.messages.append(table.thinker.waiting("hint"))
        if wait and not self.paused:
            scene.auto = "step", wait

    def holds_back(self, move: str, place: int | None) -> bool:
        self.on = False  # making a move takes over
        return False

    def do_demo(self, action: Action) -> None:
        table = self.table
        self.on, self.paused, table.dialog, table.replay_at = not self.on, False, None, None
        if self.on and table.finished:
            self.deal_again()

    def do_hold(self, action: Action) -> None:
        self.paused = not self.paused

    @positional
    def do_step(self, action: Action) -> None:
        table = self.table
        if not self.on:
            return
        if table.finished:
            self.deal_again()
        elif table.legal_moves() and (hint := advice(table)):
            if not table.record.demo:
                table.record.commit("demo")
            if hint.move:
                table.play(hint.move)
            else:
                table.record.commit("resign")

    def do_pause(self, action: Action) -> None:
        pause = max(SHORTEST, min(LONGEST, self.table.visitor.settings.pause + action.number()))
        if not self.on:
            self.table.say(f"The demo pauses for {pause / 10:.1f} s before each move.")
        change(self.table.visitor, pause=pause)
