"""Sir Tommy's tips. A card is buried when a higher one lies somewhere above it in its pile."""

from functools import lru_cache
from itertools import pairwise

from cardkit.cards import KING, Card, Cards, a_rank, rank_word
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.games.sir_tommy.rules import SirTommy


@lru_cache(maxsize=256)
def buried_in(pile: Cards) -> Cards:
    buried, highest = [], 0
    for card in reversed(pile):
        if card.rank < highest:
            buried.append(card)
        highest = max(highest, card.rank)
    return tuple(buried)


@lru_cache(maxsize=256)
def newly_buried(card: Card, pile: Cards) -> Cards:
    """The cards that laying this one would bury, and that are not buried yet."""
    already = buried_in(pile)
    return tuple(under for under in reversed(pile) if under.rank < card.rank and under not in already)


def buried_by_rank(view: SirTommy) -> dict[int, Cards]:
    found: dict[int, Cards] = dict.fromkeys(range(1, KING + 1), ())
    for pile in view.piles:
        for card in buried_in(pile):
            found[card.rank] += (card,)
    return found


def last_of_rank(buried: dict[int, Cards], more: Cards) -> Cards:
    """Those of `more` whose burial would leave all four of a rank buried."""
    ranks = [card.rank for card in more]
    return tuple(card for card in more if len(buried[card.rank]) + ranks.count(card.rank) == 4)


def buried_rank(view: SirTommy) -> list[Finding]:
    """All four cards of a rank are buried, which proves the game lost."""
    return [
        Finding(
            "buried",
            cards,
            f"{listed(cards)} all lie under higher cards, which cannot move until {a_rank(rank)} "
            "has been played, so the game cannot be won.",
        )
        for rank, cards in buried_by_rank(view).items()
        if len(cards) == 4
    ]


def nearly_buried_rank(view: SirTommy) -> list[Finding]:
    """Three cards of a rank are buried, and the fourth has not reached a foundation."""
    return [
        Finding(
            "at risk",
            cards,
            f"{listed(cards)} lie under higher cards: bury the last {rank_word(rank)} and the game is lost.",
        )
        for rank, cards in buried_by_rank(view).items()
        if len(cards) == 3 and all(len(pile) < rank for pile in view.foundations)
    ]


def laid_on_lower(view: SirTommy) -> list[Finding]:
    """A card lies directly on a lower one. The upper card is named first."""
    return [
        Finding(
            "on lower",
            (upper, lower),
            f"{upper.label} lies on {lower.label}, so {lower.label} must wait until some other "
            f"{rank_word(lower.rank)} has helped a foundation up to {upper.label}.",
        )
        for pile in view.piles
        for lower, upper in pairwise(pile)
        if upper.rank > lower.rank
    ]


def safe_piles(view: SirTommy) -> list[Finding]:
    """The hand card would bury nothing on this pile. Its top card is named, or the hand card if it is empty."""
    if not (hand := view.hand):
        return []
    found = []
    for number in view.open_piles:
        pile = view.piles[number - 1]
        if not newly_buried(hand, pile):
            why = f"{pile[-1].label} is no lower" if pile else "it is empty"
            text = f"{hand.label} buries nothing on pile {number}, because {why}."
            found.append(Finding("safe", pile[-1:] or (hand,), text))
    return found


def fatal_piles(view: SirTommy) -> list[Finding]:
    """The hand card would bury the last of a rank on this pile."""
    if not (hand := view.hand):
        return []
    buried = buried_by_rank(view)
    return [
        Finding(
            "keep clear",
            last,
            f"{hand.label} on pile {number} would bury {listed(last)}, leaving all four "
            f"{rank_word(last[0].rank)}s under higher cards, and the game could not be won.",
        )
        for number in view.open_piles
        if (last := last_of_rank(buried, newly_buried(hand, view.piles[number - 1])))
    ]


TIPS = (buried_rank, nearly_buried_rank, laid_on_lower, safe_piles, fatal_piles)
