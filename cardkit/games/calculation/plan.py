"""Which foundation each card in the piles is waiting for. The rules of thumb all go by this plan."""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from cardkit.cards import KING, Card, Cards
from cardkit.games.calculation.rules import TURNS

Place = tuple[int, int]
"""A foundation's index, and a turn on it."""
FLOOR: Place = (-1, KING)
"""An empty pile counts as a card that is needed after all the others."""
_PLACES = {rank: [(at, turns[rank]) for at, turns in enumerate(TURNS)] for rank in TURNS[0]}


class Plan(NamedTuple):
    places: list[list[Place]]
    """Each pile's, from the bottom up."""
    soonest: list[list[int]]
    """For each pile and foundation, the earliest turn that a card there is waiting for."""
    taken: set[Place]


class Fit(NamedTuple):
    """How the hand card would lie on a pile."""

    foundation: int
    turn: int
    reverses: bool
    """Whether it would be over a card that waits for an earlier turn on the same foundation."""
    runs: bool
    """Whether the card under it would follow it straight onto its foundation."""
    buried: int
    """By how many turns in all the cards under it are needed sooner."""
    skipped: int
    """By how many turns the top card is needed later."""


@lru_cache(maxsize=64)
def plan(piles: tuple[Cards, ...], heights: tuple[int, ...]) -> Plan:
    """The deepest cards choose their places first, row by row."""
    made = Plan([[] for _ in piles], [[KING] * len(TURNS) for _ in piles], set())
    for row in zip_longest(*piles):
        for card, under, soonest in zip(row, made.places, made.soonest, strict=True):
            if card:
                foundation, turn = place = _place(card, under, soonest, heights, made.taken)
                under.append(place)
                made.taken.add(place)
                if turn < soonest[foundation]:
                    soonest[foundation] = turn
    return made


@lru_cache(maxsize=64)
def fits(card: Card, piles: tuple[Cards, ...], heights: tuple[int, ...]) -> dict[str, Fit]:
    """For each move that lays the card on a pile."""
    made, found = plan(piles, heights), {}
    for move, under, soonest in zip("1234", made.places, made.soonest, strict=True):
        foundation, turn = _place(card, under, soonest, heights, made.taken)
        top = under[-1] if under else FLOOR
        found[move] = Fit(
            foundation,
            turn,
            soonest[foundation] < turn,
            top == (foundation, turn + 1),
            sum([turn - sooner for _, sooner in under if sooner < turn]),
            max(0, top[1] - turn),
        )
    return found


def _place(
    card: Card, under: list[Place], soonest: list[int], heights: tuple[int, ...], taken: set[Place]
) -> Place:
    """The free place whose turn is nearest to that of the card below, and if possible one that reverses nothing."""
    below = (under[-1] if under else FLOOR)[1]
    best, least = FLOOR, 1000
    for place in _PLACES[card.rank]:
        foundation, turn = place
        if turn >= heights[foundation] and place not in taken:
            cost = 100 * (soonest[foundation] < turn) + (turn - below if turn > below else 2 * (below - turn))
            if cost < least:
                best, least = place, cost
    return best
