"""Betsy Ross's moves in words."""

from cardkit.cards import a_rank
from cardkit.coach.explain import listed
from cardkit.drawing.wording import Wording
from cardkit.games.betsy_ross.rules import BetsyRoss


def wording(view: BetsyRoss, move: str) -> Wording:
    if move == "R":
        return Wording("Redeal", "")
    card = view.waste[-1] if move[0] == "W" else view.stock[0]
    if move == "N":
        return Wording("Put", f"{card.label} on the waste", (card,))
    return Wording("Play", f"{card.label} to foundation {move[-1]}", (card,))


def forced(view: BetsyRoss, move: str) -> str:
    if move == "N":
        needs = listed(map(a_rank, dict.fromkeys(rank for rank in view.needs if rank)), "or")
        return f"Nothing fits: the foundations need {needs}."
    if move == "R":
        return f"The stock is empty, and {view.waste[-1].label} fits no foundation."
    return "The stock is empty, and no other foundation takes it."
