"""Between a layout and the browser: what it is told of the table, and which move a gesture means."""

from collections.abc import Collection
from itertools import chain
from typing import Any

from cardkit.drawing.art import art_id
from cardkit.drawing.layout import Layout, Spot
from cardkit.drawing.picture import markings
from cardkit.errors import IllegalMove


def describe(layout: Layout, legal: Collection[str]) -> dict[str, Any]:
    clickable = [spot for spot in layout.spots if spot.lifts or spot.tap]
    return {
        "width": layout.width,
        "height": layout.height,
        "markings": markings(layout),
        "cursor": layout.cursor,
        "arrangeable": layout.arrangeable,
        "gathers": layout.cursor if layout.gathering and layout.gathering.move_for else [],
        "spots": [
            {
                "id": spot.id,
                "name": spot.name,
                "description": spot.describe(),
                "x": spot.x,
                "y": spot.y,
                "cards": [
                    {
                        "name": card if card.rank else None,
                        "art": art_id(card),
                        "spoken": card.spoken,
                        "x": x,
                        "y": y,
                    }
                    for card, x, y in spot.placed()
                ],
                "movable": bool(spot.lifts),
                "taps": spot.tap is not None,
                "lifts": {
                    count: [at for at, move in moves.items() if move in legal]
                    for count, moves in spot.lifts.items()
                },
                "legal": [at for moves in spot.lifts.values() for at, move in moves.items() if move in legal],
                # A click on one of these tries a move. A click on another that has its own meaning keeps it.
                "tries": [each.id for each in clickable if _stood_for(layout, spot, each)],
                "key": spot.key,
                "origin": spot.origin,
            }
            for spot in layout.spots
        ],
    }


def haunt(described: dict[str, Any], start: Layout) -> None:
    """Make a ghost of each card that has come to its place since `start`. A hand's spots count as one place."""
    homes = {(spot.id.split("-")[0], card) for spot in start.spots for card in spot.cards}
    for spot in described["spots"]:
        family = spot["id"].split("-")[0]
        for card in spot["cards"]:
            card["ghost"] = bool(card["name"]) and family != "fan" and (family, card["name"]) not in homes


def spot_named(layout: Layout, name: str) -> Spot:
    for spot in layout.spots:
        if spot.id == name:
            return spot
    raise IllegalMove("There is no such place on this table.")


def _held(layout: Layout, name: str) -> tuple[Spot, int]:
    """A spot's top card, or a run, which is written with its length: "c3*2"."""
    for spot in layout.spots:
        for count in spot.lifts:
            if name == f"{spot.id}*{count}":
                return spot, count
    return spot_named(layout, name), 1


def _own_first(spot: Spot, count: int) -> list[dict[str, str]]:
    """The moves of the cards that are held, then those of the spot's other runs, longest first."""
    lifts = spot.lifts
    return [lifts.get(count, {}), *(lifts[other] for other in sorted(lifts, reverse=True) if other != count)]


def _stood_for(layout: Layout, source: Spot, target: Spot) -> str | None:
    """The target, or else another of its group, if cards from the source mean a move there."""
    group = [spot for spot in layout.spots if spot.group == target.group] if target.group else []
    meaningful = [source.moves, *source.runs.values()]
    return next((spot.id for spot in (target, *group) if any(spot.id in moves for moves in meaningful)), None)


def dropped(layout: Layout, held: str, place: str, legal: Collection[str]) -> str:
    """The move for cards taken to a place. Too many or too few will do, if only one number of them fits."""
    source, count = _held(layout, held)
    place = _stood_for(layout, source, spot_named(layout, place)) or place
    meant, *others = (moves.get(place) for moves in _own_first(source, count))
    fitting = [move for move in others if move and move in legal]
    if meant not in legal and len(fitting) == 1:
        return fitting[0]
    if meant:
        return meant
    if place in source.moves and not fitting:
        raise IllegalMove("Only one card at a time can go there.")
    card = source.cards[-count].label if source.cards else "Nothing"
    raise IllegalMove(f"{card} cannot go there. Pick it up again, and its legal places will light up.")


def tapped(spot: Spot) -> str:
    if spot.tap is not None:
        return spot.tap
    if spot.refusal:
        raise IllegalMove(spot.refusal)
    if spot.lifts and not all(card.rank for card in spot.cards):
        raise IllegalMove("A face-down card cannot be picked up. Move the cards that lie on it.")
    raise IllegalMove("First pick the card to move, then the place for it.")


def obvious(layout: Layout, held: str, legal: Collection[str]) -> str:
    """The move for a double click. With only one move to mean, it is returned even if illegal, to be explained."""
    spot, count = _held(layout, held)
    if not spot.lifts:
        return tapped(spot)
    own, *others = (list(moves.values()) for moves in _own_first(spot, count))
    meant = list(dict.fromkeys(chain(own, *others)))
    if spot.obvious is not None:
        # A run that has nothing better to do may still go where it can.
        meant = sorted(spot.obvious, key=lambda move: move not in own) + own * bool(spot.runs)
    move = next((move for move in meant if move in legal), meant[0] if len(meant) == 1 else None)
    if move is None:
        card = spot.cards[-count].label
        choice = any(move in legal for move in own)
        raise IllegalMove(
            f"There is a choice for {card}: pick it, then a place." if choice else f"{card} has no move now."
        )
    return move
