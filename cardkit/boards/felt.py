"""Between a layout and the browser: what it is told of the table, and which move a gesture means."""

from collections.abc import Collection
from typing import Any

from cardkit.cards import UNSEEN
from cardkit.drawing.art import art_id
from cardkit.drawing.layout import Layout, Spot
from cardkit.drawing.picture import markings
from cardkit.errors import IllegalMove


def describe(layout: Layout, legal: Collection[str]) -> dict[str, Any]:
    movable = {spot.id for spot in layout.spots if spot.moves}
    return {
        "width": layout.width,
        "height": layout.height,
        "markings": markings(layout),
        "cursor": layout.cursor,
        "arrangeable": layout.arrangeable,
        "spots": [
            {
                "id": spot.id,
                "name": spot.name,
                "description": spot.describe(),
                "x": spot.x,
                "y": spot.y,
                "cards": [
                    {
                        "name": None if card is UNSEEN else card,
                        "art": art_id(card),
                        "spoken": card.spoken,
                        "x": x,
                        "y": y,
                    }
                    for card, x, y in spot.placed()
                ],
                "movable": bool(spot.moves),
                "legal": [target for target, move in spot.moves.items() if move in legal],
                # A click on one of these tries a move. A click on another movable card picks it instead.
                "tries": [target for target in spot.moves if target in movable],
                "key": spot.key,
                "origin": spot.origin,
            }
            for spot in layout.spots
        ],
    }


def spot_named(layout: Layout, name: str) -> Spot:
    for spot in layout.spots:
        if spot.id == name:
            return spot
    raise IllegalMove("There is no such place on this table.")


def dropped(source: Spot, target: Spot) -> str:
    if target.id not in source.moves:
        card = source.cards[-1].label if source.cards else "Nothing"
        raise IllegalMove(f"{card} cannot go there. Pick it up again, and its legal places will light up.")
    return source.moves[target.id]


def tapped(spot: Spot) -> str:
    if spot.tap is None:
        raise IllegalMove(spot.refusal or "First pick the card to move, then the place for it.")
    return spot.tap


def obvious(spot: Spot, legal: Collection[str]) -> str:
    """The move for a double click. With only one move to mean, it is returned even if illegal, to be explained."""
    if not spot.moves:
        return tapped(spot)
    meant = list(dict.fromkeys(spot.moves.values())) if spot.obvious is None else spot.obvious
    move = next((move for move in meant if move in legal), meant[0] if len(meant) == 1 else None)
    if move is None:
        card = spot.cards[-1].label
        choice = any(move in legal for move in spot.moves.values())
        raise IllegalMove(
            f"There is a choice for {card}: pick it, then a place." if choice else f"{card} has no move now."
        )
    return move


def places_of(layout: Layout, move: str) -> list[str]:
    """The spots that a move goes from and to."""
    for spot in layout.spots:
        if spot.tap == move:
            return [spot.id]
        for target, meant in spot.moves.items():
            if meant == move:
                return [spot.id, target]
    return []
