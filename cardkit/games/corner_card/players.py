"""Corner Card's plain players.

Neither can loop. A card never returns from a corner, or from the cross to the talon, so only moves
within the cross and redeals could repeat. Each move within the cross is a step towards a strictly better
arrangement, and a redeal is taken only when the next pass is sure to score.
"""

from cardkit.cards import Card
from cardkit.games.corner_card.cross import NEARBY, Cross, Path, arrangements
from cardkit.games.corner_card.rules import PILES, CornerCard
from cardkit.games.corner_card.tips import LATE, place, wait

SOON = 3
"""A card with no more than this many to wait for is worth the last space."""


def greedy(view: CornerCard, moves: list[str]) -> str | None:
    """Score if possible, or else make a space in one move, or else put any card in the cross."""
    for move in moves:
        if move[-1] == "F":
            return move
    into_cross = [move for move in moves if move[-1] in PILES]
    merges = [move for move in into_cross if move[0] in PILES and len(view.cross[int(move[0]) - 1]) == 1]
    return next(iter(merges + [move for move in into_cross if move[0] in "DT"]), None) or turning(view)


def by_tips(view: CornerCard, moves: list[str]) -> str | None:
    """Score, uncover a needed card, make spaces, build, and keep the last space for a card needed soon."""
    for move in moves:
        if move[-1] == "F":
            return move
    if path := tidying(view):
        return path[0]
    cards = {source: card for card, source in view.tops.items()}
    entries = [move for move in moves if move[0] in "DT" and move[1] in PILES]
    entries.sort(key=lambda move: (move[1] not in cards, wait(view, cards[move[0]])))
    for move in entries:
        if move[1] in cards or _worth_a_space(view, cards[move[0]]):
            return move
    return turning(view) or next(iter(entries), None)


def tidying(view: CornerCard) -> Path:
    """The moves within the cross that uncover a needed card, or else make the most spaces."""
    paths, needs = arrangements(view, NEARBY).paths, view.needs

    def merit(cross: Cross) -> tuple[bool, int]:
        return any(pile[-1] in needs for pile in cross if pile), cross.count(())

    return paths[max(paths, key=merit)]


def _worth_a_space(view: CornerCard, card: Card) -> bool:
    return wait(view, card) <= SOON or (view.cross.count(()) > 1 and place(view, card) < LATE)


def turning(view: CornerCard) -> str | None:
    """The hand card to the talon, or a redeal if the next pass is sure to score."""
    if view.stock:
        return "DT"
    return "R" if view.stock_moves() and any(card in view.waste for card in view.needs) else None
