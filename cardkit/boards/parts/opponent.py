"""The computer at the other seat. It is given that seat's view and nothing else."""

from collections.abc import Callable, Sequence

from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.coach.players import choose_move
from cardkit.drawing.layout import Layout
from cardkit.rules.position import Position

STRENGTHS = {"greedy": "Easy", "tips": "Medium", "coach": "Hard"}
REPLY_MS = 450
READ_MS = 1500
"""How long a finished trick, or each announcement, stays before the computer leads."""
TURN_MS = 800
"""For each move of a turn that the computer may let go by. It counts toward the reading."""


def pause(positions: Sequence[Position], news: int = 1) -> int:
    """Milliseconds before the computer moves in the last of these positions."""
    if positions[-1].pass_move:
        return TURN_MS
    if positions[-1].mid_trick:
        return REPLY_MS
    return READ_MS * min(max(news, 1), 2) - TURN_MS * any(each.pass_move for each in positions[-2:])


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
        table, ready = self.table, self._move() is not None
        waiting = None if ready else table.thinker.waiting("opponent", "The computer is thinking…")
        # To be seen thinking, in a turn that can be let go by, would show that it has a choice.
        if waiting is None or (table.game.position.pass_move and waiting.tone == "busy"):
            scene.auto = "opponent", pause(table.game.positions, len(layout.news))
        else:
            scene.messages.append(waiting)

    @positional
    def do_opponent(self, action: Action) -> None:
        if self._to_play() and (move := self._move()):
            self.table.record.commit("play", move=move)
