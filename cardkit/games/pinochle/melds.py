"""Pinochle's melds, and finding them in a hand."""

from dataclasses import dataclass
from functools import cache

from cardkit.cards import SUITS, Card, Cards, read_cards


@dataclass(frozen=True)
class Meld:
    name: str
    kind: str
    """Each physical card serves once in each kind."""
    cards: Cards
    points: int


Served = tuple[tuple[Card, str], ...]
"""A (card, kind) entry for each time that a card still in the hand has served in a meld.

The twin that has served more always serves first and leaves first, so it has served in every kind that
the other has. Counting entries is therefore enough, and twins need no identity.
"""


@cache
def dix(trump: str) -> Meld:
    return Meld("nine of trump", "dix", read_cards(f"9{trump}"), 10)


@cache
def all_melds(trump: str) -> tuple[Meld, ...]:
    """Every meld, in the order of announcing. A run and a double pinochle add to the melds inside them."""
    fours = {
        "J": ("forty jacks", 40),
        "Q": ("sixty queens", 60),
        "K": ("eighty kings", 80),
        "A": ("hundred aces", 100),
    }
    return (
        dix(trump),
        *(Meld("marriage", "marriage", read_cards(f"K{suit} Q{suit}"), 20) for suit in SUITS if suit != trump),
        Meld("trump marriage", "marriage", read_cards(f"K{trump} Q{trump}"), 40),
        Meld("run", "run", read_cards(rank + trump for rank in "ATKQJ"), 150),
        *(
            Meld(name, "four of a rank", read_cards(rank + suit for suit in SUITS), points)
            for rank, (name, points) in fours.items()
        ),
        Meld("pinochle", "pinochle", read_cards("QS JD"), 40),
        Meld("double pinochle", "double pinochle", read_cards("QS JD QS JD"), 320),
    )


def lacking(meld: Meld, hand: Cards, served: Served = ()) -> list[Card]:
    """The cards that a hand still needs to score this meld (again)."""
    spare = [card for card in hand if card in meld.cards]
    for card, kind in served:
        if kind == meld.kind and card in spare:
            spare.remove(card)
    missing = []
    for card in meld.cards:
        if card in spare:
            spare.remove(card)
        else:
            missing.append(card)
    return missing


@cache
def _melds_using(card: Card | None, trump: str) -> list[tuple[frozenset[Card], Meld]]:
    return [(frozenset(meld.cards), meld) for meld in all_melds(trump) if card is None or card in meld.cards]


def find_melds(
    hand: Cards, trump: str, served: Served = (), using: Card | None = None
) -> tuple[list[Meld], Served]:
    """The melds that a hand scores now, and what has then served. `using` narrows the search to a new card."""
    found = []
    held = set(hand)
    for cards, meld in _melds_using(using, trump):
        while cards <= held and not lacking(meld, hand, served):
            found.append(meld)
            served += tuple((card, meld.kind) for card in meld.cards)
    return found, served


def served_after_playing(card: Card, served: Served) -> Served:
    """The twin that has served in more melds is the one that leaves."""
    for entry in served:
        if entry[0] == card:
            return tuple(each for at, each in enumerate(served) if each[0] != card or each in served[:at])
    return served
