"""The room that a sheet leaves for an answer, and what it says about writing one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from cardkit.cards import DECK, Card
from cardkit.classroom.paper.showing import Showing
from cardkit.coach.explain import listed
from cardkit.drawing.layout import Layout
from cardkit.lessons.exercise_layout import layout_for
from cardkit.lessons.move_exercises import MakeMove, Reach
from cardkit.lessons.plan_exercises import PencilPlan
from cardkit.lessons.questions import Choose, GiveQuantity, PickCards, Predict
from cardkit.rules.position import must_pass
from cardkit.rules.redealing import Redealing

PER_LINE = 3


@dataclass(frozen=True)
class Room:
    how: str = ""
    reminder: str = ""
    """Left out where the task before had the same."""
    ticks: Sequence[str] = ()
    boxes: Sequence[str] = ()
    """The label of each."""
    lines: int = 0
    """Numbered, for moves."""
    pencil: Mapping[Card, int | None] = field(default_factory=dict)
    """Cards with a box under each, and the mark that is in it already."""


def room_for(shown: Showing) -> Room:
    match exercise := shown.exercise:
        case PickCards():
            offers_none = re.search(r"\bnone\b", exercise.task, re.IGNORECASE)
            return Room("Circle what you pick.", ticks=["None"] if offers_none else [])
        case Choose() | Predict():
            return Room("Tick one.", ticks=list(exercise.choices))
        case GiveQuantity():
            return Room(exercise.precision.wanted, boxes=["Answer"])
        case PencilPlan():
            marks = {card: exercise.given.get(card) for card in exercise.hook.cards(exercise.start.view())}
            changing = " You may cross a mark out, and write another." * bool(exercise.given)
            return Room(
                f"The cards come in this order. Under each, write its foundation.{changing}", pencil=marks
            )
        case MakeMove() if all(move in DECK for move in exercise.verdicts):
            return Room("Circle the card that you play.")
        case MakeMove():
            return Room(reminder=_how_to_write(shown), lines=1)
        case Reach() if shown.needs_a_pack:
            return _with_a_pack(shown)
        case Reach():
            asking = "Ask your teacher for each hidden card as you come to it." * bool(shown.dealers_rows)
            return Room(asking, _how_to_write(shown), lines=_lines_for(shown, exercise))
    return Room(boxes=["Answer"])


def _lines_for(shown: Showing, exercise: Reach) -> int:
    """Without a limit there are some to spare, so that they do not tell how long the answer is."""
    own = sum(not (position.turn or must_pass(position)) for position, _ in shown.line)
    if exercise.goal.within and shown.position.seats == 1 and exercise.goal.within <= 2 * own + PER_LINE:
        return exercise.goal.within
    held = len(shown.position.view().hand) if shown.position.seats > 1 else 0
    return PER_LINE * ceil(max(own * 1.25 + 0.5, min(held, 2 * PER_LINE)) / PER_LINE)


def _with_a_pack(shown: Showing) -> Room:
    if shown.position.seats > 1:
        return Room(
            "Play this with real cards. A classmate takes the computer's part. Your teacher has its hand and "
            "the draw pile, or you may deal them at random, which may be harder.",
            boxes=["Your score", "Their score"],
        )
    how = "Lay this out with real cards, then cover the page and play."
    if shown.dealers_rows:
        how += " Your teacher has the hidden cards. If you deal them at random, there may be no way to win."
    return Room(how, ticks=["I did it"], boxes=["Score"])


def _how_to_write(shown: Showing) -> str:
    """It names places and no card, so that it gives nothing away."""
    layout, position = shown.layout, shown.position
    if position.seats > 1:
        ways = ["the card that you play", *["the meld that you make", "“draw”"] * bool(layout.gathering)]
        replies = " Leave out the computer's cards, and expect its best reply." * bool(shown.line)
        return f"For a move, write {listed(ways, 'or')}.{replies}"
    ways = _ways_to_move(layout, shown.tags)
    if isinstance(position, Redealing) and position.redeals_left != 0:
        if not position.stock and position.waste:
            ways += _ways_to_move(layout_for(position.after("R"), fanned=False), shown.tags)
        ways.append("redeal")
    return f"Write moves like this: {listed((f'“{way}”' for way in dict.fromkeys(ways)), 'or')}." * bool(ways)


def _ways_to_move(layout: Layout, tags: Mapping[str, str]) -> list[str]:
    """One for each kind of place, and for each button other than Redeal."""
    spots = {spot.id: spot for spot in layout.spots}
    moves = [(spots[target], move) for spot in layout.spots for target, move in spot.moves.items()]
    paired = [bool(target.cards) and target.cards[-1] in move for target, move in moves]
    targets = {target.id for (target, _), pairs in zip(moves, paired, strict=True) if not pairs}
    places: dict[str, str] = {}
    for spot in (spot for spot in layout.spots if spot.id in targets):
        kind = spot.group.removesuffix("s") or re.split(r" \d| for ", spot.name)[0].lower()
        places.setdefault(kind, tags.get(spot.id) or kind + " 1" * spot.name[-1].isdigit())
    buttons = [
        label for label, move in layout.buttons.items() if move != "R" and len(layout.places_of(move)) < 2
    ]
    return (
        ["card + card"] * any(paired)
        + [f"card → {place}" for place in places.values()]
        + [label.lower().replace("to the ", "card → ") for label in buttons]
    )
