"""The classic melds, and which cards serve in one."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cardkit.cards import SUITS, Card, Cards, labels, read_cards
from cardkit.games.pinochle.melds import Meld, dix

NINE = "M9"
SEQUENCES, GROUPS, PINOCHLES = "sequences", "groups", "pinochles"
"""The classes, which are a `Meld`'s `kind`."""
SINGLE_PINOCHLE, SMALL_DOUBLE = 40, 80
FOURS = {
    "J": ("forty jacks", 40),
    "Q": ("sixty queens", 60),
    "K": ("eighty kings", 80),
    "A": ("hundred aces", 100),
}


class Laid(NamedTuple):
    """A card that lies face up in front of its owner."""

    card: Card
    served: tuple[Meld, ...]
    """The best meld that it has served in, for each class."""

    def best(self, kind: str) -> Meld | None:
        return next((meld for meld in self.served if meld.kind == kind), None)

    def can_serve(self, meld: Meld) -> bool:
        return (best := self.best(meld.kind)) is None or best.points < meld.points

    def serving(self, meld: Meld) -> "Laid":
        return Laid(self.card, (*(each for each in self.served if each.kind != meld.kind), meld))


Spread = tuple[Laid, ...]
"""One player's face-up cards, in the order in which they were laid down."""


class Declaration(NamedTuple):
    meld: Meld
    """With the points that it pays now."""
    new: Cards
    """The cards that it takes from the hand."""
    spread: Spread
    """The face-up cards afterwards."""


@cache
def all_melds(trump: str, double_pinochle: int = 300) -> Mapping[str, Meld]:
    """Each meld by its move. The nine is not one of them."""
    melds = {f"M{suit}": Meld("marriage", SEQUENCES, read_cards(f"K{suit} Q{suit}"), 20) for suit in SUITS}
    melds[f"M{trump}"] = replace(melds[f"M{trump}"], name="trump marriage", points=40)
    melds["MR"] = Meld("run", SEQUENCES, read_cards(rank + trump for rank in "ATKQJ"), 150)
    for rank, (name, points) in FOURS.items():
        melds[f"M{rank}"] = Meld(name, GROUPS, read_cards(rank + suit for suit in SUITS), points)
    melds["MP"] = Meld("pinochle", PINOCHLES, read_cards("QS JD"), SINGLE_PINOCHLE)
    melds["MPP"] = Meld("double pinochle", PINOCHLES, read_cards("QS JD QS JD"), double_pinochle)
    return melds


def concealed(hand: Cards, spread: Spread) -> Cards:
    """A hand less its face-up cards."""
    cards = list(hand)
    for laid in spread:
        cards.remove(laid.card)
    return tuple(cards)


def twins(card: str, spread: Spread) -> list[int]:
    """Where a card's copies lie: the one that has served in more classes first, then the one first laid down."""
    places = (at for at, laid in enumerate(spread) if laid.card == card)
    return sorted(places, key=lambda at: -len(spread[at].served))


def declare(meld: Meld, in_hand: Cards, spread: Spread) -> Declaration | None:
    """A meld made of concealed and face-up cards, or None if they cannot make it."""
    spare, used, new = list(in_hand), dict[int, Card](), []
    for card in meld.cards:
        free = [at for at in twins(card, spread) if at not in used and spread[at].can_serve(meld)]
        if free:
            used[free[0]] = card
        elif card in spare:
            spare.remove(card)
            new.append(card)
        else:
            return None
    if not new:
        replaced = next((at for at, card in used.items() if card in spare), None)
        if replaced is None:
            return None
        new.append(used.pop(replaced))
    paid = meld
    if len(meld.cards) > len(set(meld.cards)) and meld.points == SMALL_DOUBLE:
        paid = replace(
            meld, points=meld.points - SINGLE_PINOCHLE * any(spread[at].best(PINOCHLES) for at in used)
        )
    kept = (laid.serving(meld) if at in used else laid for at, laid in enumerate(spread))
    return Declaration(paid, tuple(new), (*kept, *(Laid(card, (meld,)) for card in new)))


def declarations(hand: Cards, spread: Spread, trump: str, double_pinochle: int = 300) -> dict[str, Declaration]:
    """Every meld that a hand could make, by its move."""
    held, in_hand = set(hand), concealed(hand, spread)
    return {
        move: made
        for move, meld in all_melds(trump, double_pinochle).items()
        if held.issuperset(meld.cards) and (made := declare(meld, in_hand, spread))
    }


def can_show_nine(hand: Cards, spread: Spread, trump: str) -> bool:
    """A concealed nine has never paid: one that has lies face up until the declaring is over."""
    return dix(trump).cards[0] in concealed(hand, spread)


def why_not_meld(meld: Meld, hand: Cards, spread: Spread) -> str:
    """The rule that keeps a hand from a meld that it cannot make."""
    name = meld.name.capitalize() if meld.kind == GROUPS else f"A {meld.name}"
    if lacking := list((Counter(meld.cards) - Counter(hand)).elements()):
        return f"{name} takes {labels(meld.cards)}, and you lack {labels(lacking)}."
    for card in meld.cards:
        spent = [spread[at] for at in twins(card, spread) if not spread[at].can_serve(meld)]
        if hand.count(card) - len(spent) < meld.cards.count(card):
            earlier = spent[0].best(meld.kind)
            assert earlier
            return (
                f"{card.label} has served in your {earlier.name}. "
                f"Among the {meld.kind}, a card serves again only in a meld that is worth more."
            )
    return (
        f"A meld needs at least one card that is not yet on the table, and {labels(meld.cards)} are all there."
    )
