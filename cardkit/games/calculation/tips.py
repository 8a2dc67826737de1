"""Calculation's tips. They hold whichever foundation each card goes to, so they do not use the coach's plan."""

from itertools import pairwise

from cardkit.cards import KING, Card, a_rank, rank_word
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.games.calculation.rules import TURNS, Calculation


def _needing(view: Calculation, rank: int) -> list[dict[int, int]]:
    """The turns of each foundation that still needs this rank."""
    return [turns for turns, height in zip(TURNS, view.heights, strict=True) if turns[rank] >= height]


def _waits_for(view: Calculation, card: Card, rank: int) -> bool:
    """Whether the card cannot reach any foundation until one more of this rank has been played."""
    first = _needing(view, rank)
    return all(turns in first and turns[rank] < turns[card.rank] for turns in _needing(view, card.rank))


def buried_rank(view: Calculation) -> list[Finding]:
    """Every card left of a rank lies under one that must wait for that rank, which proves the game lost."""
    found = []
    for rank in range(1, KING + 1):
        buried = {
            card: over[-1]
            for pile in view.piles
            for at, card in enumerate(pile, 1)
            if card.rank == rank and (over := [each for each in pile[at:] if _waits_for(view, each, rank)])
        }
        if buried and len(buried) == len(_needing(view, rank)):
            where = listed(f"{card.label} is under {over.label}" for card, over in buried.items())
            text = (
                f"The game cannot be won: {where}, and no other {rank_word(rank)} is left. "
                f"{listed(dict.fromkeys(buried.values()))} cannot move until {a_rank(rank)} has been played."
            )
            found.append(Finding("buried", tuple(buried), text))
    return found


def reversed_pair(view: Calculation) -> list[Finding]:
    """A card lies directly on one that comes first on each foundation that needs both. The upper is named first."""
    found = []
    for pile in view.piles:
        for lower, upper in pairwise(pile):
            both = [turns for turns in _needing(view, upper.rank) if turns in _needing(view, lower.rank)]
            if both and all(turns[lower.rank] < turns[upper.rank] for turns in both):
                text = (
                    f"{upper.label} lies on {lower.label}, but every foundation that needs both takes the "
                    f"{rank_word(lower.rank)} first, so these two cannot go to the same one."
                )
                found.append(Finding("reversed", (upper, lower), text))
    return found
