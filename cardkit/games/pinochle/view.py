"""What one seat at a Pinochle table knows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cardkit.cards import Card, Cards
from cardkit.games.pinochle.melds import Meld, Served
from cardkit.games.pinochle.tricks import PACK, Trick, playable
from cardkit.rules.position import Position
from cardkit.shuffle import Generator

TRICKS = 24
LAST_DRAW = 14
"""The trick whose loser draws the turned-up card."""


class Melded(NamedTuple):
    seat: int
    meld: Meld
    trick: int
    """How many tricks had been played."""
    took: Card | None = None
    """The turned-up card, where a nine of trump was swapped for it."""


@dataclass(frozen=True)
class PinochleView:
    """Each pair of figures is (seat 0, seat 1)."""

    seat: int
    hand: Cards
    served: Served
    other_count: int
    other_known: Cards
    """Cards that the other player has shown or taken face up, and not played since."""
    other_served: Served
    trump: str
    turned: Card | None
    draw_count: int
    """Face-down cards left to draw. The turned-up card is not counted."""
    led: Card | None
    turn: int
    tricks: tuple[Trick, ...]
    melds: tuple[Melded, ...]
    meld_points: tuple[int, int]
    trick_points: tuple[int, int]
    grand_totals: tuple[int, int]
    hand_number: int
    hands: int
    filled_in: Callable[["PinochleView", Cards], Position] = field(repr=False, compare=False)
    """Makes a position of a view and its unseen cards."""

    @property
    def hand_over(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def hand_points(self) -> tuple[int, int]:
        """Each seat's melds and tricks in this hand."""
        return self.meld_points[0] + self.trick_points[0], self.meld_points[1] + self.trick_points[1]

    @cached_property
    def unseen(self) -> Cards:
        """The cards in the draw pile and the unknown part of the other hand, in pack order."""
        seen = [*self.hand, *self.other_known, self.turned, self.led]
        seen += [card for trick in self.tricks for card in (trick.led, trick.reply)]
        return tuple((Counter(PACK) - Counter(filter(None, seen))).elements())

    @property
    def moment(self) -> str:
        return f"hand {self.hand_number}, trick {len(self.tricks) + 1}"

    def guess(self, generator: Generator) -> Position:
        """A last hand that this view could be of."""
        return self.filled_in(self, generator.shuffled(self.unseen))

    def moves(self) -> list[str]:
        """This seat's legal moves."""
        if self.hand_over:
            return ["N"] if self.hand_number < self.hands else []
        return list(playable(self.hand, self.led)) if self.turn == self.seat else []
