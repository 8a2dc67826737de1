"""Klondike's rules of thumb, the most important first."""

from cardkit.coach.strategy import Strategy
from cardkit.games.klondike.rules import COLUMNS, Klondike


def digs(view: Klondike, move: str) -> int:
    """Turn up a face-down card when you can, in the column that has the most."""
    if move[0] not in COLUMNS:
        return 0
    left = view.pile(move[0])[: -len(view.run(move))]
    return len(left) if left and not left[-1].rank else 0


def scores(view: Klondike, move: str) -> bool:
    """Play a card to its foundation."""
    return move[-1] == "F"


def uses_the_waste(view: Klondike, move: str) -> bool:
    """Bring a card in from the waste, to build on."""
    return move[0] == "W"


def turns_the_stock(view: Klondike, move: str) -> bool:
    """Turn the stock rather than move cards about for nothing."""
    return move in ("N", "R")


STRATEGY = Strategy(rules_of_thumb=(digs, scores, uses_the_waste, turns_the_stock))
