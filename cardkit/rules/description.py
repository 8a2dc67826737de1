"""A position described in a few words, as a game's start. The cards that it leaves out are filled in."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar, cast

from cardkit.cards import (
    DECK,
    RANKS,
    SUITS,
    UNSEEN,
    Card,
    Cards,
    card_of,
    face_down,
    plain,
    rank_word,
    read_card,
    wrap,
)
from cardkit.errors import BadPosition, quoted
from cardkit.rules.hiding import with_cards
from cardkit.rules.options import Number
from cardkit.shuffle import Generator

REST, NOTHING, ANY, DOWN = "...", "-", "?", "|"
T = TypeVar("T")
Part = str | int | list[str]


@dataclass(frozen=True)
class Described:
    parts: Mapping[str, Part]

    @classmethod
    def read(cls, parts: object) -> "Described":
        if not isinstance(parts, Mapping):
            raise BadPosition(f'A position is a dict, such as {{"stock": "9 10 8"}}, not {quoted(parts)}.')
        copied: dict[str, Part] = {}
        for name, part in parts.items():
            listed = isinstance(part, list | tuple) and all(isinstance(each, str) for each in part)
            if not (listed or isinstance(part, str | int)):
                raise BadPosition(f"{quoted(name)} must be text, a list of texts or a number: {quoted(part)}.")
            copied[name] = list(part) if listed else part
        return cls(copied)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise BadPosition(f"This position is impossible: {reason}")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", plain(text.replace("…", REST).replace(DOWN, f" {DOWN} ")))


class Description:
    """Hands out each card of the pack once: named cards as named, and the others in a fixed order."""

    def __init__(self, described: Described, pack: Cards, names: tuple[str, ...]) -> None:
        self.parts = described.parts
        for name in self.parts:
            if name not in names:
                raise BadPosition(f"This game's position has no {quoted(name)}. It has: {', '.join(names)}.")
        words = [word for name in self.parts for word in self.words(name)]
        named = Counter(read_card(word) for word in words if word in DECK)
        for card in named - Counter(pack):
            fault = "is named more often than the pack holds it" if card in pack else "is not in this pack"
            require(False, f"{card.label} {fault}.")
        require(words.count(REST) < 2, f"only one pile can hold the other cards ({REST}).")
        self.spare = list(Generator("described").shuffled(list((Counter(pack) - named).elements())))

    def words(self, name: str) -> list[str]:
        return words_of(" ".join(self._texts(name)))

    def _texts(self, name: str) -> list[str]:
        part = self.parts.get(name, [])
        return part if isinstance(part, list) else [str(part)]

    def groups(self, name: str, most: int) -> list[list[str]]:
        """The words of a list of piles or rows. Those left off the end are empty."""
        texts = self._texts(name)
        require(len(texts) <= most, f"{name} lists {len(texts)}, but the game has only {most}.")
        return [words_of(text) for text in texts] + [[] for _ in range(most - len(texts))]

    def number(self, name: str, least: int, most: int) -> int:
        return Number(name, least, most).whole(name, self.parts.get(name, least))

    def rank(self, word: str) -> int:
        return RANKS.index(word) + 1 if len(word) == 1 and word in RANKS else read_card(word).rank

    def take(self, fits: Callable[[Card], bool], lack: str) -> Card:
        """A card that is not named anywhere."""
        fitting = list(filter(fits, self.spare))
        require(fitting, lack)
        self.spare.remove(fitting[0])
        return fitting[0]

    def of_rank(self, rank: int) -> Card:
        return self.take(lambda card: card.rank == rank, f"it needs more {rank_word(rank)}s than the pack has.")

    def card(self, word: str) -> Card:
        """A card by its name, or any card of a rank."""
        return self.of_rank(self.rank(word)) if len(word) == 1 else read_card(word)

    def cards(self, words: list[str]) -> Cards:
        return tuple(self.card(word) for word in words if word != NOTHING)

    def piles(self, name: str, most: int) -> tuple[Cards, ...]:
        """A list of piles. Each card before a | is face down, and so is each ?, which `filled` then chooses."""

        def pile(words: list[str]) -> Cards:
            down = words.index(DOWN) if DOWN in words else 0
            cards = tuple(
                UNSEEN if word == ANY else self.card(word) for word in words if word not in (NOTHING, DOWN)
            )
            return face_down(cards[:down]) + cards[down:]

        return tuple(map(pile, self.groups(name, most)))

    def filled(self, piles: T) -> T:
        def choose(card: Card) -> Card:
            return face_down([self.take(bool, "no card is left for a ?.")])[0] if card is UNSEEN else card

        return cast(T, with_cards(piles, choose))

    def built(self, ranks: tuple[int, ...], top: str) -> Cards:
        """A foundation that takes these ranks, built as far as `top`."""
        under = ranks[: ranks.index(self.rank(top))]
        return (*map(self.of_rank, under), self.card(top))

    def built_in_suit(self, tops: list[Card], base: int) -> tuple[Cards, ...]:
        """A foundation for each suit, built up from the base rank as far as these cards."""
        require(len({top.suit for top in tops}) == len(tops), "each suit has only one foundation.")
        built = dict.fromkeys(SUITS, Cards())
        for top in tops:
            under = [card_of(wrap(base + up), top.suit) for up in range((top.rank - base) % 13)]
            taken = (self.take(card.__eq__, f"{card.label} must be under {top.label}.") for card in under)
            built[top.suit] = (*taken, top)
        return tuple(built.values())

    def last_piles(self, *names: str, tidy: Callable[[], None] = lambda: None) -> list[Cards]:
        """These piles, with every card left over where one says "...", or else at the end of the first."""
        piles = [self.words(name) for name in names]
        if not any(REST in pile for pile in piles):
            piles[0].append(REST)
        named = [self.cards([word for word in pile if word != REST]) for pile in piles]
        tidy()
        rest, self.spare = tuple(self.spare), []
        return [
            cards[: pile.index(REST)] + rest + cards[pile.index(REST) :] if REST in pile else cards
            for pile, cards in zip(piles, named, strict=True)
        ]
