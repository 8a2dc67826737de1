"""A layout in black lines, for a photocopier. Red suits are hollow, and black ones solid."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from urllib.parse import quote

from cardkit.cards import DECK, SUIT_SYMBOLS, SUITS, Card
from cardkit.drawing.art import HEIGHT, RANK_STROKES, SUIT_SHAPES, WIDTH
from cardkit.drawing.layout import Layout, Placed, Spot
from cardkit.drawing.picture import words_by

MM = 0.13
"""A unit of the layout, where there is room."""
SQUAT = 0.75
"""Cards with no pips can be shorter, and the whole table with them, which saves a quarter of the paper."""
TALL = HEIGHT * SQUAT
ROOMY_ACROSS, ROOMY_DOWN = 50, 42
_FACES = {
    "whole": ((20, 11, 1.9), (64, 75, 2)),
    "left": ((9, 9, 1.1), (17, 54, 1.15)),
    "wide": ((13, 11, 1.7), (27, 76, 1.7)),
    "top": ((24, 6, 1.0), (63, 17, 1.1)),
    "tall": ((19, 8, 1.35), (68, 23, 1.45)),
}
"""For each part of a card that may show: the place and size of its rank, and of its suit."""
_SHAPES = SUIT_SHAPES | {
    "C": "".join(f"M{x - 4} {y}a4 4 0 0 0 8 0a4 4 0 0 0-8 0" for x, y in ((0, -6.5), (-6.3, 2.2), (6.3, 2.2)))
    + "M-1-3v4h-2v2h2l-2.5 7.5h7L1 3h2V1H1v-4z"
}
"""A club's leaves stand apart, or a small one would blot into a spade."""
_OUTLINE = f'x="1.5" y="1.5" width="{WIDTH - 3}" height="{TALL - 3:g}" rx="8" stroke="#000"'
_BLANK = f'<rect {_OUTLINE} stroke-width="2.5" fill="#fff"/>'
_LATTICE = "".join(f"M{x} {y}l13 20-13 20-13-20z" for x in (24, 50, 76) for y in (12, 52))
_PLAIN = {
    "blank": _BLANK,
    "back": f'{_BLANK}<path d="{_LATTICE}" fill="none" stroke="#000" stroke-width="2"/>',
    "space": f'<rect {_OUTLINE} stroke-width="2" stroke-dasharray="9 8" fill="none"/>',
}


def with_suits_marked(markup: str, tag: str = "span") -> str:
    """Give each suit's sign in the text, outside pictures, a class for `suit_styles` to draw it by."""
    classes = {sign: suit for suit, sign in SUIT_SYMBOLS.items()}

    def marked(found: re.Match[str]) -> str:
        rank, sign = found.groups()
        if not sign:
            return found[0]
        suit = f'<{tag} class="{classes[sign]}">{sign}</{tag}>'
        return f'<{tag} class="card">{rank}{suit}</{tag}>' if rank else suit

    return re.sub(f"(?s)<svg.*?</svg>|<[^>]*>|(10|[2-9AJQK]|)([{''.join(classes)}])", marked, markup)


def suit_styles() -> str:
    """In many fonts the signs are too small to be drawn hollow, so the cards' own shapes stand in for them."""
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-11 -12 22 24" width="22" height="24">{}</svg>'
    return "\n".join(
        f"span.{suit} {{ content: url(data:image/svg+xml,{quote(svg.format(_suit(suit)))}); }}"
        for suit in SUITS
    )


def _suit(suit: str) -> str:
    paint = 'fill="#fff" stroke="#000" stroke-width="1.9" stroke-linejoin="round"' if suit in "DH" else ""
    return f'<path d="{_SHAPES[suit]}" {paint}/>'


def definitions_for(markup: str) -> str:
    """One <svg> with the art that these pictures use. It names no other card."""
    used = set(re.findall(r'<use href="#ink-(\w+)"', markup))
    parts = _PLAIN | {card + part: _face(card, part) for card in DECK for part in _FACES if card + part in used}
    parts |= {suit: _suit(suit) for suit in SUITS}
    for rank, strokes in enumerate(RANK_STROKES, 1):
        parts[f"{rank}"] = f'<path d="{strokes}" fill="none" stroke="#000" stroke-width="3.4"/>'
    groups = "".join(f'<g id="ink-{name}">{svg}</g>' for name, svg in parts.items())
    return f'<svg class="art" aria-hidden="true"><defs>{groups}</defs></svg>'


def _face(card: Card, showing: str) -> str:
    return _BLANK + "".join(
        f'<use href="#ink-{name}" transform="matrix({size} 0 0 {size} {x} {y})"/>'
        for name, (x, y, size) in zip((card.rank, card.suit), _FACES[showing], strict=True)
    )


def _showing(card: Placed, later: list[Placed]) -> str:
    """The part that later cards leave clear, so that the index can be as large as there is room for."""
    shifts = ((x - card.x, y - card.y) for _, x, y in later)
    over = [(across, down) for across, down in shifts if abs(across) < WIDTH and abs(down) < TALL]
    if beside := [across for across, down in over if across > 0 and down < ROOMY_DOWN / 2]:
        return "wide" if min(beside) >= ROOMY_ACROSS else "left"
    if over:
        return "tall" if min(down for _, down in over) >= ROOMY_DOWN else "top"
    return "whole"


def _use(name: str, x: float, y: float) -> str:
    return f'<use href="#ink-{name}" x="{x:.0f}" y="{y:.0f}"/>'


def _text(text: str, x: float, y: float, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{style}">{with_suits_marked(escape(text), "tspan")}</text>'


def _cards(layout: Layout) -> Iterator[str]:
    """Of a stacked pile, only an edge is drawn: its cards' names are not even in the file."""
    spread = [
        [Placed(card, x, y * SQUAT) for card, x, y in spot.placed()[-spot.spread :]] for spot in layout.spots
    ]
    later = [card for cards in spread for card in cards]
    for spot, cards in zip(layout.spots, spread, strict=True):
        if len(spot.cards) > spot.spread:
            yield _use("blank", spot.x - 6, spot.y * SQUAT - 5)
        for each in cards:
            del later[0]
            yield _use(each.card + _showing(each, later) if each.card.rank else "back", each.x, each.y)


def _markings(spot: Spot, tag: str) -> Iterator[str]:
    middle, top = spot.x + WIDTH / 2, spot.y * SQUAT
    if spot.empty is not None and not spot.cards:
        yield _use("space", spot.x, top)
        yield _text(spot.empty, middle, top + 64, "wanted") if spot.empty else ""
    if tag:
        yield f'<rect x="{spot.x - 12:.0f}" y="{top + 68:.0f}" width="46" height="30" rx="6" class="tag"/>'
        yield _text(tag, spot.x + 11, top + 92, "label")
    for text, y, is_note in words_by(spot):
        below = y - spot.y + (4 if spot.label_above else TALL - HEIGHT - 3)
        yield _text(text, middle, top + below, "note" if is_note else "label")


def with_room_for_ink(spot: Spot) -> Spot:
    """A pile that spreads downward is stretched first, so that its cards can still be read once it is squat."""
    if not spot.down:
        return spot
    return replace(spot, down=spot.down / SQUAT + 1, steps=(spot.steps[0] / SQUAT, spot.steps[1] / SQUAT))


def draw_in_ink(layout: Layout, tags: Mapping[str, str]) -> str:
    """`tags` gives some spots a short name to be written by. The page needs `definitions_for` its pictures."""
    parts = [
        *_cards(layout),
        *(part for spot in layout.spots for part in _markings(spot, tags.get(spot.id, ""))),
        *(_text(text, x, y * SQUAT + 3, "caption") for text, x, y in layout.captions),
    ]
    description = escape(". ".join(spot.describe() for spot in layout.spots))
    return (
        f'<svg class="table" viewBox="0 -6 {layout.width:g} {layout.height * SQUAT + 12:.0f}" '
        f'width="{layout.width * MM:.0f}mm" role="img" aria-label="{description}">{"".join(parts)}</svg>'
    )
