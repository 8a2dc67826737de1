"""Proving Klondike stuck. A run can hop between two like cards at will, so the search ignores which it is on."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from cardkit.cards import KING, Card, Cards

MOST_STATES = 3_000
Heap = frozenset[Card]
Talon = tuple[Cards, int, int | None]
"""The waste and then the stock, how many are in the waste, and the redeals left."""
State = tuple[Heap, Heap, Heap, Talon]
"""The face-up cards at the foot of a column, those built on others, and those scored."""


@lru_cache(maxsize=16)  # a board asks, and then the coach
def hopeless(start: State, lids: Cards, draw: int) -> bool:
    """The lids are the cards that lie on face-down ones."""
    queue, seen = [start], {start}
    for state in queue:
        for reached in _after(state, lids, draw):
            if reached is None or len(reached[2]) > len(start[2]) or len(seen) > MOST_STATES:
                return False
            if reached not in seen:
                seen.add(reached)
                queue.append(reached)
    return True


def _after(state: State, lids: Cards, draw: int) -> Iterator[State | None]:
    """Where each move leads, or None if it turns up a card."""
    feet, built, scored, talon = state
    room = Counter((card.rank, card.red) for card in (*lids, *feet, *built))
    room.subtract((card.rank + 1, not card.red) for card in built)
    room[KING + 1, True] = room[KING + 1, False] = 7 - len(lids) - len(feet)
    heights = Counter(card.suit for card in scored)
    tops = [(card, talon) for card in scored if card.rank == heights[card.suit]]
    for card, rest in (*((card, talon) for card in (*lids, *feet, *built)), *_dealt(talon, draw), *tops):
        covered = not room[card.rank, card.red] and (card in lids or card in feet or card in built)
        if card.rank == heights[card.suit] + 1 and not covered:
            yield None if card in lids else (feet - {card}, built - {card}, scored | {card}, rest)
        if room[card.rank + 1, not card.red] and card not in built:
            laid = (feet | {card}, built) if card.rank == KING else (feet - {card}, built | {card})
            yield None if card in lids else (*laid, scored - {card}, rest)


def _dealt(talon: Talon, draw: int) -> Iterator[tuple[Card, Talon]]:
    """Each card that turning can bring to the top, and the talon without it."""
    cards, turned, redeals = talon
    for start, left in [(turned, redeals)] + [(0, redeals and redeals - 1)] * (redeals != 0):
        for top in filter(None, (*range(start, len(cards), draw), len(cards))):
            in_step = left is None and (top - 1) % draw == 0  # as good as a redeal
            yield cards[top - 1], (cards[: top - 1] + cards[top:], 0 if in_step else top - 1, left)
