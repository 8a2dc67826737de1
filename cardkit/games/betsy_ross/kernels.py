"""The compiled Betsy Ross searches.

Cards are numbered along the queue of waste and stock, and a set of them is a bit mask. Playing the hand card
comes to the same as putting it on the waste and playing it from there, so one cursor stands for both: any card
from the cursor on can be reached in this pass, and playing it leaves the cursor on the card before.

Once it is settled which foundation gets a card, playing it at the first chance never hurts. So a whole line of
play is a plan: for each foundation and height, the card that goes there.
"""

import numpy as np

from cardkit.coach.compiled import LOST, SEEN, UNDECIDED, WON, Ints, add, below, highest, kernel, lowest
from cardkit.games.betsy_ross.rules import ORDERS

FINISHED = 12
NEEDS = np.array([(*order, 0) for order in ORDERS])
"""The rank that a foundation needs at each height."""
HEIGHT_FOR = np.array([[order.index(rank) if rank in order else 0 for rank in range(14)] for order in ORDERS])
"""The height at which a foundation needs each rank, or 0 if it never does."""
BEFORE = np.array(
    [
        [[sum(1 << rank for rank in order[height:upto]) for upto in heights] for height in range(13)]
        for order, heights in zip(ORDERS, HEIGHT_FOR, strict=True)
    ]
)
"""For a foundation, its height and a rank: a mask of the ranks that it must take first."""
KEYED_REDEALS = 6
"""A position's key has room for fewer redeals than this. With more, the search hardly ever backs up."""
HEAT = 1.2
"""How readily `anneal` accepts a worse plan."""


@kernel
def step_back(left: int, card: int) -> int:
    """Where the cursor is after a card is played."""
    under = left & (1 << card) - 1
    return highest(under) if under else 0


@kernel
def jammed(ranks: Ints, copies: Ints, heights: Ints, left: int, cursor: int) -> bool:
    """In the last pass the waste must come off from the top down. True if some card of it cannot."""
    in_reach = 0
    for rank in range(1, 14):
        if (copies[rank] & left) >> cursor:
            in_reach |= 1 << rank
    floors = 0  # four bits a foundation: the least height it has once the cards above have gone
    waste = left & (1 << cursor) - 1
    while waste:
        card = highest(waste)
        waste ^= 1 << card
        rank, takers, taker = ranks[card], 0, 0
        for pile in range(4):
            wanted = HEIGHT_FOR[pile, rank] >= max(heights[pile], floors >> 4 * pile & 15)
            if wanted and not BEFORE[pile, heights[pile], rank] & ~in_reach:
                takers, taker = takers + 1, pile
        if takers == 0:
            return True
        if takers == 1:
            floors = floors & ~(15 << 4 * taker) | HEIGHT_FOR[taker, rank] + 1 << 4 * taker
        in_reach |= 1 << rank
    return False


@kernel
def search(
    ranks: Ints, start: Ints, cursor: int, redeals: int, blind: int, budget: int, seen: Ints, plan: Ints
) -> int:
    """Try every plan, depth first: the lowest foundation that fits a card takes it, or refuses it for good.

    If `blind`, nothing in this pass is taken back, as if its order were unknown. A position met twice is lost,
    whatever was refused on the way, since taking each of those cards was tried first and failed.
    """
    copies = np.zeros(14, np.int64)
    for card in range(len(ranks)):
        copies[ranks[card]] |= 1 << card
    left, first_pass, depth = (1 << len(ranks)) - 1, redeals, 0
    heights, offers = start.copy(), np.zeros(4, np.int64)  # offers: the cards a foundation has not refused
    for pile in range(4):
        offers[pile] = copies[NEEDS[pile, heights[pile]]]
    refusals = np.empty((len(ranks) + 1, 11), np.int64)
    played = False
    for _ in range(budget):
        if not left:
            return WON
        fits, alive = 0, True
        for pile in range(4):
            fits |= offers[pile] & left
            alive &= offers[pile] & left != 0 or heights[pile] == FINISHED
        if alive and not fits >> cursor:
            redeals, cursor, alive = redeals - 1, 0, redeals > 0
        if alive:
            cursor += lowest(fits >> cursor)
            alive = redeals > 0 or not jammed(ranks, copies, heights, left, cursor)
        if alive and played and redeals < KEYED_REDEALS:
            # The cards left and three heights fix the fourth.
            key = ((heights[0] - 1) * 12 + heights[1] - 1) * 12 + heights[2] - 1
            alive = add(seen, ((key * 44 + cursor) * KEYED_REDEALS + redeals) << 44 | left) != SEEN
        played = alive
        if not alive:
            if not depth:
                return LOST
            depth -= 1
            left, cursor, redeals = refusals[depth, 8], refusals[depth, 9], refusals[depth, 10]
            for pile in range(4):
                heights[pile], offers[pile] = refusals[depth, pile], refusals[depth, 4 + pile]
            continue
        taker = -1
        for pile in range(4):
            if offers[pile] >> cursor & 1 and (taker < 0 or heights[pile] < heights[taker]):
                taker = pile
        offers[taker] &= left ^ 1 << cursor
        if offers[taker] and not (blind and redeals == first_pass):
            refusals[depth, 8], refusals[depth, 9], refusals[depth, 10] = left, cursor, redeals
            for pile in range(4):
                refusals[depth, pile], refusals[depth, 4 + pile] = heights[pile], offers[pile]
            depth += 1
        plan[taker, heights[taker]] = cursor
        heights[taker] += 1
        offers[taker] = copies[NEEDS[taker, heights[taker]]]
        left ^= 1 << cursor
        cursor = step_back(left, cursor)
    return UNDECIDED


@kernel
def lateness(plan: Ints, start: Ints, heights: Ints, cards: int, cursor: int, redeals: int) -> int:
    """Follow a plan with redeals to spare, and add up how many passes too late each card goes."""
    left, late, fits = (1 << cards) - 1, 0, 0
    for pile in range(4):
        heights[pile] = start[pile]
        fits |= 1 << plan[pile, heights[pile]]
    while left:
        if not (fits & left) >> cursor:
            redeals, cursor = redeals - 1, 0
        cursor += lowest((fits & left) >> cursor)
        for pile in range(4):
            heights[pile] += plan[pile, heights[pile]] == cursor
            fits |= 1 << plan[pile, heights[pile]]
        late += max(0, -redeals)
        left ^= 1 << cursor
        cursor = step_back(left, cursor)
    return late


@kernel
def anneal(ranks: Ints, start: Ints, cursor: int, redeals: int, swaps: int, rng: Ints, plan: Ints) -> int:
    """Look for a winning plan by swapping copies between foundations. This cannot prove a loss."""
    heights, cards = start.copy(), len(ranks)
    late = lateness(plan, start, heights, cards, cursor, redeals)
    for _ in range(swaps):
        if not late:
            return WON
        rank, one = 1 + below(rng, 13), below(rng, 4)
        two = (one + 1 + below(rng, 3)) % 4
        at_one, at_two = HEIGHT_FOR[one, rank], HEIGHT_FOR[two, rank]
        if at_one >= start[one] and at_two >= start[two]:
            plan[one, at_one], plan[two, at_two] = plan[two, at_two], plan[one, at_one]
            tried = lateness(plan, start, heights, cards, cursor, redeals)
            if tried <= late or below(rng, 1 << 20) < (1 << 20) * np.exp((late - tried) / HEAT):
                late = tried
            else:
                plan[one, at_one], plan[two, at_two] = plan[two, at_two], plan[one, at_one]
    return UNDECIDED
