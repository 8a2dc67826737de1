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
from cardkit.boards.parts.replay import Replay
from cardkit.boards.parts.undo import Undo
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Table
from cardkit.coach.players import player_named
from cardkit.drawing.layout import Layout
from cardkit.game import Game
from cardkit.store.record import Record


class FreePlay(Table):
    def __init__(
        self,
        record: Record,
        seat: int = 0,
        keep: Callable[[Game], Record] = Record,
        leave: Callable[[], None] | None = None,
    ) -> None:
        """`keep` makes the record for each later game."""
        super().__init__(record, seat)
        self.keep = keep
        self._next_opponent: str | None = None
        """One chosen after the game ended."""
        self.dealing = Dealing(self, self.start)
        self.parts = [
            self.dealing,
            Undo(self),
            Finish(self),
            Coaching(self),
            Demo(self, self.dealing.deal_again),
        ]
        self.parts += [Hand(self), Opponent(self), Look(self), Replay(self), Leaving(self, leave)]
        self._watch()

    def _watch(self) -> None:
        self.game.watchers.append(self._moved)

    def _moved(self) -> None:
        """The game may also be played from a notebook cell."""
        self.notes = []
        self.refresh()

    def start(self, game: Game) -> None:
        earlier, opponent, record = self.record, self.opponent, self.keep(game)
        self.close()
        self.record, self.dialog, self.replay_at, self._next_opponent = record, None, None, None
        self.seat = min(self.seat, game.rules.seats - 1)
        self._watch()
        if game.name == earlier.game.name and earlier.hands:
            self.choose_opponent(opponent)
            if order := earlier.hands[self.seat].suit_order:
                record.commit("sort", seat=self.seat, order=order)

    @property
    def opponent(self) -> str:
        """Who the next game will be against."""
        return self._next_opponent or self.record.opponent

    def choose_opponent(self, name: str) -> None:
        player_named(self.game.name, name)
        name, self._next_opponent = name.strip().lower(), None
        if self.finished:
            self._next_opponent = name
            self.say(f"Your next opponent is {STRENGTHS.get(name, name)}.")
        elif name != self.record.opponent:
            self.record.commit("opponent", name=name)
            if self.game.steps:
                self.record.commit("help")  # the result no longer belongs to one opponent

    def close(self) -> None:
        super().close()
        if self._moved in self.game.watchers:
            self.game.watchers.remove(self._moved)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if self.record.unsaved:
            scene.messages.append(
                Message(f"Not saving: play goes on, but a reload will lose it. {self.record.unsaved}", "bad")
            )
        if self.record.hands:
            current = self.record.opponent
            scene.subtitle = " · ".join(
                filter(None, [scene.subtitle, f"{STRENGTHS.get(current, current)} opponent"])
            )
            scene.menu += [
                Button(f"{label} opponent", f"strength {name}")
                for name, label in STRENGTHS.items()
                if name != (self.opponent if self.finished else current)
            ]

    @positional
    def do_strength(self, action: Action) -> None:
        self.choose_opponent(action.argument)
        self.thinker.forget("opponent")
        self.dialog = None
