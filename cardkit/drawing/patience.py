"""Pieces that the patiences' layouts share."""

from collections.abc import Iterable

from cardkit.cards import rank_label
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.rules.redealing import Redealing

WASTE_KEYS = ("N", "P", "Enter", "Space")


def typed(moves: Iterable[str]) -> dict[str, str]:
    """Keys for moves that are typed just as they are written."""
    return {" ".join(move): f"play {move}" for move in moves}


def needs(rank: int | None) -> str:
    return f"needs {rank_label(rank)}" if rank else "done"


def stock_spot(view: Redealing, x: float, y: float, moves: dict[str, str], key: str = "") -> Spot:
    return Spot(
        "stock",
        "Stock",
        x,
        y,
        view.stock[::-1],
        label=f"Stock {len(view.stock)}",
        empty="↻" if "R" in view.stock_moves() else "",
        moves=moves if view.stock else {},
        tap=None if view.stock else "R",
        key=key,
        readable=True,
    )


def waste_spot(
    view: Redealing, x: float, y: float, moves: dict[str, str], across: float, key: str = ""
) -> Spot:
    name = view.waste_name.capitalize()
    return Spot(
        "waste",
        name,
        x,
        y,
        view.waste,
        across=across,
        label=f"{name} {len(view.waste)}",
        moves=moves if view.waste else {},
        key=key,
        readable=True,
    )


def with_stock_controls(
    layout: Layout, view: Redealing, seating: Seating, keys: Iterable[str] = WASTE_KEYS
) -> Layout:
    """Add the figures, keys and button for going through the stock."""
    move = view.discard if view.stock else "R"
    left = "no limit" if view.redeals_left is None else str(view.redeals_left)
    layout.figures |= ({"Pass": str(view.pass_number)} if view.redeals != 0 else {}) | {"Redeals left": left}
    layout.keys |= dict.fromkeys(keys, f"play {move}") | typed("R")
    layout.buttons = {"Redeal" if move == "R" and view.redeals != 0 else f"To the {view.waste_name}": move}
    layout.news = view.automatic(seating.before)
    if seating.before and seating.before.pass_number < view.pass_number:
        layout.news.insert(0, f"The {view.waste_name} is turned over. This is pass {view.pass_number}.")
    if not view.stock:
        redeal = ", or redeal" if view.stock_moves() else ""
        layout.prompt = f"The stock is empty. Play the cards that are showing{redeal}."
    return layout
