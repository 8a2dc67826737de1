"""The compiled Pyramid search.

Cards are numbered through the pyramid from the apex, then through the waste and the stock, and a set of them
is a bit mask. `covers` has a mask for each pyramid card, so its length says where the waste begins.
"""

import numpy as np

from cardkit.cards import KING
from cardkit.coach.compiled import (
    FULL,
    LOST,
    SEEN,
    UNDECIDED,
    WON,
    Ints,
    add,
    count,
    highest,
    holds,
    kernel,
    lowest,
)

STOCK_MOVE = -1
"""In a line, this is N or R. A pair is the mask of its two cards."""
MOST_REDEALS = 28
"""A pass for each pyramid card is as good as no limit."""
LONGEST_LINE = 52 * (MOST_REDEALS + 2)
MOST_WAITING = 27 * 20
"""A stock move is tried last, so moves wait only behind a pair: 26 in a game, each with at most 18 others."""


@kernel
def free_cards(covers: Ints, left: int) -> int:
    free, cards = 0, left & (1 << len(covers)) - 1
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if not covers[card] & left:
            free |= 1 << card
    return free


@kernel
def settled(covers: Ints, copies: Ints, left: int) -> int:
    """Discard the free kings, from the bottom row up."""
    kings = copies[KING] & left & (1 << len(covers)) - 1
    while kings:
        king = highest(kings)
        kings ^= 1 << king
        if not covers[king] & left:
            left ^= 1 << king
    return left


@kernel
def supply_key(covers: Ints, copies: Ints, left: int) -> int:
    """The pyramid and the count of each low rank, which fixes its partner's. The lowest bit is left clear."""
    key = left & (1 << len(covers)) - 1
    for rank in range(1, 7):
        key = key << 3 | count(copies[rank] & left)
    return key << 1


@kernel
def possible(ranks: Ints, covers: Ints, copies: Ints, left: int, known: Ints, path: Ints) -> bool:
    """Whether the pyramid could be cleared if every stock and waste card were always in reach.

    With no limit on redeals that is the game itself. With one, False still proves a loss. `known` keeps
    each answer, in the lowest bit of its key; once it is full the answer is a harmless True.
    """
    inside, depth = (1 << len(covers)) - 1, 0
    path[0] = left
    while depth >= 0:
        left = path[depth]
        key = supply_key(covers, copies, left)
        if not left & inside or holds(known, key | 1):
            for step in range(depth):
                add(known, supply_key(covers, copies, path[step]) | 1)
            return True
        untried = -1
        cards = 0 if holds(known, key) else free_cards(covers, left)
        while cards:
            card = highest(cards)
            cards ^= 1 << card
            twins, partners = copies[ranks[card]] & left, copies[13 - ranks[card]] & left
            spare = partners & ~inside
            # With an outside partner for every card of both ranks, taking one can do no harm.
            plenty = count(spare) >= count(twins & inside) and count(twins & ~inside) >= count(
                partners & inside
            )
            choices = spare & -spare | (0 if plenty else partners & cards)
            if plenty:
                untried, cards = -1, 0
            while choices:
                reached = settled(covers, copies, left ^ 1 << card ^ choices & -choices)
                choices &= choices - 1
                if not holds(known, supply_key(covers, copies, reached)):
                    untried = reached
        if untried >= 0:
            depth += 1
            path[depth] = untried
        elif add(known, key) == FULL:
            return True
        else:
            depth -= 1
    return False


@kernel
def search(
    ranks: Ints,
    covers: Ints,
    hand: int,
    redeals: int,
    hand_with_waste: int,
    blind: int,
    budget: int,
    seen: Ints,
    known: Ints,
    line: Ints,
) -> int:
    """Search depth first, skipping what is not `possible`. A win is left in `line`, between two 0s.

    If `blind`, nothing is taken back while this pass lasts, as if its order were unknown.
    """
    copies = np.zeros(14, np.int64)
    for card in range(len(ranks)):
        copies[ranks[card]] |= 1 << card
    inside, first_pass, path = (1 << len(covers)) - 1, redeals, np.empty(32, np.int64)
    todo = np.empty((MOST_WAITING, 5), np.int64)
    todo[0, 0], todo[0, 1], todo[0, 2], todo[0, 3], todo[0, 4] = (1 << len(ranks)) - 1, hand, redeals, 0, 0
    waiting = 1
    for _ in range(budget):
        if not waiting:
            return LOST
        waiting -= 1
        left, hand, redeals = todo[waiting, 0], todo[waiting, 1], todo[waiting, 2]
        played, move = todo[waiting, 3], todo[waiting, 4]
        left = settled(covers, copies, left)
        if move != STOCK_MOVE and not possible(ranks, covers, copies, left, known, path):
            continue
        line[played], line[played + 1] = move, 0
        if not left & inside:
            return WON
        stock = left >> hand << hand
        hand = lowest(stock) if stock else len(ranks)
        if add(seen, (left << 6 | hand) << 5 | redeals) == SEEN:
            continue
        if blind and stock and redeals == first_pass:
            waiting = 0
        waste = left & ~inside & ~stock
        if stock or (waste and redeals):
            todo[waiting, 0] = left if stock else left & ~(copies[KING] & waste)
            todo[waiting, 1], todo[waiting, 2] = (hand + 1, redeals) if stock else (len(covers), redeals - 1)
            todo[waiting, 3], todo[waiting, 4] = played + 1, STOCK_MOVE
            waiting += 1
        # Pairs are stacked so that those inside the pyramid are tried first, and hand with waste last.
        cards = free_cards(covers, left) | stock & -stock | (1 << highest(waste) if waste else 0)
        while cards:
            card = highest(cards)
            cards ^= 1 << card
            partners = copies[13 - ranks[card]] & cards & (-1 if hand_with_waste else inside)
            while partners:
                both = 1 << card | 1 << highest(partners)
                partners &= ~both
                todo[waiting, 0], todo[waiting, 1], todo[waiting, 2] = left ^ both, hand, redeals
                todo[waiting, 3], todo[waiting, 4] = played + 1, both
                waiting += 1
    return UNDECIDED
