"""Small charts as plain SVG, so that a served page never loads matplotlib."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from math import ceil, floor, log10
from typing import NamedTuple

WIDTH, LEFT, RIGHT = 440, 58, 420
BLUE, ORANGE, GREY, INK = "#0072b2", "#b84a00", "#8a8a8a", "#1c1f26"
ROW = 48


@dataclass(frozen=True, repr=False)
class Figure:
    shapes: str
    height: float
    description: str
    """All that the picture shows, for those who cannot see it."""
    caption: str = ""

    @property
    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.height:g}" font-size="14" '
            f'font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif" fill="{INK}">'
            f'<rect width="{WIDTH}" height="{self.height:g}" rx="8" fill="#fff"/>{self.shapes}</svg>'
        )

    def _repr_html_(self) -> str:
        # Jupyter gives an SVG output no alt text, and hides it in a notebook that is not yet trusted.
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
        image = f'<img width="560" style="max-width:100%" alt="{escape(self.description)}" src="{source}">'
        return f"{image}<p><em>{escape(self.caption)}</em></p>" if self.caption else image

    def __repr__(self) -> str:
        return f"{self.description} {self.caption}".strip()


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def text(self, style: str) -> str:
        return f"{self.value:{style}} ({self.low:{style}} to {self.high:{style}})"


class Row(NamedTuple):
    label: str
    estimate: Estimate
    colour: str = BLUE
    claim: float | None = None


class Axis:
    """Covers zero and some values with round ticks, between two places on the picture."""

    def __init__(self, values: Iterable[float], start: float, end: float, style: str, steps: int = 5) -> None:
        ends = [0, *values]
        rough = (max(ends) - min(ends) or 1) / steps
        unit = 10 ** floor(log10(rough))
        step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= rough * 0.999)
        first = floor(round(min(ends) / step, 6))
        last = max(ceil(round(max(ends) / step, 6)), first + 1)
        self.ticks: list[float] = [count * step for count in range(first, last + 1)]
        self.start, self.end, self.percent = start, end, style.endswith("%")

    def place(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(self.start + (self.end - self.start) * (value - low) / (high - low), 1)

    def label(self, tick: float) -> str:
        return f"{100 * tick:g}%" if self.percent else f"{tick:g}"


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = INK) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str = "#e2e2e2", width: float = 1) -> str:
    return f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" stroke="{colour}" stroke-width="{width:g}"/>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{colour}"/>'


def upright(x: float, y: float, words: str) -> str:
    return f'<g transform="translate({x:g} {y:g}) rotate(-90)">{text(0, 0, words)}</g>'


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="4.5" fill="{colour}"/>'


def _bottom_axis(axis: Axis, y: float, title: str) -> str:
    ticks = "".join(text(axis.place(tick), y + 18, axis.label(tick)) for tick in axis.ticks)
    return line(axis.start, y, axis.end, y, GREY) + ticks + text((axis.start + axis.end) / 2, y + 40, title)


def intervals(rows: Sequence[Row], title: str, style: str = ".1%", caption: str = "") -> Figure:
    """A labelled dot and bar for each estimate, and a diamond for what was claimed."""
    ends = [end for row in rows for end in (*row.estimate, row.claim or 0)]
    axis, bottom = Axis(ends, 24, RIGHT - 4, style), ROW * len(rows) + 10
    shapes, said = _bottom_axis(axis, bottom, title), []
    for index, (label, estimate, colour, claim) in enumerate(rows):
        y, (middle, low, high) = ROW * index + 36, map(axis.place, estimate)
        for tick in axis.ticks:
            shapes += line(axis.place(tick), y - 9, axis.place(tick), y + 9, "#ddd" if tick else INK)
        shapes += text(16, y - 13, label, "start") + text(RIGHT + 6, y - 13, f"{estimate.value:{style}}", "end")
        shapes += line(low, y, high, y, colour, 3) + _dot(middle, y, colour)
        said.append(f"{label}: {estimate.text(style)}")
        if claim is not None:
            shapes += f'<path d="M{axis.place(claim):g} {y - 7}l6 7-6 7-6-7z" fill="none" stroke="{ORANGE}" stroke-width="2"/>'
            said[-1] += f", claimed {claim:{style}}"
    return Figure(shapes, bottom + 52, f"{title}. {'; '.join(said)}.", caption)


def trend(
    points: dict[int, Estimate],
    across: str,
    up: str,
    style: str = ".1%",
    level: tuple[str, float] | None = None,
    caption: str = "",
) -> Figure:
    """A dot and bar for the estimate at each whole number, and a named line to compare them with."""
    top, bottom = 34 if level else 16, 240
    ends = [end for estimate in points.values() for end in estimate] + ([level[1]] if level else [])
    x_axis = Axis(points, LEFT + 12, RIGHT, "g", 10 if max(points) <= 12 else 5)
    y_axis = Axis(ends, bottom, top, style)
    shapes = _bottom_axis(x_axis, bottom, across) + upright(16, (top + bottom) / 2, up)
    for tick in y_axis.ticks:
        y = y_axis.place(tick)
        shapes += line(LEFT + 4, y, RIGHT, y) + text(LEFT, y + 5, y_axis.label(tick), "end")
    said = [
        f"{at}: {each.text(style) if each.low < each.high else format(each.value, style)}"
        for at, each in points.items()
    ]
    if level:
        y = y_axis.place(level[1])
        said.append(f"{level[0]}: {level[1]:{style}}")
        shapes += line(LEFT + 4, y, RIGHT, y, ORANGE, 2) + line(LEFT + 4, 15, LEFT + 28, 15, ORANGE, 2)
        shapes += text(LEFT + 34, 20, said[-1], "start", ORANGE)
    for at, estimate in points.items():
        x, (middle, low, high) = x_axis.place(at), map(y_axis.place, estimate)
        shapes += line(x, low, x, high, BLUE, 2) + _dot(x, middle, BLUE)
    return Figure(shapes, bottom + 52, f"{up}, by {across.lower()}. {'; '.join(said)}.", caption)
