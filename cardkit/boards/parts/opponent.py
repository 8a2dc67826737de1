"""The computer at the other seat. It is given that seat's view and nothing else."""

from collections.abc import Callable

from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.coach.players import choose_move
from cardkit.drawing.layout import Layout

STRENGTHS = {"greedy": "Easy", "tips": "Medium", "coach": "Hard"}
REPLY_MS = 450
READ_MS = 1500
"""How long a finished trick, or each announcement, stays before the computer leads."""


class Opponent(Part):
    def __init__(self, table: Table, active: Callable[[], bool] | None = None) -> None:
        super().__init__(table)
        self.active = active or (lambda: table.game.rules.seats > 1)

    def _to_play(self) -> bool:
        table = self.table
        return self.active() and bool(table.moves_for(1 - table.seat)) and not table.moves_for(table.seat)

    def _move(self) -> str | None:
        table, game = self.table, self.table.game
        question = game.rules.name, table.record.opponent, game.view(1 - table.seat), game.legal_moves()
        return table.thinker.ask("opponent", table.position_key, choose_move, *question)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if not self._to_play():
            return
        if self._move():
            leading = not self.table.game.position.mid_trick
            scene.auto = "opponent", READ_MS * min(max(len(layout.news), 1), 2) if leading else REPLY_MS
        else:
            scene.messages.append(self.table.thinker.waiting("opponent", "The computer is thinking…"))

    @positional
    def do_opponent(self, action: Action) -> None:
        if self._to_play() and (move := self._move()):
            self.table.record.commit("play", move=move)
