"""The ways to rearrange the cross without touching the stock, the talon or the corners."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from cardkit.cards import DECK, Card, Cards
from cardkit.games.corner_card.rules import PILES, CornerCard, builds_on

Cross = tuple[Cards, ...]
Path = tuple[str, ...]

NEARBY = 100
"""How many arrangements of the cross the plain players look through."""
HOLDERS = {
    any_suit: {card: {under for under in DECK if builds_on(card, under, any_suit)} for card in DECK}
    for any_suit in (False, True)
}


@dataclass(frozen=True)
class Arrangements:
    paths: dict[Cross, Path]
    """A shortest way to each, nearest first. Of those that differ only in the order of piles, one is kept."""
    complete: bool


def is_shift(move: str) -> bool:
    """Whether a move goes from one pile of the cross to another."""
    return move[0] in PILES and move[1] in PILES


def card_moved(view: CornerCard, move: str) -> Card:
    card = view.top_of(move[0])
    assert card  # the move is legal, and is not a redeal
    return card


def shifts(cross: Cross, any_suit: bool) -> Iterator[tuple[str, Cross]]:
    """Each move from pile to pile, with its result."""
    tops = [pile[-1] if pile else None for pile in cross]
    for source, card in enumerate(tops):
        if not card:
            continue
        pile, holders = cross[source], HOLDERS[any_suit][card]
        for target, top in enumerate(tops):
            if top in holders if top else len(pile) > 1:
                moved = list(cross)
                moved[source], moved[target] = pile[:-1], (*cross[target], card)
                yield PILES[source] + PILES[target], tuple(moved)


def shows_base(view: CornerCard, cross: Cross) -> bool:
    """Whether a card is about to leave by itself. Only a pile built by hand can hide one."""
    return not all(view.foundations) and any(pile[-1].rank == view.base for pile in cross if pile)


def arrangements(view: CornerCard, limit: int) -> Arrangements:
    return explore(view.cross, view.any_suit, partial(shows_base, view), limit)


def explore(start: Cross, any_suit: bool, goal: Callable[[Cross], bool], limit: int = NEARBY) -> Arrangements:
    """All that lie within as many moves as keeps their number within the limit, or as first reach the goal.

    Whole layers only: then an arrangement found here is found again after a step towards it,
    so a player who heads for the best one cannot go round in circles.
    """
    paths: dict[Cross, Path] = {start: ()}
    layer, seen = dict(paths), {frozenset(start)}
    while layer and not any(map(goal, layer)):
        further = {}
        for cross, path in layer.items():
            for move, moved in shifts(cross, any_suit):
                if (key := frozenset(moved)) not in seen:
                    seen.add(key)
                    further[moved] = (*path, move)
            if len(seen) > limit:
                return Arrangements(paths, complete=False)
        paths |= further
        layer = further
    return Arrangements(paths, complete=not layer)
