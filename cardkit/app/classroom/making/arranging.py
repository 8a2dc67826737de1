"""Putting cards in a position's places. Whether the result is possible is for the game to say."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cardkit.cards import Card, Cards
from cardkit.rules.description import DOWN, NOTHING, REST
from cardkit.rules.places import Place

Slot = tuple[int, int]
"""A place's number, and a word's in it. One past the last word is the end of a pile."""


class Arrangement:
    def __init__(self, places: Sequence[Place], pack: Cards) -> None:
        self._places, self.pack = places, pack
        self.words = [list(place.words) for place in places]

    @property
    def places(self) -> list[Place]:
        """A column's top card is always face up, so a mark at either end means nothing."""
        for words in self.words:
            if words[-1:] == [DOWN]:
                words[-2:] = [DOWN, *words[-2:-1]]
            if words[:1] == [DOWN]:
                del words[0]
        return [
            replace(place, words=tuple(words)) for place, words in zip(self._places, self.words, strict=True)
        ]

    def slots_of(self, card: str) -> list[Slot]:
        return [
            (number, at)
            for number, words in enumerate(self.words)
            for at, word in enumerate(words)
            if word == card and self._places[number].shape != "choice"
        ]

    def spare(self) -> Counter[str]:
        return Counter[str](self.pack) - Counter(word for words in self.words for word in words)

    def has_room(self, number: int) -> bool:
        place = self._places[number]
        return place.shape in ("pile", "column") and len(self.words[number]) < (
            place.most or len(self.pack) + 1
        )

    def is_slot(self, slot: Slot) -> bool:
        number, at = slot
        if not 0 <= number < len(self.words) or self._places[number].shape == "choice":
            return False
        words = self.words[number]
        return (
            self.has_room(number)
            if at == len(words)
            else 0 <= at < len(words) and words[at] not in (DOWN, REST)
        )

    def put(self, slot: Slot, card: Card) -> bool:
        """A card that lies elsewhere changes places with this one. Returns False if it would leave a hole."""
        words, at = self.words[slot[0]], slot[1]
        old = words[at] if at < len(words) else NOTHING
        sources = [] if self.spare()[card] else [each for each in self.slots_of(card) if each != slot]
        if sources and old == NOTHING and self._places[sources[-1][0]].shape == "tops":
            return False
        words[at : at + 1] = [card]
        if sources and old == NOTHING:
            self.take_out(sources[-1])
        elif sources:
            self.words[sources[-1][0]][sources[-1][1]] = old
        return True

    def take_out(self, slot: Slot) -> None:
        number, at = slot
        if (shape := self._places[number].shape) not in ("tops", "choice"):
            self.words[number][at : at + 1] = [NOTHING] if shape == "row" else []

    def clear(self, number: int) -> None:
        for at in reversed(range(len(self.words[number]))):
            self.take_out((number, at))

    def turn_over(self, slot: Slot) -> None:
        """The cards under a face-down one are face down too, and those on a face-up one are face up."""
        words, at = self.words[slot[0]], slot[1]
        if self._places[slot[0]].shape == "column":
            was_down = DOWN in words[at:]
            cards = [word for word in words if word != DOWN]
            down = at if was_down else at + (DOWN not in words)
            words[:] = [*cards[:down], DOWN, *cards[down:]]

    def send_rest(self, number: int) -> None:
        """Or stop sending them, if they go there already."""
        words = self.words[number]
        if self._places[number].takes_rest:
            words[:] = [word for word in words if word != REST] if REST in words else [REST, *words]

    def choose(self, number: int, text: str) -> None:
        if text in self._places[number].choices:
            self.words[number] = text.split()
