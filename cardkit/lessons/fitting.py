"""A table cut down to the room that its cards need: bare strips close up, and fanned piles fill a gap."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from cardkit.drawing.art import HEIGHT, WIDTH
from cardkit.drawing.layout import MARGIN, STEP, Layout, Spot

EDGE, GAP = 12, 30
"""The felt that is left round the table, and of a bare strip."""
NARROWEST = 420
"""Or a table of two cards would be blown up to fill the screen."""
LETTER, LINE = 14, 28
SHAPES = 1.45, 0.9
"""Width over height, of the room that a laptop and a phone have for the felt."""
FAN_ROWS = 8, 21
"""The fewest and the most cards that a row of a fanned pile has room for."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def _round(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _spot_box(spot: Spot) -> Box:
    """A spot's cards and words. A short pile keeps all its room, so that a row of them stays even."""
    _, x, y = spot.placed()[-1] if spot.cards and (spot.across or spot.down) else (None, spot.x, spot.y)
    x = max(x, spot.x + spot.across * (spot.across <= 2 * STEP))
    words = LINE * (bool(spot.label) + bool(spot.note))
    overhang = max(0, LETTER * max(len(spot.label), len(spot.note)) - WIDTH) / 2
    above, below = (words + 4, 0) if spot.label_above else (0, words)
    right = max(x, spot.x + overhang) + WIDTH
    return Box(spot.x - overhang, spot.y - above, right, max(y, spot.y + below) + HEIGHT)


def boxes(layout: Layout) -> Iterator[Box]:
    """All that is drawn."""
    yield from map(_spot_box, layout.spots)
    yield from (Box(x, y - 20, x + LETTER * len(text), y + 6) for text, x, y in layout.captions)


class Axis:
    """One direction across the table, with its bare stretches closed up."""

    def __init__(self, spans: Iterable[tuple[float, float]]) -> None:
        self.start: float = EDGE
        self.used: list[tuple[float, float]] = []
        for start, end in sorted(spans):
            if self.used and start <= self.used[-1][1] + GAP:
                first, last = self.used.pop()
                start, end = first, max(last, end)
            self.used.append((start, end))

    def holds(self, start: float, end: float) -> bool:
        return any(first - EDGE <= start and end <= last + EDGE for first, last in self.used)

    def __call__(self, at: float) -> float:
        reached = self.start
        for start, end in self.used[:-1]:
            if at <= end + EDGE:
                return round(reached + at - start)
            reached += end - start + GAP
        return round(reached + at - self.used[-1][0])


def _fans(layout: Layout, per_row: int) -> Layout:
    """Only what fanning out adds to a layout, in rows of this length."""
    fans = Layout(2 * MARGIN + WIDTH + STEP * (per_row - 1), 0, layout.spots[:])
    fans.fan_out()
    return replace(fans, spots=fans.spots[len(layout.spots) :], height=max(0, fans.height - MARGIN))


def _smallness(table: Box) -> float:
    """How small a table of this size makes the cards. A laptop counts double."""
    laptop, phone = (max(table.right / shape, table.bottom) for shape in SHAPES)
    return laptop**2 * phone


def _pile_row(layout: Layout) -> float:
    """The top of a last row of piles that lines up with nothing above it, and so can close up to admit a fan."""
    top = Axis((box.top, box.bottom) for box in boxes(layout)).used[-1][0]
    above, below = ({spot.x for spot in layout.spots if (spot.y >= top) == low} for low in (False, True))
    return top if above and not above & below else inf


class Frame:
    """The room that some layouts need between them. Each is then drawn in it, so no card moves of itself."""

    def __init__(self, first: Layout, *others: Layout) -> None:
        self._boxes: set[Box] = set()
        self._fanned: list[Layout] = []
        self._row_top = _pile_row(first) if _fans(first, FAN_ROWS[1]).spots else inf
        self._make_room(first, *others)

    @property
    def smallness(self) -> float:
        return _smallness(self._table)

    def _make_room(self, *layouts: Layout) -> None:
        for layout in layouts:
            self._boxes.update(boxes(layout))
            if _fans(layout, FAN_ROWS[1]).spots:
                self._fanned.append(layout)
        drawn = self._boxes or {Box(0, 0, 0, 0)}
        self._down = Axis((box.top, box.bottom) for box in drawn)
        self._above = Axis((box.left, box.right) for box in drawn if box.bottom <= self._row_top)
        self._row = Axis((box.left, box.right) for box in drawn if box.bottom > self._row_top)
        taken = [self._moved(box) for box in drawn]
        self._per_row, self._step, self._fan_box = FAN_ROWS[1], float(STEP), Box(EDGE, EDGE, EDGE, EDGE)
        if self._fanned:
            self._place_fans(taken)
        self._table = _round([*taken, self._fan_box, Box(0, 0, NARROWEST - EDGE, 0)])
        upper = _round(self._moved(box) for box in drawn if box.bottom <= self._row_top)
        if not self._fanned or (self._row_top < inf and self._fan_box.top >= upper.bottom):
            self._above.start += (self._table.right - upper.right) // 2

    def _across(self, y: float) -> Axis:
        return self._row if y > self._row_top else self._above

    def _moved(self, box: Box) -> Box:
        across = self._across(box.bottom)
        return Box(across(box.left), self._down(box.top), across(box.right), self._down(box.bottom))

    def _place_fans(self, taken: list[Box]) -> None:
        """Try one, two and three rows, below the table and to the right of its lowest piles."""
        table = _round(taken)
        most = max(len(fan.cards) for layout in self._fanned for fan in _fans(layout, 104).spots)
        tops = {box.bottom + EDGE for box in taken}
        choices: list[tuple[tuple[float, float, float], int, Box]] = []
        for rows in (1, 2, 3):
            per_row = min(max(FAN_ROWS[0], ceil(most / rows)), FAN_ROWS[1])
            if choices and per_row == choices[-1][1]:
                continue
            height = max(_fans(layout, per_row).height for layout in self._fanned)
            # Higher up, a fan would be taken for cards in play.
            for top in {
                max(EDGE, table.bottom - height),
                *(top for top in tops if top + height >= table.bottom - LINE),
            }:
                beside = [box.right + GAP for box in taken if box.top < top + height and top < box.bottom]
                left = max(beside, default=EDGE)
                box = Box(left, top, max(table.right, left + WIDTH + STEP * (per_row - 1)), top + height)
                whole = _round([table, box])
                # One row is easier to read than two, and the piles that get fanned lie low on the table.
                choices.append(
                    ((_smallness(whole) * 1.15**rows, whole.right * whole.bottom, -top), per_row, box)
                )
        _, self._per_row, self._fan_box = min(choices)
        self._step = min(WIDTH + 8, self._fan_room // max(1, min(most, self._per_row) - 1))

    @property
    def _fan_room(self) -> float:
        return self._fan_box.right - self._fan_box.left - WIDTH

    def _holds(self, layout: Layout) -> bool:
        return _fans(layout, self._per_row).height <= self._fan_box.bottom - self._fan_box.top and all(
            self._across(box.bottom).holds(box.left, box.right) and self._down.holds(box.top, box.bottom)
            for box in boxes(layout)
        )

    def fit(self, layout: Layout) -> Layout:
        """The layout in this frame, with its piles fanned out. The frame grows if it must, and never shrinks."""
        if not self._holds(layout):
            self._make_room(layout)

        def moved(x: float, y: float) -> tuple[float, float]:
            return self._across(y + 1)(x), self._down(y)

        def in_gap(x: float, y: float) -> tuple[float, float]:
            return x - MARGIN + self._fan_box.left, y + self._fan_box.top

        fans = _fans(layout, self._per_row)
        for fan in fans.spots:
            fan.steps, fan.across = (STEP, self._step), min(self._fan_room, self._step * (len(fan.cards) - 1))
        spots, captions = [], []
        for part, place in ((layout, moved), (fans, in_gap)):
            for spot in part.spots:
                x, y = place(spot.x, spot.y)
                spots.append(replace(spot, x=x, y=y, origin=spot.origin and moved(*spot.origin)))
            captions += [(text, *place(x, y)) for text, x, y in part.captions]
        width, height = self._table.right + EDGE, self._table.bottom + EDGE
        return replace(layout, width=width, height=height, spots=spots, captions=captions)
