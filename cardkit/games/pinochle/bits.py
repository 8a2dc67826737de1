"""Pinochle's rules on bit sets, for the kernels.

A card is a number: 6 × its suit + its strength. A set of cards has bit `card` for one copy, and bit
`card + 24` as well for both. Suits are renumbered so that trump is always suit 0.
"""

from collections.abc import Iterable

from cardkit.cards import SUITS, Card
from cardkit.coach.portable import Numbers, array, kernel
from cardkit.games.pinochle.melds import Served, all_melds
from cardkit.games.pinochle.tricks import STRENGTH, WORTH_BY_STRENGTH

KINDS = 24
ONCE = (1 << KINDS) - 1
NO_CARD = -1
DIX = 0
"""The nine of trump, both as a card and as a row of the meld table."""
POINTS = array(WORTH_BY_STRENGTH * len(SUITS))

# A seat is an array: its hand, then the cards in it that have served in each kind of meld.
HAND = 0
SERVED = ("marriage", "four of a rank", "run", "pinochle", "double pinochle")
SEAT_SIZE = 1 + len(SERVED)
# The columns of the meld table.
CARDS, KIND, WORTH = range(3)
MELDS = 12


def number(card: Card, trump: str) -> int:
    return (SUITS.index(card.suit) - SUITS.index(trump)) % 4 * 6 + STRENGTH[card]


def bits(cards: Iterable[Card], trump: str) -> int:
    found = 0
    for card in cards:
        bit = 1 << number(card, trump)
        found |= bit << KINDS if found & bit else bit
    return found


def seat_of(hand: Iterable[Card], served: Served, trump: str) -> list[int]:
    used = ([card for card, its_kind in served if its_kind == kind] for kind in SERVED)
    return [bits(cards, trump) for cards in (hand, *used)]


def meld_table(trump: str) -> Numbers:
    """A row for each of the engine's melds."""
    kinds = ("dix", *SERVED)
    return array([(bits(meld.cards, trump), kinds.index(meld.kind), meld.points) for meld in all_melds(trump)])


@kernel
def plus(cards: int, card: int) -> int:
    return cards | 1 << card | (cards & 1 << card) << KINDS


@kernel
def minus(cards: int, card: int) -> int:
    """Take away one copy, if there is one."""
    return cards & ~(1 << card | 1 << card + KINDS) | cards >> KINDS & 1 << card


@kernel
def either(cards: int) -> int:
    """The cards for which either bit is set. `either(a & ~b)` is those of which a has more than b."""
    return (cards | cards >> KINDS) & ONCE


@kernel
def suit_of(card: int) -> int:
    return 63 << card // 6 * 6


@kernel
def playable(hand: int, led: int) -> int:
    following = hand & suit_of(led) if led != NO_CARD else 0
    return following if following else hand & ONCE


@kernel
def beaters(led: int) -> int:
    """The cards that take a trick from this lead."""
    return suit_of(led) & -2 << led | (63 if led >= 6 else 0)


@kernel
def swing(reply: int, led: int) -> int:
    """What a trick adds to the lead of its second player."""
    points: int = POINTS[led] + POINTS[reply]
    return points if beaters(led) >> reply & 1 else -points


@kernel
def play(seats: Numbers, seat: int, card: int) -> None:
    for column in range(SEAT_SIZE):
        seats[seat, column] = minus(seats[seat, column], card)


@kernel
def take(seats: Numbers, seat: int, card: int, melds: Numbers) -> int:
    """Add a card to a hand. Returns a bit for each meld that it completes, leaving out the nine of trump."""
    hand = seats[seat, HAND] = plus(seats[seat, HAND], card)
    made = 0
    for meld in range(1, MELDS):
        cards, kind = melds[meld, CARDS], melds[meld, KIND]
        if hand & cards == cards and cards >> card & 1:
            served = seats[seat, kind]
            if not cards & ONCE & ~either(hand & ~served):
                seats[seat, kind] = served | cards | (served & cards & ONCE) << KINDS
                made |= 1 << meld
    return made
