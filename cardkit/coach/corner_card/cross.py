"""The ways to rearrange the cross without touching the stock, the talon or the corners."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardkit.cards import Cards
from cardkit.games.corner_card import PILES, CornerCard, builds_on

Cross = tuple[Cards, ...]
Path = tuple[str, ...]


@dataclass(frozen=True)
class Arrangements:
    paths: dict[Cross, Path]
    """A shortest way to each, nearest first. Of those that differ only in the order of piles, one is kept."""
    complete: bool


def shifts(cross: Cross, any_suit: bool) -> Iterator[tuple[str, Cross]]:
    """Each move from pile to pile, with its result."""
    for source, pile in enumerate(cross):
        for target, other in enumerate(cross if pile else ()):
            if builds_on(pile[-1], other[-1], any_suit) if other else len(pile) > 1:
                moved = list(cross)
                moved[source], moved[target] = pile[:-1], other + pile[-1:]
                yield PILES[source] + PILES[target], tuple(moved)


def arrangements(view: CornerCard, limit: int) -> Arrangements:
    """All that lie within as many moves as keeps their number within the limit.

    Whole layers only: then an arrangement found here is found again after a step towards it,
    so a player who heads for the best one cannot go round in circles.
    """
    paths: dict[Cross, Path] = {view.cross: ()}
    layer, seen = dict(paths), {frozenset(view.cross)}
    while layer:
        further = {}
        for cross, path in layer.items():
            for move, moved in shifts(cross, view.any_suit):
                if (key := frozenset(moved)) not in seen:
                    seen.add(key)
                    further[moved] = (*path, move)
            if len(seen) > limit:
                return Arrangements(paths, complete=False)
        paths |= further
        layer = further
    return Arrangements(paths, complete=True)
