"""Calculation's table: Sir Tommy's, with what each foundation needs next."""

from cardkit.cards import rank_label
from cardkit.drawing.layout import Layout, Seating
from cardkit.games.calculation.rules import ORDERS, Calculation
from cardkit.games.sir_tommy.layout import layout as sir_tommy_layout


def layout(view: Calculation, seating: Seating) -> Layout:
    table = sir_tommy_layout(view, seating)
    for spot in table.spots:
        if spot.id[0] == "f":
            later = " ".join(map(rank_label, ORDERS[int(spot.id[1]) - 1][len(spot.cards) + 1 :][:3]))
            spot.note = later and f"then {later}"
    return table
