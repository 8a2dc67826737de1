"""A position as the places where a person could put cards. Their words make up its description."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cardkit.cards import Card, Cards, face_up
from cardkit.rules.description import DOWN, NOTHING, Part, words_of

Words = tuple[str, ...]
LAST_ON_TOP = "The last card is on top."


@dataclass(frozen=True)
class Place:
    part: str
    """Its name in a description. Places that share one are a list of piles."""
    label: str
    words: Words
    shape: Literal["pile", "column", "row", "tops", "choice"] = "pile"
    """A column may have face-down cards. A row keeps its length, with gaps, and so do tops, without."""
    note: str = ""
    most: int | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """For a choice: the words of each option, and what a person calls it."""
    filled: bool = False
    """Whether the game fills it up with cards that are not placed."""
    takes_rest: bool = False
    """Whether all those cards may be sent here instead."""


def stock_place(stock: Cards) -> Place:
    note = "The first card is on top. Cards that you do not place go underneath."
    return Place("stock", "Stock", stock, note=note, filled=True)


def pile_places(part: str, noun: str, piles: Iterable[Cards], column: bool = False) -> list[Place]:
    def words(pile: Cards) -> Words:
        down = sum(not card.rank for card in pile)
        return (*face_up(pile[:down]), *[DOWN] * bool(down), *pile[down:])

    note = LAST_ON_TOP + " Blue cards lie face down." * column
    return [
        Place(part, f"{noun} {at}", words(pile), "column" if column else "pile", note * (at == 1))
        for at, pile in enumerate(piles, 1)
    ]


def foundations_place(foundations: Sequence[Cards], shape: Literal["pile", "row", "tops"]) -> Place:
    tops = tuple(pile[-1] if pile else NOTHING for pile in foundations if pile or shape != "pile")
    note = "The top card of each. The cards under it come from those that you have not placed."
    return Place("foundations", "Foundations", tops, shape, note, len(foundations))


def choice_place(part: str, label: str, chosen: object, choices: Mapping[str, str] | range) -> Place:
    named = {str(each): str(each) for each in choices} if isinstance(choices, range) else choices
    return Place(part, label, tuple(str(chosen).split()), "choice", choices=named)


def row_words(cards: Iterable[Card | None]) -> Words:
    return tuple(card or NOTHING for card in cards)


def description_of(places: Sequence[Place]) -> dict[str, Part]:
    sharing = Counter(place.part for place in places)
    parts: dict[str, Part] = {}
    for place in places:
        text = " ".join(place.words)
        if sharing[place.part] > 1:
            parts[place.part] = [" ".join(each.words) for each in places if each.part == place.part]
        else:
            parts[place.part] = int(text) if text.isdecimal() else text
    return parts


def holding(places: Sequence[Place], parts: Mapping[str, Part]) -> list[Place]:
    """The same places, with the words of a description in them."""
    texts = {name: iter(part if isinstance(part, list) else [str(part)]) for name, part in parts.items()}

    def words(place: Place) -> Words:
        text = next(texts.get(place.part, iter(())), "")
        return tuple(text.split() if place.shape == "choice" else words_of(text))

    return [replace(place, words=words(place)) for place in places]
