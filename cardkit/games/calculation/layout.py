"""Calculation's table: Sir Tommy's, with the ranks that each foundation still needs."""

from cardkit.cards import KING, rank_label
from cardkit.drawing.layout import Layout, Seating
from cardkit.games.calculation.rules import ORDERS, Calculation
from cardkit.games.sir_tommy.layout import layout as sir_tommy_layout

LINE = 34
"""The room for a line of text."""
MARGIN = 44
"""And for the column of turns."""


def layout(view: Calculation, seating: Seating) -> Layout:
    felt = sir_tommy_layout(view, seating)
    spots = {spot.id: spot for spot in felt.spots}
    felt.height += LINE
    felt.width += MARGIN
    first = min(view.heights) + 1
    rows = {turn: 277 + LINE * (turn - first + 2) for turn in range(first, KING + 1)}
    felt.captions += [("Counts in", 76, 267), ("Turn", 8, 267 + LINE)]
    felt.captions += [(f"{turn}:", 14, y) for turn, y in rows.items()]
    for step, (order, height) in enumerate(zip(ORDERS, view.heights, strict=True), 1):
        ranks = [rank_label(rank) for rank in order[height:]]
        spots[f"f{step}"].note = f"then {' '.join(ranks[1:4])}" if ranks[1:] else ""
        spots[f"p{step}"].y += LINE
        spots[f"p{step}"].x += MARGIN
        spots[f"f{step}"].x += MARGIN
        # Choosing a pile means knowing what is needed late, so each whole count is listed beside the piles.
        x = 44 * step + 32
        felt.captions.append((f"{step}s", x, 267 + LINE))
        felt.captions += [(rank, x, rows[turn]) for turn, rank in enumerate(ranks, height + 1)]
    return felt
