"""Filling in a described classic position. Seat 0 is always the one to play."""

from typing import Any

from cardkit.errors import quoted
from cardkit.games.classic_pinochle.melds import NINE, all_melds
from cardkit.games.classic_pinochle.tricks import HAND_SIZE, LAST_DRAW, Trick
from cardkit.games.classic_pinochle.view import Terms
from cardkit.games.pinochle import described as house
from cardkit.games.pinochle.tricks import PACK
from cardkit.rules.description import Described, Description, require

MELDED = "melded", "other_melded"
"""For each seat, the moves of the melds that lie face up."""


def described_fields(described: Described, terms: Terms) -> tuple[dict[str, Any], list[list[str]]]:
    """A position's fields, and the melds that each seat is then to have made."""
    parts = Description(described, PACK, (*house.PARTS, *MELDED, "declaring"))
    declaring = described.parts.get("declaring", False)
    require(declaring in (0, 1), f"declaring is 1 or 0, not {quoted(declaring)}.")
    declaring, melded = bool(declaring), [parts.words(name) for name in MELDED]
    for move in (*melded[0], *melded[1]):
        require(move in (*all_melds("C"), NINE), f"{quoted(move)} is not a meld, such as MH.")
    fields = house.fields_of(parts, HAND_SIZE, declaring)
    tricks = tuple(
        Trick(leader, led, reply, winner, terms.points[led] + terms.points[reply])
        for leader, led, reply, winner in fields["tricks"]
    )
    require(not declaring or 0 < len(tricks) <= LAST_DRAW, f"declaring follows tricks 1 to {LAST_DRAW}.")
    require(not (declaring and fields["led"]), "no card is led while a player is declaring.")
    require(fields["turned"] or not any(melded), "melds are picked up when the draw pile is gone.")
    points = tuple(sum(each.points for each in tricks if each.winner == seat) for seat in (0, 1))
    return fields | {"tricks": tricks, "trick_points": points, "declaring": declaring}, melded
