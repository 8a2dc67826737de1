"""Plans in pencil: a foundation's number on each card in the piles, and the knot that would stop them."""

from collections.abc import Mapping

from cardkit.cards import Card, Cards
from cardkit.coach.strategy import Finding, Pencilling
from cardkit.games.calculation.rules import ORDERS, Calculation

Marks = Mapping[Card, int]


def still_needs(view: Calculation, number: int) -> tuple[int, ...]:
    return ORDERS[number - 1][view.heights[number - 1] :]


def pencil_cards(view: Calculation) -> Cards:
    """The hand card, then each pile from the top down."""
    return (*view.stock[:1], *(card for pile in view.piles for card in pile[::-1]))


def follow_plan(view: Calculation, marks: Marks) -> tuple[list[str], Finding | None]:
    """The marked moves that can be made now, and a knot that would stop the plan whatever cards come."""
    moves = []
    while move := _marked_move(view, marks):
        moves.append(move)
        view = view.after(move)
    return moves, _knot(view, marks)


def _marked_move(view: Calculation, marks: Marks) -> str | None:
    tops = {str(at): pile[-1] for at, pile in enumerate(view.piles, 1) if pile} | {"F": view.hand}
    for source, card in tops.items():
        if card and card in marks and view.needs[marks[card] - 1] == card.rank:
            return f"{source}{marks[card]}"
    return None


def _knot(view: Calculation, marks: Marks) -> Finding | None:
    """Let every unmarked or unseen card go just when it is wanted. What then cannot move never will."""
    piles = [
        [card for card in pile if card in marks and card.rank in still_needs(view, marks[card])]
        for pile in view.piles
    ]

    def awaited(card: Card) -> Card:
        """The card in the piles that this one's foundation needs first."""
        rivals = (other for pile in piles for other in pile if marks[other] == marks[card])
        return min(rivals, key=lambda other: ORDERS[marks[card] - 1].index(other.rank))

    while free := next((pile for pile in piles if pile and awaited(pile[-1]) == pile[-1]), None):
        free.pop()
    cover = {card: pile[-1] for pile in piles for card in pile}
    if not cover:
        return None
    chain = [next(iter(cover.values()))]
    while (following := cover[awaited(chain[-1])]) not in chain:
        chain.append(following)
    links = [(card, awaited(card)) for card in chain[chain.index(following) :]]
    text = " ".join(
        f"Foundation {marks[card]} needs {first.label} before {card.label}, but {first.label} is under {cover[first].label}."
        for card, first in links
    )
    return Finding("stuck", tuple(card for link in links for card in link), text)


PENCIL = Pencilling(pencil_cards, follow_plan, still_needs)
