"""The waste and the stock as one row of cards, read from left to right with a finger.

Playing the hand card comes to the same as putting it on the waste and playing it from there. So there is only
one kind of choice: which foundation, if any, takes the card under the finger.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cardkit.cards import Card, Cards
from cardkit.games.betsy_ross.rules import STEPS, BetsyRoss
from cardkit.games.betsy_ross.tips import queue_of, still_needs

LEAVE = 0
"""In place of a foundation's number: the card stays in the row."""


class Row(NamedTuple):
    cards: Cards
    at: int
    needs: tuple[tuple[int, ...], ...]
    """For each foundation, the ranks that it has yet to take."""
    redeals: int | None

    @classmethod
    def of(cls, view: BetsyRoss) -> "Row":
        needs = tuple(still_needs(view, step) for step in STEPS)
        return cls(queue_of(view), max(len(view.waste) - 1, 0), needs, view.redeals_left)

    @property
    def card(self) -> Card:
        return self.cards[self.at]

    @property
    def takers(self) -> list[int]:
        """The foundations that the card fits now."""
        return [step for step, ranks in enumerate(self.needs, 1) if ranks and ranks[0] == self.card.rank]

    @property
    def wanters(self) -> list[int]:
        """The foundations that need the card's rank, now or later."""
        return [step for step, ranks in enumerate(self.needs, 1) if self.card.rank in ranks]

    @property
    def worth_planning(self) -> bool:
        """Whether every card is known, and the passes can run out."""
        return self.redeals is not None and bool(self.cards[-1].rank)

    def after(self, step: int) -> "Row":
        """Leaving a card moves the finger on. Playing it moves the finger back, to the new top of the waste."""
        cards, at, needs, redeals = self
        if step == LEAVE:
            return Row(cards, at + 1, needs, redeals)
        needs = (*needs[: step - 1], needs[step - 1][1:], *needs[step:])
        return Row(cards[:at] + cards[at + 1 :], max(at - 1, 0), needs, redeals)

    def next_choice(self) -> "Row | None":
        """With the finger on the next card that fits, in this pass or the next."""
        cards, start, needs, redeals = self
        fitting = [ranks[0] for ranks in needs if ranks]
        for at in range(start, len(cards)):
            if cards[at].rank in fitting:
                return Row(cards, at, needs, redeals)
        return Row(cards, 0, needs, redeals and redeals - 1).next_choice() if start and redeals != 0 else None

    def count_ahead(self, step: int) -> int:
        """How many cards a foundation would take if it played alone, always taking the next copy."""
        ranks, at, redeals = bytearray([card.rank for card in self.cards]), self.at, self.redeals
        for count, rank in enumerate(self.needs[step - 1]):
            place = ranks.find(rank, at)
            if place < 0 and redeals != 0:
                place, redeals = ranks.find(rank), redeals and redeals - 1
            if place < 0:
                return count
            del ranks[place]
            at = max(place - 1, 0)
        return len(self.needs[step - 1])


def shown(view: BetsyRoss) -> tuple[Row | None, Row | None]:
    """The row with the finger on the top of the waste, and on the hand card. None for a card that fits nowhere."""
    row = Row.of(view)
    hand = row._replace(at=len(view.waste))
    return row if view.waste and row.takers else None, hand if view.stock and hand.takers else None


def choices(view: BetsyRoss, move: str) -> Iterator[tuple[Row, int]]:
    """What a move decides. N leaves both cards, since playing the hand card from the waste gains nothing."""
    waste, hand = shown(view)
    for row in (waste, hand) if move in ("N", "R") else (waste if move[0] == "W" else hand,):
        if row:
            yield row, LEAVE if move in ("N", "R") else int(move[-1])
