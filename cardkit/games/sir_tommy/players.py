"""Sir Tommy's plain players. Every move uses up a card or a round, so none can loop."""

from itertools import permutations

from cardkit.cards import KING, Card, Cards
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_by_rank, buried_in, last_of_rank, newly_buried

FATAL = 1000


def scores(move: str) -> bool:
    return len(move) == 2


def greedy(view: SirTommy, moves: list[str]) -> str:
    """Score whenever possible, and otherwise lay the card on the shortest pile."""
    if scores(moves[0]) or moves == ["N"]:
        return moves[0]
    return min(moves, key=lambda move: len(view.piles[int(move) - 1]))


def by_tips(view: SirTommy, moves: list[str]) -> str:
    """Score from the pile that buries most. Lay a card on one just above it, or where it buries least."""
    if plays := [move for move in moves if scores(move)]:
        return max(
            plays, key=lambda move: -1 if move[0] == "F" else len(buried_in(view.piles[int(move[0]) - 1]))
        )
    if moves == ["N"]:
        return "N"
    cards, buried = view.stock[: view.stock_seen], buried_by_rank(view)
    costs = {move: [_harm(card, view.piles[int(move) - 1], buried) for card in cards] for move in moves}
    plans = permutations(moves, len(cards))
    return min(plans, key=lambda plan: sum(costs[move][turn] for turn, move in enumerate(plan)))[0]


def _harm(card: Card, pile: Cards, buried: dict[int, Cards]) -> int:
    if not pile:
        return KING - card.rank
    more = newly_buried(card, pile)
    if last_of_rank(buried, more):
        return FATAL
    twins = sum(under.rank == card.rank for under in pile)
    harm = sum(2 + 3 * len(buried[under.rank]) for under in more) + 4 if more else pile[-1].rank - card.rank
    return harm + 2 * twins
