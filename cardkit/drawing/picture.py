"""A layout as SVG: the felt's markings, which boards use too, and whole static pictures."""

from collections.abc import Iterable, Iterator
from html import escape

from cardkit.cards import Card
from cardkit.drawing.art import HEIGHT, WIDTH, art_id, definitions
from cardkit.drawing.layout import Layout, Spot

FELT = "#14613f"
LINE = 30
_FONT = 'font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif" font-size="23" fill="#fff"'


def markings(layout: Layout) -> str:
    """The outlines and labels that lie under the cards."""
    captions = (f'<text x="{x:g}" y="{y:g}">{escape(text)}</text>' for text, x, y in layout.captions)
    spots = "".join(map(_marking, layout.spots))
    return f'<g {_FONT}><g text-anchor="middle">{spots}</g>{"".join(captions)}</g>'


def _marking(spot: Spot) -> str:
    svg, middle = "", spot.x + WIDTH / 2
    if spot.empty is not None and (not spot.cards or spot.moves):
        svg += (
            f'<rect x="{spot.x + 2:g}" y="{spot.y + 2:g}" width="{WIDTH - 4}" height="{HEIGHT - 4}" rx="7" '
            'fill="#0002" stroke="#fff6" stroke-width="2"/>'
        )
    if spot.empty and not spot.cards:
        svg += (
            f'<text x="{middle:g}" y="{spot.y + 87:g}" font-size="48" opacity=".6">{escape(spot.empty)}</text>'
        )
    for text, y, is_note in words_by(spot):
        style = 'font-size="21" opacity=".85"' if is_note else 'font-weight="600"'
        svg += f'<text x="{middle:g}" y="{y:g}" {style}>{escape(text)}</text>'
    return svg


def words_by(spot: Spot) -> Iterator[tuple[str, float, bool]]:
    """A spot's label and note: each with its baseline, and whether it is the note."""
    y = spot.y - 12 if spot.label_above else spot.y + HEIGHT + 26
    for text, is_note in ((spot.label, False), (spot.note, True)):
        if text:
            yield text, y, is_note
            y += 26


def draw_with_figures(layout: Layout, title: str, caption: str = "") -> str:
    lines = [title, " · ".join(f"{name} {value}" for name, value in layout.figures.items())]
    for name, *figures in layout.scores[1:]:
        pairs = zip(layout.scores[0][1:], figures, strict=True)
        lines.append(f"{name}: " + ", ".join(f"{heading.lower()} {figure}" for heading, figure in pairs))
    return draw(layout, [*lines, caption] if caption else lines)


def draw(layout: Layout, lines: Iterable[str] = (), scale: float = 0.65) -> str:
    """A layout on felt, under some lines of text, with a description for those who cannot see it."""
    lines = list(lines)
    top = LINE * len(lines) + 14 * bool(lines)
    width, height = layout.width, layout.height + top
    placed = [each for spot in layout.spots for each in spot.placed()]
    text = "".join(
        f'<text x="20" y="{LINE * row + 4}">{escape(line)}</text>' for row, line in enumerate(lines, 1)
    )
    description = ". ".join([*lines, *(spot.describe() for spot in layout.spots)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" role="img"><title>{escape(lines[0] if lines else "Cards")}</title>'
        f"<desc>{escape(description)}</desc>{definitions(each.card for each in placed)}"
        f'<rect width="{width:g}" height="{height:g}" rx="16" fill="{FELT}"/><g {_FONT}>{text}</g>'
        f'<g transform="translate(0 {top})">{markings(layout)}{uses(placed)}</g></svg>'
    )


def uses(placed: Iterable[tuple[Card, float, float]]) -> str:
    return "".join(f'<use href="#{art_id(card)}" x="{x:g}" y="{y:g}"/>' for card, x, y in placed)
