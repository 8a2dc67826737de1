"""An exercise's position on the felt, and a move in words."""

from collections.abc import Collection
from functools import cache
from itertools import accumulate

from cardkit.cards import Card, Cards
from cardkit.drawing.art import WIDTH
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.drawing.wording import wording
from cardkit.lessons.exercise import Exercise, Help
from cardkit.lessons.fitting import Frame
from cardkit.lessons.rows import Rows
from cardkit.registry import layout_of
from cardkit.rules.description import Described
from cardkit.rules.position import Position
from cardkit.store.record import Record

MOVES_AHEAD = 1, 4, 10, 24
MOST_SMALLNESS = {False: 2, True: 1.4}
"""What room to grow may cost, in a short exercise and a long one, whose table will have to grow anyway."""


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
    if "captions" in hide:
        layout.captions = []
    if "news" in hide:
        layout.news, layout.log, layout.scores = [], [], []


def drop_old_news(layout: Layout, record: Record) -> None:
    """In a described position, the cards that moved by themselves did so long ago."""
    if isinstance(record.game.start, Described) and not record.game.steps and not record.hands:
        layout.news = []


def frame_for(exercise: Exercise) -> Frame:
    """Room for as much of each foreseen line as leaves the cards nearly their full size."""
    start, marked = exercise.start.position, Seating(played_from=0, drawn_to=0)  # a hand's notes need room
    lines = [line[: MOVES_AHEAD[-1] + 1] for line in exercise.foreseen()]
    reached = [list(accumulate(line, lambda at, move: at.after(move), initial=start)) for line in lines]
    laid = cache(lambda position: layout_for(position, marked, fanned=False))
    picked = layout_for(start, fanned=False)
    if exercise.kind == "pick":
        pickable(picked)

    def looking(ahead: int) -> Frame:
        positions = dict.fromkeys(position for line in reached for position in line[1 : ahead + 1])
        return Frame(laid(start), picked, *map(laid, positions))

    least = looking(MOVES_AHEAD[0])
    limit = least.smallness * MOST_SMALLNESS[any(len(line) > MOVES_AHEAD[-1] for line in lines)]
    roomier = map(looking, MOVES_AHEAD[:0:-1])
    return next((frame for frame in roomier if frame.smallness <= limit), least)


def opening_layout(exercise: Exercise) -> Layout:
    """The table before any move, for a picture."""
    layout = frame_for(exercise).fit(layout_for(exercise.start.position, fanned=False))
    conceal(layout, exercise.hide)
    return layout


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
