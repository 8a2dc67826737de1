"""An exercise's position on the felt, and a move in words."""

from collections.abc import Collection

from cardkit.cards import Card, Cards
from cardkit.drawing.art import HEIGHT, WIDTH
from cardkit.drawing.layout import MARGIN, STEP, Layout, Seating, Spot
from cardkit.drawing.wording import wording
from cardkit.lessons.exercise import Help
from cardkit.lessons.rows import Rows
from cardkit.registry import layout_of
from cardkit.rules.position import Position


def layout_for(position: Position, seating: Seating | None = None, fanned: bool = True) -> Layout:
    if isinstance(position, Rows):
        return position.layout()
    layout: Layout = layout_of(position.name)(position.view(), seating or Seating())
    if fanned:
        layout.fan_out()
    return layout


def conceal(layout: Layout, hide: Collection[str]) -> None:
    for spot in layout.spots:
        if spot.id in hide:
            spot.label = spot.note = ""
    layout.figures = {name: figure for name, figure in layout.figures.items() if name not in hide}
    if "prompt" in hide:
        layout.prompt = ""
    if "news" in hide:
        layout.news, layout.log, layout.scores = [], [], []


def height_used(layout: Layout) -> float:
    """The height without the room that is kept for piles to grow into, but for a card or two."""
    cards = [y for spot in layout.spots for _, _, y in spot.placed()]
    lowest = max([*cards, *(spot.y for spot in layout.spots)], default=0)
    return min(layout.height, lowest + HEIGHT + 2 * STEP + MARGIN)


def pickable(layout: Layout, among: Cards = ()) -> dict[str, Card]:
    """Give each readable card a spot of its own, so that it can be picked from the middle of a pile."""
    fanned = {spot.id.split("-")[1] for spot in layout.spots if spot.id.startswith("fan-")}
    found, spots = {}, []
    for spot in layout.spots:
        spots.append(spot)
        cards = spot.cards[len(spot.cards) - spot.spread :]
        wanted = [card for card in cards if card.rank and (card in among or not among)]
        if spot.id in fanned or (not wanted and (cards or among)):
            continue
        step = min(WIDTH + 8, spot.across // max(1, len(cards) - 1))
        for index, (card, _, y) in enumerate(spot.placed()[-len(cards) :]):
            x = spot.x + step * index
            spots.append(Spot(f"{spot.id}-pick{index}", spot.name, x, y, (card,), empty=None))
            if card in wanted:
                found[spots[-1].id] = card
        spot.cards = ()
    layout.spots = spots
    return found


def move_help(position: Position, move: str) -> Help:
    """A move as an instruction, with the card that makes it."""
    words = wording(layout_for(position, fanned=False), move)
    return Help(f"{words.order}.", words.cards, move)
