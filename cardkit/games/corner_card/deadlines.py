"""How long a talon can be left before it is too late to clear it, when the stock is known and there is no redeal.

The game is made easier: a card scores as soon as all the earlier ones of its suit are out of the stock and the
talon, it may still fill a gap in the cross afterwards, and the cross can be rearranged at will. Then the talon and
the number of cards turned say all that there is to say, and a talon that cannot be cleared even so is lost.

An order is one array: the talon's cards and then the stock's, each card's index there, the set of cards left after
each number has been turned, and a memory of talons.
"""

import numpy as np

from cardkit.coach.compiled import Ints, count, kernel, mix
from cardkit.games.corner_card import room
from cardkit.games.corner_card.room import BLACK, CLUBS, EVERY_SUIT, RED, bits, number
from cardkit.games.corner_card.rules import CornerCard

INDEX, LEFT, LENGTH, ANY, MEMORY = 52, 104, 157, 158, 160
SLOTS = 1 << 17
PACK = (1 << 52) - 1
piles_needed = kernel(room.piles_needed)


def order_of(position: CornerCard) -> Ints:
    order, cards = np.zeros(MEMORY + 2 * SLOTS, np.int64), (*position.waste, *position.stock)
    for at in reversed(range(len(cards))):
        order[at], order[INDEX + number(position, cards[at])] = number(position, cards[at]), at
        order[LEFT + at] = order[LEFT + at + 1] | bits(position, [cards[at]])
    order[LENGTH], order[ANY] = len(cards), position.any_suit
    return order


@kernel
def in_reach(held_up: int) -> int:
    """The cards that come before all of these in their suits."""
    cards = 0
    for suit in range(4):
        same = held_up & CLUBS << suit
        cards |= ((same & -same) - 1) & CLUBS << suit
    return cards


@kernel
def matching(card: int, any_suit: bool) -> int:
    """A bit for each suit that this card builds with."""
    return EVERY_SUIT if any_suit else BLACK if (card + 1) & 2 else RED


@kernel
def can_lift(card: int, held_up: int, any_suit: bool) -> bool:
    """Whether the talon's top card can leave it, while these cards are in the talon or the stock."""
    spare = in_reach(held_up)
    cross = PACK & ~(held_up | spare)
    piles = piles_needed(cross, spare, any_suit)
    if piles != 5:
        return piles < 5
    if card < 4 or spare >> card - 4 & 1:
        return True
    level, holds = card & ~3, matching(card, any_suit)
    alike = cross >> level & (holds if any_suit else EVERY_SUIT ^ holds)
    if count((cross | spare) >> level + 4 & holds) <= count(alike):
        return False
    return piles_needed(cross | 1 << card, spare, any_suit) <= 5


@kernel
def appraise(order: Ints, talon: int) -> int:
    """64 × how awkward a talon is, + the most cards that may have been turned when its top card leaves."""
    slot = MEMORY + 2 * (mix(talon) & SLOTS - 1)
    if talon and order[slot] == talon:
        return int(order[slot + 1])
    found, below, any_suit = int(order[LENGTH]), 0, order[ANY] != 0
    for at in range(order[LENGTH]):
        card = order[at]
        if not talon >> card & 1:
            continue
        below |= 1 << card
        slot = MEMORY + 2 * (mix(below) & SLOTS - 1)
        if order[slot] != below:
            turned = found & 63
            while turned > at and not can_lift(card, below | order[LEFT + turned], any_suit):
                turned -= 1
            # It is awkward if it holds early cards, or would overfill the cross once the stock had run out.
            spare = in_reach(below)
            cross = PACK & ~(below | spare)
            cost = 12 - (card >> 2) + 3 * max(0, piles_needed(cross, 0, any_suit) - 3)
            cost += max(0, piles_needed(cross, spare, any_suit) - 3)
            order[slot], order[slot + 1] = below, 64 * ((found >> 6) + cost) + (turned if turned > at else 0)
        found = order[slot + 1]
    return found


@kernel
def can_wait(order: Ints, talon: int, turned: int) -> bool:
    """Whether there is still hope if another card is turned onto this talon."""
    return appraise(order, talon) & 63 > turned
