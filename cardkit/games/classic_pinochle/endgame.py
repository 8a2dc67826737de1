"""Exact search of the last twelve tricks, when both hands are known."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from cardkit.cards import Card, read_card
from cardkit.coach.portable import Numbers, count, kernel, zeros
from cardkit.games.classic_pinochle.tricks import LAST_TRICK_POINTS
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.bits import KINDS, ONCE, bits, number
from cardkit.games.pinochle.tricks import PACK, beats, without
from cardkit.rules.progress import TooFar

BEYOND = 1000
"""More than any lead."""
TRUMPS, PLAIN, TENS = 63, ONCE - 63, 0x410410
# The memory is one array: each card's points, how many more positions may be searched, and then the entries.
BUDGET, ENTRIES = KINDS, KINDS + 1
OWN, OTHER, LOW, HIGH, BEST, ENTRY = range(6)


def exact_leads(view: ClassicView, moves: list[str], budget: int, every_move: bool = True) -> dict[str, int]:
    """What the tricks to come add to this seat's lead after each card, with best play on both sides.

    It leaves out the cards that the budget did not reach, and unless `every_move`, those no better than an earlier one.
    """
    trump, led, points = view.trump, view.led, view.terms.points
    own, other = bits(view.hand, trump), bits(view.other_known + view.unseen, trump)
    memory = memory_for([points[card] for card in PACK[::2]], len(view.hand), budget)

    def bound(card: Card, wanted: int) -> int:
        if led is None:
            return search(own, other, 1 << number(card, trump), wanted, memory)
        rest, trick = bits(without(view.hand, card), trump), points[led] + points[card]
        if beats(card, led, trump):
            return trick + search(rest, other, ONCE, wanted - trick, memory)
        return -trick - search(other, rest, ONCE, 1 - wanted - trick, memory)

    leads: dict[str, int] = {}
    with suppress(TooFar):
        for move in moves:  # the best is found first, in case the budget runs out
            best = max(leads.values(), default=-BEYOND)
            if (lead := narrowed(partial(bound, read_card(move)), best, best if leads else 0)) > best:
                leads[move] = lead
        for move in moves if every_move else ():
            if move not in leads:
                leads[move] = narrowed(partial(bound, read_card(move)), -BEYOND, max(leads.values()))
    return leads


def memory_for(points: Sequence[int], cards: int, budget: int) -> Numbers:
    memory = zeros(ENTRIES + ENTRY * (min(budget, 2 ** (cards + 5)) | 1))
    memory[:ENTRIES] = [*points, budget]
    return memory


def narrowed(bound: Callable[[int], int], floor: int, guess: int) -> int:
    """A value, or the floor if it is no higher, found by asking again and again whether it reaches a figure."""
    low, high = floor, BEYOND
    while low < high:
        wanted = max(guess, low + 1)
        guess = bound(wanted)
        low, high = (guess, high) if guess >= wanted else (low, guess)
    return low


@kernel
def search(own: int, other: int, allowed: int, wanted: int, memory: Numbers) -> int:
    """Whether the player who leads one of the `allowed` cards can gain so much. This is alpha-beta search.

    If so it returns a gain that is sure, and if not, one that cannot be bettered.
    """
    if not own:
        return LAST_TRICK_POINTS
    entry = ENTRIES + ENTRY * ((own * 8191 + other) % 1_000_000_007 % ((len(memory) - ENTRIES) // ENTRY))
    low, high, first, whole = -BEYOND, BEYOND, 0, allowed == ONCE
    if whole and memory[entry + OWN] == own and memory[entry + OTHER] == other:
        low, high, first = memory[entry + LOW], memory[entry + HIGH], memory[entry + BEST]
        if low >= wanted:
            return int(low)
        if high < wanted:
            return int(high)
    memory[BUDGET] -= 1
    if memory[BUDGET] < 0:
        raise TooFar
    # Not the constant itself: numba would compile a second copy for it, and fail to load that from disk.
    anything = allowed | ONCE
    lacked, tops = 0, 0  # these leads are most often the best, so they are tried first
    for suit in (6, 12, 18):
        if not other >> suit & 63:
            lacked |= 63 << suit
        else:
            tops |= (32 if other >> suit & 32 else 48) << suit
    best, leads = -BEYOND, own & allowed
    while leads and best < wanted:  # `minus` and `beaters` are spelled out, since calls are dear without numba
        lead = leads & first or leads & tops or leads & lacked or leads & PLAIN or leads
        lead &= -lead
        leads ^= lead
        led, kept, worst = count(lead - 1), own ^ (own & lead << KINDS or lead), BEYOND
        replies = other & 63 << led // 6 * 6
        if replies:
            winners = replies & -2 * lead
            if winners and led < 6:
                replies = winners
        else:
            winners = other & TRUMPS
            replies = winners or other & ONCE
        while replies and worst >= wanted:
            reply = replies & winners & TENS or replies & winners or replies
            reply &= -reply
            replies ^= reply
            left, points = other ^ (other & reply << KINDS or reply), memory[led] + memory[count(reply - 1)]
            if winners & reply:
                value = -points - search(left, kept, anything, 1 - wanted - points, memory)
            else:
                value = points + search(kept, left, anything, wanted - points, memory)
            if value < worst:
                worst = value
        if worst > best:
            best, chosen = worst, lead
    if whole:
        memory[entry + OWN], memory[entry + OTHER], memory[entry + BEST] = own, other, chosen
        memory[entry + LOW], memory[entry + HIGH] = (best, high) if best >= wanted else (low, best)
    return best
