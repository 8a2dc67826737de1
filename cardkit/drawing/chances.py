"""A review's graph: the chance of a win through a game, with luck and choices drawn apart."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 420, 170
LEFT, RIGHT, TOP, BOTTOM = 46, 408, 26, 146
LUCK, CHOICE = "#2b6cb0", "#c2410c"
TITLES = {"%": "Your chance of a win", "points": "The lead to expect", "cards": "The score to expect"}


class Chance(NamedTuple):
    """At a choice, the chance of a win or the lead to expect: with the best move, and with the one played."""

    played: int
    """How many moves came before it."""
    before: float
    after: float


def graph(chances: Sequence[Chance], unit: str, numbered: Sequence[int] = ()) -> str:
    """Luck is the line from each choice to the next, and a choice's cost is the drop at it."""
    values = [value for each in chances for value in each[1:]]
    if unit == "cards":
        low, high = 0, 10 * max(1, ceil(max(values) / 10))
        ticks = {value: str(value) for value in (0, high // 2, high)}
    elif unit == "points":
        low, high = -50 * ceil(max(0, -min(values)) / 50), 50 * max(1, ceil(max(values) / 50))
        ticks = {value: f"{value:+}" if value else "0" for value in (low, 0, high)}
    else:
        low, high = 0, next(top for top in (10, 20, 50, 100) if top >= 100 * max(values))
        ticks = {value: f"{value}%" for value in (0, high // 2, high)}
    scale, last = 100 if unit == "%" else 1, max(1, chances[-1].played)

    def x(index: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * index / last:.1f}"

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value * scale - low) / (high - low), 1)

    luck = "".join(
        f"M{x(one.played)} {y(one.after)}L{x(two.played)} {y(two.before)}" for one, two in pairwise(chances)
    )
    drops = "".join(
        f"M{x(each.played)} {y(each.before)}V{y(each.after)}" for each in chances if each.after < each.before
    )
    parts = [
        f'<path d="M{LEFT} {y(value / scale)}H{RIGHT}" stroke="#ddd"/>'
        f'<text x="{LEFT - 6}" y="{y(value / scale) + 4}" text-anchor="end">{label}</text>'
        for value, label in ticks.items()
    ]
    parts += [
        f'<path d="{luck}M{LEFT} 9h20" stroke="{LUCK}" stroke-width="1.5" stroke-linecap="round"/>'
        f'<path d="{drops}M{LEFT + 100} 2v14" stroke="{CHOICE}" stroke-width="3.5"/>'
        f'<text x="{LEFT + 25}" y="13">luck</text><text x="{LEFT + 108}" y="13">what a choice cost</text>'
        f'<text x="{LEFT}" y="{HEIGHT - 6}">move 1</text>'
        f'<text x="{(LEFT + RIGHT) // 2}" y="{HEIGHT - 6}" text-anchor="middle" font-weight="bold">{TITLES[unit]}</text>'
        f'<text x="{RIGHT}" y="{HEIGHT - 6}" text-anchor="end">move {last}</text>'
    ]
    for each in chances:
        if each.played in numbered:
            above = max(TOP, y(each.before) - 11)
            parts.append(
                f'<circle cx="{x(each.played)}" cy="{above}" r="8" fill="{CHOICE}"/><text x="{x(each.played)}" '
                f'y="{above + 4.5}" text-anchor="middle" fill="#fff">{numbered.index(each.played) + 1}</text>'
            )
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{TITLES[unit]}, move by move" font-size="13" '
        f'fill="#333" style="display:block;width:100%;max-width:520px;background:#fff">{"".join(parts)}</svg>'
    )
