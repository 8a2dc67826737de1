"""A layout in black lines, for a photocopier. Red suits are hollow, and black ones solid."""

import re
from collections.abc import Iterable, Mapping
from html import escape

from cardkit.cards import DECK, SUITS, Card
from cardkit.drawing.art import HEIGHT, RANK_STROKES, SUIT_SHAPES, WIDTH
from cardkit.drawing.layout import Layout, Spot
from cardkit.drawing.picture import words_by

MM = 0.135
"""A unit of the layout, where there is room."""
_OUTLINE = f'x="1.5" y="1.5" width="{WIDTH - 3}" height="{HEIGHT - 3}" rx="8" stroke="#000"'
_BLANK = f'<rect {_OUTLINE} stroke-width="2.5" fill="#fff"/>'
_LATTICE = "".join(f"M{x} {y - 20}l13 20-13 20-13-20z" for x in (24, 50, 76) for y in (30, 70, 110))
_PLAIN = {
    "blank": _BLANK,
    "back": f'{_BLANK}<path d="{_LATTICE}" fill="none" stroke="#000" stroke-width="2"/>',
    "space": f'<rect {_OUTLINE} stroke-width="2" stroke-dasharray="9 8" fill="none"/>',
}


def hollow_reds(markup: str, tag: str = "span") -> str:
    """Mark each ♥ and ♦ in the text, for a style sheet to draw in outline."""
    return re.sub(
        "<[^>]*>|([♥♦])", lambda at: f'<{tag} class="red">{at[1]}</{tag}>' if at[1] else at[0], markup
    )


def definitions_for(markup: str) -> str:
    """One <svg> with the art that these pictures use. It names no other card."""
    used = set(re.findall(r'<use href="#ink-(\w+)"', markup))
    parts = _PLAIN | {card: _face(card) for card in DECK if card in used}
    for suit in SUITS:
        paint = 'fill="#fff" stroke="#000" stroke-width="1.9"' if suit in "DH" else ""
        parts[suit] = f'<path d="{SUIT_SHAPES[suit]}" {paint}/>'
    for rank, strokes in enumerate(RANK_STROKES, 1):
        parts[f"{rank}"] = f'<path d="{strokes}" fill="none" stroke="#000" stroke-width="3.4"/>'
    groups = "".join(f'<g id="ink-{name}">{svg}</g>' for name, svg in parts.items())
    return f'<svg class="art" aria-hidden="true"><defs>{groups}</defs></svg>'


def _face(card: Card) -> str:
    """The rank has its suit both below and beside it, so that either edge is enough."""

    def part(name: object, x: float, y: float, size: float) -> str:
        return f'<use href="#ink-{name}" transform="matrix({size} 0 0 {size} {x} {y})"/>'

    corner = part(card.rank, 9, 7, 1.05) + part(card.suit, 17, 49, 1.1) + part(card.suit, 80, 18, 1.1)
    return _BLANK + corner + part(card.rank, 48, 42, 1.8) + part(card.suit, 62, 110, 1.9)


def _use(name: str, x: float, y: float) -> str:
    return f'<use href="#ink-{name}" x="{x:g}" y="{y:g}"/>'


def _text(text: str, x: float, y: float, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" class="{style}">{hollow_reds(escape(text), "tspan")}</text>'


def _spot(spot: Spot, tag: str) -> Iterable[str]:
    middle, placed = spot.x + WIDTH / 2, spot.placed()
    if spot.empty is not None and not placed:
        yield _use("space", spot.x, spot.y)
        yield _text(spot.empty, middle, spot.y + 87, "wanted") if spot.empty else ""
    for from_top, (card, x, y) in zip(range(len(placed), 0, -1), placed, strict=True):
        if from_top <= spot.spread:
            yield _use(card if card.rank else "back", x, y)
        elif from_top == spot.spread + 1:  # an edge, to show that the pile goes on
            yield _use("blank", x - 4, y - 4)
    if tag:
        yield f'<rect x="{spot.x - 8:g}" y="{spot.y + 100:g}" width="46" height="32" rx="6" class="tag"/>'
        yield _text(tag, spot.x + 15, spot.y + 124, "label")
    for text, y, is_note in words_by(spot):
        yield _text(text, middle, y, "note" if is_note else "label")


def draw_in_ink(layout: Layout, tags: Mapping[str, str]) -> str:
    """`tags` gives some spots a short name to be written by. The page needs `definitions_for` its pictures."""
    spots = "".join(part for spot in layout.spots for part in _spot(spot, tags.get(spot.id, "")))
    captions = "".join(_text(text, x, y, "caption") for text, x, y in layout.captions)
    description = escape(". ".join(spot.describe() for spot in layout.spots))
    return (
        f'<svg class="table" viewBox="0 0 {layout.width:g} {layout.height:g}" width="{layout.width * MM:.0f}mm" '
        f'role="img" aria-label="{description}">{spots}{captions}</svg>'
    )
