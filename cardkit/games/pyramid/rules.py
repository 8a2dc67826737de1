"""Pyramid: discard pairs that add up to thirteen."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, ClassVar, Self

from cardkit.cards import DECK, KING, Card, Cards, a_rank, read_card
from cardkit.rules.description import ANY, NOTHING, Described, Description, require
from cardkit.rules.options import REDEALS, Option, Switch, Value
from cardkit.rules.places import Place, row_words
from cardkit.rules.redealing import Redealing
from cardkit.shuffle import Dealer

ROWS = 7
PLACES = tuple((row, column) for row in range(ROWS) for column in range(row + 1))
COVERED_BY = tuple(
    (index + row + 1, index + row + 2) if row < ROWS - 1 else () for index, (row, _) in enumerate(PLACES)
)
"""For each place, the two places that overlap it."""


def pair(one: Card, other: Card) -> str:
    """The move that discards two cards."""
    return f"{one}+{other}" if one.rank <= other.rank else f"{other}+{one}"


def _read_pair(move: str) -> list[Card]:
    names = move.split("+")
    return list(map(read_card, names)) if len(names) == 2 and all(name in DECK for name in names) else []


@lru_cache(maxsize=256)  # most moves leave the pyramid as it was
def _free(pyramid: tuple[Card | None, ...]) -> Cards:
    return tuple(
        card
        for card, over in zip(pyramid, COVERED_BY, strict=True)
        if card and not (over and (pyramid[over[0]] or pyramid[over[1]]))
    )


@dataclass(frozen=True)
class Pyramid(Redealing):
    pyramid: tuple[Card | None, ...]
    """The 28 places, apex first and left to right. None where the card has gone."""
    discarded: Cards
    hand_with_waste: bool

    name = "pyramid"
    title = "Pyramid"
    summary = "Pair cards that add up to thirteen, and take the pyramid apart."
    instructions = (
        "Clear the pyramid by discarding pairs that add up to 13. An ace is 1, a jack 11 and a queen 12. "
        "A king is 13 alone, and goes by itself.",
        "A pyramid card is free when no card overlaps it. Pair two free cards, or a free card with the hand "
        "card (the top of the stock) or the top of the waste. Classic rules also let those two pair up.",
        "Put the hand card on the waste to see the next. When the stock is empty, redeal: the waste turns "
        "over, unshuffled.",
        "Each discarded card scores 1. A win adds a bonus of 65, less 15 for each pass through the stock "
        "and 1 for each card left over.",
    )
    notation = "two cards such as AS+QH, N (to the waste) and R"
    options: ClassVar[Mapping[str, Option]] = {
        "redeals": REDEALS,
        "hand_with_waste": Switch("Hand card pairs with the waste"),
    }
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "house": {"redeals": None, "hand_with_waste": False},
        "classic": {"redeals": 2, "hand_with_waste": True},
    }

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        deck, size = dealer.deck(cls.pack), len(PLACES)
        return cls(
            deck[size:], (), options["redeals"], 1, deck[:size], (), options["hand_with_waste"]
        )._settled()

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        parts = Description(described, cls.pack, ("pyramid", "stock", "waste", "discarded", "pass"))
        words = []
        for size, row in enumerate(parts.groups("pyramid", ROWS), 1):
            require(len(row) in (0, size), f"row {size} has {size} places, not {len(row)}. Write - for a gap.")
            words += row or [NOTHING] * size
        places = [None if word in (NOTHING, ANY) else parts.card(word) for word in words]
        redeals, gone = options["redeals"], list[Card]()
        passes = cls.described_pass(parts, redeals)

        def tidy() -> None:
            """Fill the open places, then discard enough spare cards to account for the gaps."""
            for index in (index for index, word in enumerate(words) if word == ANY):
                places[index] = parts.take(lambda card: card.rank != KING, "no card is left for a ?.")
            parts.spare.sort(key=lambda card: card.rank == KING)
            for card in parts.spare[::-1]:
                partners = [other for other in parts.spare if other.rank + card.rank == 13][:1]
                wanted = len(gone) + len(parts.words("discarded")) < places.count(None)
                if card in parts.spare and (
                    (card.rank == KING and (wanted or passes > 1)) or (wanted and partners)
                ):
                    gone.extend([card, *partners])
                    parts.spare = [each for each in parts.spare if each not in gone]

        stock, waste, discarded = parts.last_piles("stock", "waste", "discarded", tidy=tidy)
        position = cls(
            stock, waste, redeals, passes, tuple(places), (*gone, *discarded), options["hand_with_waste"]
        )
        position._check_possible()
        return position

    def described_places(self) -> list[Place]:
        cards = iter(self.pyramid)
        rows = [
            Place("pyramid", f"Row {size}", row_words(islice(cards, size)), "row")
            for size in range(1, ROWS + 1)
        ]
        gone = Place("discarded", "Discarded", self.discarded, filled=True, takes_rest=True)
        return [*rows, *self.stock_places(), gone]

    def _check_possible(self) -> None:
        for card, over in zip(self.pyramid, COVERED_BY, strict=True):
            covered = any(self.pyramid[index] for index in over)
            require(card or not covered, "a card has gone from under one that still covers its place.")
        for card in (*self.free, *self.stock[: self.stock_seen], *self.waste):
            require(card.rank != KING, f"{card.label} has been in play, so it would have gone by itself.")
        gone = Counter(card.rank for card in self.discarded)
        for rank in range(1, 7):
            require(
                gone[rank] == gone[13 - rank],
                f"cards go in pairs, so {a_rank(rank)} must be left for each {a_rank(13 - rank).split()[1]}.",
            )
        gaps, pairs = self.pyramid.count(None), (len(self.discarded) - gone[KING]) // 2
        require(len(self.discarded) >= gaps, "the stock and waste hold at most 24 cards.")
        require(self.hand_with_waste or pairs <= gaps, "each discarded pair takes a card from the pyramid.")

    @classmethod
    def spell(cls, text: str) -> str:
        move = super().spell(text)
        cards = _read_pair(move)
        return pair(*cards) if cards else move

    @property
    def free(self) -> Cards:
        """The pyramid cards that nothing overlaps."""
        return _free(self.pyramid)

    @property
    def won(self) -> bool:
        return not any(self.pyramid)

    @property
    def bonus(self) -> int:
        """What a win at this moment adds to the score."""
        return 65 - 15 * self.pass_number - len(self.stock) - len(self.waste)

    @property
    def score(self) -> int:
        return len(self.discarded) + (self.bonus if self.won else 0)

    @property
    def perfect(self) -> bool:
        return len(self.discarded) == len(self.pack) and self.pass_number == 1

    @property
    def can_repeat(self) -> bool:
        return self.redeals is None

    def key(self) -> Hashable:
        return self.stock, self.waste, self.pyramid

    def unseen_cards_matter(self) -> bool:
        unseen = self.unseen
        partners = self.free + (self.stock + self.waste + unseen if self.hand_with_waste else ())
        wanted = {KING} | {13 - card.rank for card in partners}
        return any(card.rank in wanted for card in unseen)

    def moves(self) -> list[str]:
        free = self.free
        if not free:
            return []
        loose = self.stock[:1] + self.waste[-1:]
        cards = free + loose
        ranks = [card.rank for card in cards]
        moves = [
            f"{low}+{high}"
            for low in cards
            if low.rank < 7 and 13 - low.rank in ranks
            for high in cards
            if low.rank + high.rank == 13 and (self.hand_with_waste or low in free or high in free)
        ]
        return moves + self.stock_moves()

    def after(self, move: str) -> Self:
        if move in ("N", "R"):
            return self.after_stock_move(move)._settled()
        return self._without(move[:2])._without(move[3:])._settled()

    def _without(self, name: str) -> Self:
        if self.stock and self.stock[0] == name:
            return self.changed(stock=self.stock[1:], discarded=self.discarded + self.stock[:1])
        if self.waste and self.waste[-1] == name:
            return self.changed(waste=self.waste[:-1], discarded=self.discarded + self.waste[-1:])
        index = self.pyramid.index(name)
        pyramid = (*self.pyramid[:index], None, *self.pyramid[index + 1 :])
        return self.changed(pyramid=pyramid, discarded=(*self.discarded, self.pyramid[index]))

    def _settled(self) -> Self:
        """Discard every king that is free or in hand."""
        for card in self.free + self.stock[:1]:
            if card.rank == KING:
                return self._without(card)._settled()
        return self

    def automatic(self, before: Self | None) -> list[str]:
        gone = self.discarded[len(before.discarded) if before else 0 :]
        return [f"{card.label} is 13 alone, so it went by itself." for card in gone if card.rank == KING]

    def why_not(self, move: str) -> str | None:
        if move in ("N", "R"):
            return self.why_no_hand() if move == "N" else self.why_no_redeal()
        cards = _read_pair(move)
        if not cards:
            return None
        low, high = cards
        if reason := self.why_not_free(low) or self.why_not_free(high):
            return reason
        if low == high:
            return f"{low.label} cannot pair with itself."
        if low.rank + high.rank != 13:
            return (
                f"A pair must add up to 13, but {low.label} and {high.label} make {low.rank + high.rank}. "
                f"{low.label} needs {a_rank(13 - low.rank)}."
            )
        return "Under these rules the hand card cannot pair with the waste: one card must be in the pyramid."

    def why_not_free(self, card: Card) -> str | None:
        """Why a card cannot be picked up, or None if it can."""
        if card in self.free + self.stock[:1] + self.waste[-1:]:
            return None
        if card in self.pyramid:
            over = [self.pyramid[index] for index in COVERED_BY[self.pyramid.index(card)]]
            return f"{card.label} is not free: it is covered by {' and '.join(c.label for c in over if c)}."
        if card in self.discarded:
            return f"{card.label} has already been discarded."
        if card in self.waste:
            return f"{card.label} is buried in the waste, and only the top card there can be played."
        return f"{card.label} is still in the stock, and only the hand card there can be played."
