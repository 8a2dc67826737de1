"""A table for one person, with every aid on offer."""

from collections.abc import Callable

from cardkit.boards.parts.coaching import Coaching
from cardkit.boards.parts.dealing import Dealing
from cardkit.boards.parts.demo import Demo
from cardkit.boards.parts.finish import Finish
from cardkit.boards.parts.hand import Hand
from cardkit.boards.parts.leaving import Leaving
from cardkit.boards.parts.look import Look
from cardkit.boards.parts.opponent import STRENGTHS, Opponent
from cardkit.boards.parts.pencil import Pencil
from cardkit.boards.parts.planning import Planning
from cardkit.boards.parts.replay import Replay
from cardkit.boards.parts.undo import Undo
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.coach.players import player_named
from cardkit.drawing.layout import Layout
from cardkit.game import Game
from cardkit.store.record import Record


class FreePlay(Part):
    """Sets up its own `table`, and carries the player from each game to the next."""

    def __init__(
        self,
        record: Record,
        seat: int = 0,
        keep: Callable[[Game], Record] = Record,
        leave: Callable[[], None] | None = None,
    ) -> None:
        """`keep` makes the record for each later game."""
        super().__init__(table := Table(record, seat))
        self.keep = keep
        self._next_opponent: str | None = None
        """One chosen after the game ended."""
        self.dealing = Dealing(table, self.start)
        table.parts = [self, self.dealing, Undo(table), Finish(table)]
        table.parts += [planning := Planning(table), Pencil(table, planning.play_out)]
        table.parts += [Coaching(table), Demo(table, self.dealing.deal_again), Hand(table), Opponent(table)]
        table.parts += [Look(table), Replay(table), Leaving(table, leave)]
        self._watch()

    def _watch(self) -> None:
        self.table.game.watchers.append(self._moved)

    def _moved(self) -> None:
        """The game may also be played from a notebook cell."""
        self.table.notes = []
        self.table.refresh()

    def start(self, game: Game) -> None:
        table = self.table
        earlier, opponent, record = table.record, self.opponent, self.keep(game)
        table.close()
        table.record, table.dialog, table.replay_at, self._next_opponent = record, None, None, None
        table.seat = min(table.seat, game.rules.seats - 1)
        self._watch()
        if game.rules.name == earlier.game.rules.name and earlier.hands:
            self.choose_opponent(opponent)
            if order := earlier.hands[self.table.seat].suit_order:
                record.commit("sort", seat=self.table.seat, order=order)

    @property
    def opponent(self) -> str:
        """Who the next game will be against."""
        return self._next_opponent or self.table.record.opponent

    def choose_opponent(self, name: str) -> None:
        player_named(self.table.game.rules.name, name)
        name, self._next_opponent = name.strip().lower(), None
        if self.table.finished:
            self._next_opponent = name
            self.table.say(f"Your next opponent is {STRENGTHS.get(name, name)}.")
        elif name != self.table.record.opponent:
            self.table.record.commit("opponent", name=name)
            if self.table.game.steps:
                self.table.record.commit("help")  # the result no longer belongs to one opponent

    def close(self) -> None:
        if self._moved in self.table.game.watchers:
            self.table.game.watchers.remove(self._moved)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if self.table.record.unsaved:
            scene.messages.append(
                Message(
                    f"Not saving: play goes on, but a reload will lose it. {self.table.record.unsaved}", "bad"
                )
            )
        if self.table.record.hands:
            current = self.table.record.opponent
            scene.subtitle = " · ".join(
                filter(None, [scene.subtitle, f"{STRENGTHS.get(current, current)} opponent"])
            )
            scene.menu += [
                Button(f"{label} opponent", f"strength {name}")
                for name, label in STRENGTHS.items()
                if name != (self.opponent if self.table.finished else current)
            ]

    @positional
    def do_strength(self, action: Action) -> None:
        self.choose_opponent(action.argument)
        self.table.thinker.forget("opponent")
        self.table.dialog = None
