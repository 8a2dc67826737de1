"""The order in which each player holds their cards. It is no part of the rules, but the other can see it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cardkit.cards import SUITS, Card, Cards, plain
from cardkit.errors import BadOption, quoted


def read_suit_order(text: str) -> str:
    """Read an order such as "cshd". An empty answer gives "", which stops sorting."""
    order = re.sub(r"[\s,]", "", plain(text))
    faults = [f"{quoted(letter.lower())} is not a suit" for letter in order if letter not in SUITS][:1]
    faults += [f"{suit.lower()} is there twice" for suit in SUITS if order.count(suit) > 1]
    faults += [f"{suit.lower()} is missing" for suit in SUITS if suit not in order]
    if order and faults:
        raise BadOption(f"Type each of c, d, h and s once, such as cshd. Here {', and '.join(faults)}.")
    return order


@dataclass
class HeldCards:
    strength: Callable[[Card], int]
    cards: list[Card] = field(default_factory=list)
    suit_order: str = ""
    played_from: int | None = None
    drawn_to: int | None = None
    changes: int = 0
    """How often the player has rearranged it."""

    def play(self, card: str, place: int | None, from_table: bool = False) -> None:
        """`place` says which twin it was. A twin that lies on the table goes before one in the hand."""
        places = [at for at, held in enumerate(self.cards) if held == card]
        if from_table:
            self.played_from = self.drawn_to = None
        elif places:
            self.played_from = place if place in places else places[0]
            self.drawn_to = None
            del self.cards[self.played_from]

    def follow(self, hand: Cards) -> None:
        """Match the game's hand: keep the order of the cards still held, and add the new ones."""
        new, kept = list(hand), []
        for card in self.cards:
            if card in new:
                new.remove(card)
                kept.append(card)
        if len(kept) < len(self.cards):
            self.drawn_to = None
        self.cards = kept + new
        if new:
            self._sort()
            self.drawn_to = self.cards.index(new[-1]) if self.suit_order else len(self.cards) - 1
        if len(new) > 2 or (not kept and self.played_from is None):  # dealt, not drawn
            self.played_from = self.drawn_to = None

    def move(self, source: int, target: int) -> None:
        if not (0 <= source < len(self.cards) and 0 <= target < len(self.cards)):
            raise BadOption("There is no such place in your hand.")
        self.cards.insert(target, self.cards.pop(source))
        self._rearranged()

    def keep_sorted(self, suit_order: str) -> None:
        self.suit_order = suit_order
        self._sort()
        self._rearranged()

    def _rearranged(self) -> None:
        self.changes += 1
        self.drawn_to = None

    def _sort(self) -> None:
        if self.suit_order:
            self.cards.sort(key=lambda card: (self.suit_order.index(card.suit), -self.strength(card)))
