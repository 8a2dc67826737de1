"""What one seat at a classic Pinochle table knows."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cardkit.cards import Card, Cards
from cardkit.games.classic_pinochle.melds import (
    NINE,
    Declaration,
    Spread,
    can_show_nine,
    concealed,
    declarations,
)
from cardkit.games.classic_pinochle.tricks import COUNTINGS, LAST_DRAW, Trick, playable
from cardkit.games.pinochle.tricks import PACK
from cardkit.games.pinochle.view import TRICKS, Melded
from cardkit.rules.position import Position
from cardkit.shuffle import Generator

TARGET_RISE = 250


class Terms(NamedTuple):
    """What the players agreed before they sat down."""

    hands: int | None
    target: int
    double_pinochle: int
    counting: str

    @property
    def points(self) -> Mapping[Card, int]:
        """What each card counts in a trick."""
        return COUNTINGS[self.counting]

    def target_at(self, totals: tuple[int, int]) -> int:
        """It rises until at most one player has reached it."""
        return self.target + TARGET_RISE * max(0, (min(totals) - self.target) // TARGET_RISE + 1)

    def decided(self, hands_played: int, totals: tuple[int, int]) -> bool:
        return hands_played == self.hands if self.hands else max(totals) >= self.target_at(totals)


def declaring_moves(hand: Cards, spread: Spread, trump: str, terms: Terms, has_melded: bool) -> list[str]:
    melds = () if has_melded else declarations(hand, spread, trump, terms.double_pinochle)
    return [*melds, *[NINE] * can_show_nine(hand, spread, trump), "N"]


@dataclass(frozen=True)
class ClassicView:
    """Each pair is (seat 0, seat 1)."""

    seat: int
    hand: Cards
    """Every card that this seat can play, those face up on the table included."""
    spreads: tuple[Spread, Spread]
    known: tuple[Cards, Cards]
    """The concealed cards that both players know of: taken face up, or picked up from the table."""
    other_count: int
    """The other player's cards, those face up included."""
    trump: str
    turned: Card | None
    draw_count: int
    """Face-down cards left to draw. The turned-up card is not counted."""
    led: Card | None
    led_from_table: bool
    turn: int
    declaring: bool
    """Whether the last trick's winner has yet to draw, and so may declare."""
    has_melded: bool
    """Whether that player has made this turn's one meld."""
    tricks: tuple[Trick, ...]
    melds: tuple[Melded, ...]
    last_draws: Cards
    """The cards drawn after trick 12, the winner's first."""
    meld_points: tuple[int, int]
    trick_points: tuple[int, int]
    earlier_points: tuple[int, int]
    hand_number: int
    terms: Terms
    filled_in: Callable[["ClassicView", Cards], Position] = field(repr=False, compare=False)
    """Makes a position of a view and its unseen cards."""

    @property
    def spread(self) -> Spread:
        return self.spreads[self.seat]

    @property
    def concealed(self) -> Cards:
        """This seat's cards that are not face up."""
        return concealed(self.hand, self.spread)

    @property
    def other_known(self) -> Cards:
        """The other player's cards that this seat knows of, face up or not."""
        other = 1 - self.seat
        return (*(laid.card for laid in self.spreads[other]), *self.known[other])

    @property
    def strict(self) -> bool:
        """Whether the draw pile is gone, so that suit must be followed."""
        return len(self.tricks) >= LAST_DRAW and not self.declaring

    @property
    def hand_over(self) -> bool:
        return len(self.tricks) == TRICKS

    @property
    def hand_points(self) -> tuple[int, int]:
        """Each seat's melds and tricks in this hand."""
        return self.meld_points[0] + self.trick_points[0], self.meld_points[1] + self.trick_points[1]

    @property
    def totals(self) -> tuple[int, int]:
        return self.earlier_points[0] + self.hand_points[0], self.earlier_points[1] + self.hand_points[1]

    @property
    def match_over(self) -> bool:
        return self.hand_over and self.terms.decided(self.hand_number, self.totals)

    @property
    def target(self) -> int | None:
        """As it stood when a hand last ended. None in a match of so many hands."""
        totals = self.totals if self.hand_over else self.earlier_points
        return None if self.terms.hands else self.terms.target_at(totals)

    @cached_property
    def declarations(self) -> dict[str, Declaration]:
        """The melds that this seat could make on winning a trick, by move."""
        return declarations(self.hand, self.spread, self.trump, self.terms.double_pinochle)

    @cached_property
    def unseen(self) -> Cards:
        """The cards in the draw pile and the unknown part of the other hand, in pack order."""
        seen = [*self.hand, *self.other_known, self.turned, self.led]
        seen += [card for trick in self.tricks for card in (trick.led, trick.reply)]
        return tuple((Counter(PACK) - Counter(filter(None, seen))).elements())

    @property
    def moment(self) -> str:
        trick = f"after trick {len(self.tricks)}" if self.declaring else f"trick {len(self.tricks) + 1}"
        return f"hand {self.hand_number}, {trick}"

    def guess(self, generator: Generator) -> Position:
        """A match of one hand that this view could be of."""
        return self.filled_in(self, generator.shuffled(self.unseen))

    def moves(self) -> list[str]:
        """This seat's legal moves."""
        if self.hand_over:
            return [] if self.match_over else ["N"]
        if self.turn != self.seat:
            return []
        if self.declaring:
            return declaring_moves(self.hand, self.spread, self.trump, self.terms, self.has_melded)
        return list(playable(self.hand, self.led, self.trump, self.strict))
