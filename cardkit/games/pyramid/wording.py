"""Pyramid's moves in words."""

from cardkit.coach.explain import listed
from cardkit.drawing.wording import Wording
from cardkit.games.pyramid.players import cards_of
from cardkit.games.pyramid.rules import Pyramid


def wording(view: Pyramid, move: str) -> Wording:
    if "+" in move:
        return Wording("Pair", listed(cards_of(move), "with"), cards_of(move))
    if view.stock:
        return Wording("Put", f"{view.stock[0].label} on the waste", view.stock[:1])
    return Wording("Redeal", "")


def forced(view: Pyramid, move: str) -> str:
    return "It is the only move." if "+" in move else "No two cards that you may pair add up to 13."
