"""The cards as SVG, on a 100 by 140 grid. Ranks are strokes, not text, so no font is needed."""

from collections.abc import Iterable, Sequence

from cardkit.cards import ACE, JACK, KING, QUEEN, SUIT_NAMES, Card

WIDTH, HEIGHT = 100, 140

# A board's style sheet may set these variables. A static picture uses the fallbacks.
_INK = {"C": "#1c1f26", "D": "#c1121f", "H": "#c1121f", "S": "#1c1f26"}
_PAPER = "#fffdf7"
_GOLD = 'style="fill:var(--ck-gold,#e9b949)"'
_BLUE = 'style="fill:var(--ck-robe,#2b5c9b)"'
_SKIN = 'style="fill:var(--ck-skin,#fbe3c5)"'
_SOLID = 'fill="currentColor"'
# In monochrome the red suits are drawn in outline, since Corner Card needs the difference.
_HOLLOW = 'stroke="currentColor" style="fill:var(--ck-hollow,currentColor);stroke-width:var(--ck-edge,0)"'

SUIT_SHAPES = {
    "C": "M0-10a4.7 4.7 0 0 1 3.6 7.7A4.7 4.7 0 1 1 1 3.8Q1.3 8 3.8 10h-7.6Q-1.3 8-1 3.8"
    "A4.7 4.7 0 1 1-3.6-2.3A4.7 4.7 0 0 1 0-10z",
    "D": "M0-10.5Q3.5-4.6 8.2 0Q3.5 4.6 0 10.5Q-3.5 4.6-8.2 0Q-3.5-4.6 0-10.5z",
    "H": "M0 10C-2.5 5-9.5 1-9.5-4.2C-9.5-10.5-1.5-11 0-4.8C1.5-11 9.5-10.5 9.5-4.2C9.5 1 2.5 5 0 10z",
    "S": "M0-10.5C2.5-6 9-2.5 9 2.3C9 7.3 2.8 7.8 1 4Q1.2 8 3.8 10h-7.6Q-1.2 8-1 4"
    "C-2.8 7.8-9 7.3-9 2.3C-9-2.5-2.5-6 0-10.5z",
}
RANK_STROKES = (
    "M0 22L8 0l8 22M3 15h10",
    "M1.5 5.5C2-1.8 14.5-1.8 14.5 6C14.5 11 4 15 1.5 22H15",
    "M2 0h12L7 8.5C17 7.5 17 22 7.5 22Q3 22 1.2 18.5",
    "M12 22V0L.5 15.5H16",
    "M14 0H3.5L2.3 10C8 5.5 15 8.5 15 15C15 23 4.5 24 1.3 18.7",
    "M12 0C5 1 1.3 7 1.3 15a6.8 7 0 0 0 13.6 0a6.8 7 0 0 0-13.6 0",
    "M1 0h14Q7.5 10 6 22",
    "M8 10A5.7 5 0 0 1 8 0A5.7 5 0 0 1 8 10A6.9 6 0 0 0 8 22A6.9 6 0 0 0 8 10",
    "M4 22C11 21 14.7 15 14.7 7a6.8 7 0 0 0-13.6 0a6.8 7 0 0 0 13.6 0",
    "M-2.5 2.5L.5 0v22M7.5 5.5a5.2 5.5 0 0 1 10.4 0v11a5.2 5.5 0 0 1-10.4 0z",
    "M7 0h8M12.5 0v16C12.5 24 2 24 1.5 17",
    "M.5 8a7.5 8 0 0 1 15 0v6a7.5 8 0 0 1-15 0zM9.5 16l7 7.5",
    "M2 0v22M15 0L2 13.5M6.5 9l9 13",
)
_CORNERS = [(38, 26), (62, 26), (38, 114), (62, 114)]
_SIX = [*_CORNERS, (38, 70), (62, 70)]
_EIGHT = [*_CORNERS, (38, 55), (62, 55), (38, 85), (62, 85)]
_PIPS: dict[int, Sequence[tuple[float, float]]] = {
    2: [(50, 26), (50, 114)],
    3: [(50, 26), (50, 70), (50, 114)],
    4: _CORNERS,
    5: [*_CORNERS, (50, 70)],
    6: _SIX,
    7: [*_SIX, (50, 48)],
    8: [*_SIX, (50, 48), (50, 92)],
    9: [*_EIGHT, (50, 70)],
    10: [*_EIGHT, (50, 40.5), (50, 99.5)],
}

_ROBE = (
    '<path d="M27 70C27 56 37 51 46 48h12c9 3 21 8 21 22z" fill="currentColor"/>'
    f'<path d="M43 50l9 9 9-9 4 20H39z" {_BLUE}/>'
    f'<path d="M39 51l4-2 2 21h-6zM65 51l-4-2-2 21h6z" {_GOLD}/>'
)
_FACE = (
    f'<path d="M43.5 26h17v11c0 7-4 11-8.5 11s-8.5-4-8.5-11z" {_SKIN}/>'
    '<path d="M46 32.5q2-1.3 4 0M54 32.5q2-1.3 4 0M52 35l-1 4.5h2" fill="none"/>'
    '<path d="M48.2 35h.1M55.8 35h.1" stroke-width="2"/>'
)
_SMILE = '<path d="M49.5 42.5q2.5 1.8 5 0" fill="none" stroke="currentColor" stroke-width="1.2"/>'
_COURTS = {
    JACK: f'{_ROBE}<path d="M42 25h20c4 8 1 12 4 16-3 4-7 2-8 0H46c-1 2-5 4-8 0 3-4 0-8 4-16z" {_GOLD}/>'
    f'<path d="M41 49l5-4h12l5 4-6 5-5-4-5 4z" fill="#fff"/>{_FACE}{_SMILE}'
    f'<path d="M53 20C50 11 41 8 33 11c3 7 10 10 20 9z" {_GOLD}/>'
    '<path d="M41 26c-6-7 7-11 16-10s11 6 6 10z" fill="currentColor"/>'
    f'<path d="M42 24.5h20v4H42z" {_BLUE}/>'
    f'<path d="M77 70V50h2v20zM78 35q6 10 0 16-6-6 0-16z" {_GOLD}/>',
    QUEEN: f'{_ROBE}<path d="M42 25h20c6 9 1 16 6 25-4 5-9 3-11-1H47c-2 4-7 6-11 1 5-9 0-16 6-25z" {_GOLD}/>'
    f'<path d="M47 45h10l2 6-7 7-7-7z" {_SKIN}/>{_FACE}{_SMILE}'
    f'<path d="M43 27l-3-10 7 4 5-8 5 8 7-4-3 10q-9-3-18 0z" {_BLUE}/>'
    '<g fill="#fff"><circle cx="40" cy="16" r="2"/><circle cx="52" cy="12" r="2"/>'
    '<circle cx="64" cy="16" r="2"/><circle cx="52" cy="54" r="1.8"/></g>'
    '<path d="M79 50q1 10-4 18" fill="none" stroke-width="1.4"/>'
    '<path d="M76 42a3 3 0 1 1 6 0a3 3 0 1 1 0 6a3 3 0 1 1-6 0a3 3 0 1 1 0-6z" fill="currentColor"/>'
    f'<circle cx="79" cy="45" r="2.4" {_GOLD}/>',
    KING: f'{_ROBE}<path d="M42 25h20c3 7 2 13 4 19q-3 4-8 2H46q-5 2-8-2c2-6 1-12 4-19z" fill="#e4e4e4"/>{_FACE}'
    '<path d="M43.5 38q3 5 8.5 2 5.5 3 8.5-2c2 9-3 15-8.5 19-5.5-4-10.5-10-8.5-19z" fill="#fff"/>'
    '<path d="M49 44.5h6M49 48l1 4M55 48l-1 4" fill="none"/>'
    f'<path d="M42 28l-4-16 8 7 6-9 6 9 8-7-4 16z" {_GOLD}/><path d="M41.3 24.5h21.4L62 28H42z" '
    'fill="currentColor"/><path d="M76.5 62V40l2.5-5 2.5 5v22z" fill="#e4e4e4"/>'
    f'<path d="M72 61h14v3h-5.5v6h-3v-6H72z" {_GOLD}/>',
}
_BLANK = f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{_PAPER}" stroke="#0006"/>'
_LATTICE = "".join(
    f"M{x} {y - 7}l6 7-6 7-6-7z" for x in range(22, 79, 14) for y in range(22, 119, 16) if (x, y) != (50, 70)
)
_BACK = (
    f'{_BLANK}<rect x="6" y="6" width="88" height="128" rx="4" style="fill:var(--ck-back,#23508f)"/>'
    '<rect x="10.5" y="10.5" width="79" height="119" rx="2" fill="none" stroke="#fffa"/>'
    f'<path d="{_LATTICE}" fill="#fff3"/>'
    '<circle cx="50" cy="70" r="19" style="fill:var(--ck-back,#23508f)" stroke="#fffa"/>'
    f'<path d="M50 55l4 11 11 4-11 4-4 11-4-11-11-4 11-4z" {_GOLD}/>'
)


def art_id(card: Card) -> str:
    return f"ck-{card.rank}-{SUIT_NAMES[card.suit]}" if card.rank else "ck-back"


def definitions(cards: Iterable[Card]) -> str:
    """An SVG <defs> that draws each of these cards under its `art_id`, and no more than they need."""
    parts: dict[str, str] = {}
    for card in cards:
        if not card.rank:
            parts[art_id(card)] = _BACK
        else:
            parts[f"ck-{SUIT_NAMES[card.suit]}"] = (
                f'<path d="{SUIT_SHAPES[card.suit]}" {_HOLLOW if card.red else _SOLID}/>'
            )
            parts[f"ck-rank-{card.rank}"] = _rank(card.rank)
            parts[art_id(card)] = _face(card)
    return "<defs>" + "".join(f'<g id="{name}">{svg}</g>' for name, svg in parts.items()) + "</defs>"


def _rank(rank: int) -> str:
    """The half of a card that its rank decides, to be drawn once each way up."""
    index = (
        f'<path transform="translate(8 8)" d="{RANK_STROKES[rank - 1]}" fill="none" stroke="currentColor" '
        'stroke-width="3.6"/>'
    )
    court = f'<g stroke="#1c1f26" stroke-width=".7">{_COURTS[rank]}</g>' if rank in _COURTS else ""
    return f'<g stroke-linecap="round" stroke-linejoin="round">{index}{court}</g>'


def _face(card: Card) -> str:
    suit = SUIT_NAMES[card.suit]

    def pip(x: float, y: float, size: float) -> str:
        flip = -size if y > HEIGHT / 2 else size
        return f'<use href="#ck-{suit}" transform="matrix({size} 0 0 {flip} {x} {y})"/>'

    half = f'<use href="#ck-rank-{card.rank}"/>{pip(15.5, 42, 0.72)}'
    if card.rank == ACE:
        half += pip(82, 19, 0.9)
        middle = pip(50, 70, 2.5)
    elif card.rank in _COURTS:
        half += pip(82, 19, 1)
        middle = '<path d="M14 70h72" stroke="#1c1f26" stroke-width=".7"/>'
    else:
        middle = "".join(pip(x, y, 0.88 if card.rank > 6 else 1) for x, y in _PIPS[card.rank])
    return (
        f'{_BLANK}<g style="color:var(--ck-{suit},{_INK[card.suit]})">'
        f'{half}<g transform="rotate(180 50 70)">{half}</g>{middle}</g>'
    )
