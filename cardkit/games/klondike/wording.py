"""Klondike's moves in words."""

from cardkit.drawing.wording import Wording
from cardkit.games.klondike.rules import Klondike


def wording(view: Klondike, move: str) -> Wording:
    if move in ("N", "R"):
        return Wording("Turn", "the stock") if move == "N" else Wording("Redeal", "")
    card = view.run(move)[0]
    if move[1] == "F":
        return Wording("Move", f"{card.label} to its foundation", (card,))
    target = view.pile(move[1])
    back = "back " * (move[0] == card.suit)
    place = f"onto {target[-1].label}" if target else f"into column {move[1]}"
    return Wording("Move", f"{card.label} {back}{place}", (card,))


def forced(view: Klondike, move: str) -> str:
    return "No card has anywhere to go." if move in ("N", "R") else "It is the only move."
