"""Moves on four waste piles, in words. Calculation shares them."""

from collections.abc import Sequence

from cardkit.cards import Card, Cards
from cardkit.coach.explain import listed
from cardkit.drawing.wording import Wording
from cardkit.games.sir_tommy.players import scores
from cardkit.games.sir_tommy.rules import SirTommy

MOST_NAMED = 4


def lays(move: str) -> bool:
    return move in ("1", "2", "3", "4")


def pile_of(view: SirTommy, move: str) -> Cards:
    """The pile that a move lays a card on, or plays one from."""
    return view.piles[int(move[0]) - 1]


def card_moved(view: SirTommy, move: str) -> Card:
    return pile_of(view, move)[-1] if scores(move) and move[0] != "F" else view.stock[0]


def tops(view: SirTommy) -> Cards:
    """The cards that could go to a foundation if one needed them."""
    return (*(pile[-1] for pile in view.piles if pile), *(() if view.one_per_pile else view.stock[:1]))


def playable(view: SirTommy) -> Cards:
    return tuple(dict.fromkeys(card_moved(view, move) for move in view.moves() if scores(move)))


def passed_over(cards: Cards) -> str:
    return f"A foundation can take {listed(cards, 'or')} now, and a card there is in nobody's way."


def some(cards: Sequence[Card]) -> str:
    """A few cards by name, and many by number."""
    return listed(cards) if len(cards) <= MOST_NAMED else f"{len(cards)} cards"


def share(part: int, whole: int) -> str:
    return f"{part} of them" if part < whole else {1: "which is", 2: "both"}.get(whole, "all")


def wording(view: SirTommy, move: str) -> Wording:
    if move == "N":
        return Wording("Start", "the next round")
    card = card_moved(view, move)
    if scores(move):
        return Wording("Play", f"{card.label} to foundation {move[1]}", (card,))
    return Wording("Lay", f"{card.label} on pile {move}", (card,))


def forced(view: SirTommy, move: str) -> str:
    if lays(move):
        return "It is the only pile that has had no card this round."
    if move != "N":
        return "The stock is empty, and no other card fits a foundation."
    return f"No foundation can take {listed(tops(view), 'or')}." if any(view.piles) else "The piles are empty."
