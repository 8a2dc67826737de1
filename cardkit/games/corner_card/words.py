"""Corner Card's moves in words."""

from cardkit.cards import Cards
from cardkit.drawing.wording import Wording
from cardkit.games.corner_card.cross import card_moved
from cardkit.games.corner_card.rules import PILES, CornerCard


def under(view: CornerCard, move: str) -> Cards:
    """The card of the cross that a move covers, if there is one."""
    return view.cross[int(move[1]) - 1][-1:] if move[1] in PILES else ()


def wording(view: CornerCard, move: str) -> Wording:
    if move == "R":
        return Wording("Turn", "the talon over")
    card, below = card_moved(view, move), under(view, move)
    in_cross = f"on {below[0].label}" if below else f"in space {move[1]}"
    where = {"F": "in its corner", "T": "on the talon"}.get(move[1], in_cross)
    return Wording("Put", f"{card.label} {where}", (card, *below))


def forced(view: CornerCard, move: str) -> str:
    if move == "DT":
        return "No corner or pile can take it, and no other card can move."
    if move == "R":
        return "The stock is empty, and no card can move."
    return "The stock is empty, and no other move is left."
