"""Watching a player's game on a board, move by move."""

from typing import Any

from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.boards.widget import Board
from cardkit.coach.batches import time_each_move
from cardkit.coach.players import PlayerError, play_out
from cardkit.coach.strategy import Player
from cardkit.drawing.layout import Layout
from cardkit.game import GIVE_UP, Game, new_game
from cardkit.store.record import Record

PAUSE_MS = 500
MOVE_SECONDS = 10


class Watching(Part):
    """The game is played out first, so the board can go to any move, and runs none of the player's code."""

    def __init__(self, game: Game, player: Player | str) -> None:
        self.fault = ""
        try:
            if isinstance(player, str):
                play_out(game, player)
            else:
                time_each_move(lambda: play_out(game, player), lambda: game, MOVE_SECONDS)
        except PlayerError as error:
            self.fault = str(error)
        super().__init__(Table(Record(game)))
        self.table.parts, self.table.locked = [self], "The player makes the moves here. Press Play or Forward."
        self.length, self.running = len(game.steps), False
        self._go_to(0)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        ahead = self.table.game.undone
        if ahead and ahead[-1] == GIVE_UP:
            scene.prompt = "The player gives up here."
        elif ahead:
            scene.prompt = f"Offered {' '.join(self.table.game.legal_moves())}, the player chooses {ahead[-1]}."
        else:
            scene.prompt = ""
            scene.messages += [Message(self.fault, "bad")] if self.fault else []
        running = self.running and bool(ahead)
        scene.keys = {"Space": "run"}
        scene.show_steps(self.table.step, self.length)
        scene.moves.insert(0, Button("Pause" if running else "Play", "run", "Space", bool(ahead), primary=True))
        scene.auto = ("tick", PAUSE_MS) if running else None

    def _go_to(self, step: int) -> None:
        self.table.record.commit("go_to", step=max(0, min(step, self.length)))

    def do_run(self, action: Action) -> None:
        self.running = not self.running

    @positional
    def do_tick(self, action: Action) -> None:
        if self.running:
            self._go_to(self.table.step + 1)

    def do_seek(self, action: Action) -> None:
        self.running = False
        self._go_to(action.number())


def watch(game: str, player: Player | str, deal: int = 1, **options: Any) -> Board:
    """A board on which a player, named or a function, plays one deal. The options are those of `new_game`."""
    table = Watching(new_game(game, deal=deal, **options), player).table
    return Board(table, "board that shows a player's game", table.game.picture("Run this cell to watch"))
