"""Exact search of the last ten tricks, when both hands are known."""

import numpy as np

from cardkit.cards import Card, Cards
from cardkit.coach.compiled import Ints, kernel, lowest, mix
from cardkit.games.pinochle import tricks
from cardkit.games.pinochle.bits import ONCE, POINTS, beaters, bits, minus, number, playable

BEYOND = 1000
"""More than any lead."""
OWN, OTHER, LOW, HIGH = range(4)


def exact_leads(hand: Cards, other: Cards, led: Card | None, trump: str) -> dict[str, float]:
    """For each legal card, what the tricks to come add to its player's lead, with best play on both sides."""
    table = np.zeros((2 ** (len(hand) + 6), 4), np.int64)
    own, theirs = bits(hand, trump), bits(other, trump)

    def value(card: Card) -> int:
        if led is None:
            return search(own, theirs, 1 << number(card, trump), -BEYOND, BEYOND, table)
        rest, points = bits(tricks.without(hand, card), trump), tricks.POINTS[led] + tricks.POINTS[card]
        if tricks.beats(card, led, trump):
            return points + search(rest, theirs, ONCE, -BEYOND, BEYOND, table)
        return -points - search(theirs, rest, ONCE, -BEYOND, BEYOND, table)

    return {card: value(card) for card in tricks.playable(hand, led)}


@kernel
def search(own: int, other: int, allowed: int, alpha: int, beta: int, table: Ints) -> int:
    """Alpha-beta search for the player on lead, who may lead only `allowed` cards to this trick."""
    if not own:
        return 0
    slot, whole = mix(own * 31 + mix(other)) & len(table) - 1, allowed == ONCE
    low, high = -BEYOND, BEYOND
    if whole and table[slot, OWN] == own and table[slot, OTHER] == other:
        low, high = int(table[slot, LOW]), int(table[slot, HIGH])
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
    # Not the constant itself: numba would compile a second copy for it, and fail to load that from disk.
    anything = allowed | ONCE
    best, leads = -BEYOND, own & allowed
    while leads and best < beta:
        led = lowest(leads)
        leads &= leads - 1
        kept, floor = minus(own, led), max(alpha, best)
        worst, replies, winners = BEYOND, playable(other, led), beaters(led)
        while replies and worst > floor:
            reply = lowest(replies & winners if replies & winners else replies)
            replies ^= 1 << reply
            left, points, ceiling = minus(other, reply), POINTS[led] + POINTS[reply], min(beta, worst)
            if winners >> reply & 1:
                value = -points - search(left, kept, anything, -ceiling - points, -floor - points, table)
            else:
                value = points + search(kept, left, anything, floor - points, ceiling - points, table)
            worst = min(worst, value)
        best = max(best, worst)
    if whole:
        table[slot, OWN], table[slot, OTHER] = own, other
        table[slot, LOW], table[slot, HIGH] = best if best > alpha else low, best if best < beta else high
    return best
