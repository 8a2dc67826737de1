"""Corner Card: a cross of five piles, with a foundation for each suit in the corners."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Self

from cardkit.cards import (
    DECK,
    RANKS,
    SUIT_NAMES,
    SUITS,
    Card,
    Cards,
    a_rank,
    card_of,
    rank_label,
    read_card,
    wrap,
)
from cardkit.rules.description import Described, Description, require
from cardkit.rules.options import REDEALS, Option, Switch, Value
from cardkit.rules.places import Place, choice_place, foundations_place, pile_places
from cardkit.rules.position import with_pile
from cardkit.rules.redealing import Redealing
from cardkit.shuffle import Dealer

PILES = "12345"


def builds_on(card: Card, under: Card, any_suit: bool) -> bool:
    """Whether a card may be laid on another in the cross."""
    return card.rank == wrap(under.rank - 1) and (any_suit or card.red != under.red)


# Worked out once, since listing moves is the engine's busiest job.
_TAKES = {
    any_suit: {under: [card for card in DECK if builds_on(card, under, any_suit)] for under in DECK}
    for any_suit in (False, True)
}
_NEXT_IN_SUIT = {card: card_of(wrap(card.rank + 1), card.suit) for card in DECK}


@dataclass(frozen=True)
class CornerCard(Redealing):
    cross: tuple[Cards, ...]
    foundations: tuple[Cards, ...]
    """Clubs, diamonds, hearts, spades."""
    base: int
    any_suit: bool

    name = "corner-card"
    title = "Corner Card"
    other_names = ("Four Seasons",)
    summary = "Juggle a cross of five piles to build each suit in its corner."
    instructions = (
        "Build each corner up in its own suit until it holds 13 cards. All four start from the same rank, "
        "the base, and go on from king to ace. A card of the base rank goes to its corner by itself.",
        "The five piles of the cross build down by one, a king on an ace. Colours must alternate, unless "
        "the rules allow any suit. One card moves at a time, and an empty pile takes any card.",
        "Play the hand card (the top of the stock) to a corner or the cross, or put it on the talon, "
        "which is this game's waste. The top card of the talon can be played too.",
    )
    notation = "a source (D, T or 1 to 5) then a place (F or 1 to 5), DT (to the talon) and R"
    discard = "DT"
    waste_name = "talon"
    options: ClassVar[Mapping[str, Option]] = {
        "redeals": REDEALS,
        "any_suit": Switch("Build down in any suit"),
    }
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "house": {"redeals": 0, "any_suit": False},
        "classic": {"redeals": 0, "any_suit": True},
    }

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        deck = dealer.deck(cls.pack)
        cross, first = tuple((card,) for card in deck[:5]), deck[5]
        foundations = tuple((first,) if suit == first.suit else () for suit in SUITS)
        dealt = cls(deck[6:], (), options["redeals"], 1, cross, foundations, first.rank, options["any_suit"])
        return dealt._settled()

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        parts = Description(described, cls.pack, ("base", "foundations", "cross", "stock", "waste", "pass"))
        tops, any_suit = list(map(read_card, parts.words("foundations"))), options["any_suit"]
        require(tops and len(parts.words("base")) == 1, "it needs a base rank, and a foundation's top card.")
        base = parts.rank(parts.words("base")[0])
        foundations = parts.built_in_suit(tops, base)
        cross = tuple(map(parts.cards, parts.groups("cross", len(PILES))))
        for under_card, card in (each for pile in cross for each in pairwise(pile)):
            require(builds_on(card, under_card, any_suit), f"{card.label} cannot lie on {under_card.label}.")
        parts.spare.sort(key=lambda card: card.rank == base)
        stock, waste = parts.last_piles("stock", "waste")
        redeals = options["redeals"]
        position = cls(
            stock, waste, redeals, cls.described_pass(parts, redeals), cross, foundations, base, any_suit
        )
        for card in (*stock[: position.stock_seen], *waste, *(card for pile in cross for card in pile)):
            require(card.rank != base, f"{card.label} has the base rank, so it would have gone to its corner.")
        return position

    def described_places(self) -> list[Place]:
        ranks = {letter: rank_label(rank) for rank, letter in enumerate(RANKS, 1)}
        return [
            choice_place("base", "Base rank", RANKS[self.base - 1], ranks),
            foundations_place(self.foundations, "pile"),
            *pile_places("cross", "Pile", self.cross),
            *self.stock_places(),
        ]

    @property
    def needs(self) -> list[Card | None]:
        """The next card for each foundation, or None for one that is finished."""
        return [
            None if len(pile) == 13 else _NEXT_IN_SUIT[pile[-1]] if pile else card_of(self.base, suit)
            for suit, pile in zip(SUITS, self.foundations, strict=True)
        ]

    @property
    def tops(self) -> dict[Card, str]:
        """Each card that can be picked up, with the letter or digit of its pile."""
        tops = {pile[-1]: name for name, pile in zip(PILES, self.cross, strict=True) if pile}
        if self.stock:
            tops[self.stock[0]] = "D"
        if self.waste:
            tops[self.waste[-1]] = "T"
        return tops

    def top_of(self, source: str) -> Card | None:
        """The card that a move from this letter or digit picks up."""
        return next((card for card, name in self.tops.items() if name == source), None)

    @property
    def score(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return self.score == len(self.pack)

    def key(self) -> Hashable:
        return self.stock, self.waste, frozenset(self.cross)

    def moves(self) -> list[str]:
        tops, takes = self.tops, _TAKES[self.any_suit]
        moves = [tops[card] + "F" for card in self.needs if card in tops]
        for name, pile in zip(PILES, self.cross, strict=True):
            if pile:
                for card in takes.get(pile[-1], ()):
                    if card in tops:
                        moves.append(tops[card] + name)
            else:
                moves += [source + name for source in tops.values() if not self._alone(source)]
        return moves + self.stock_moves()

    def _alone(self, source: str) -> bool:
        return source in PILES and len(self.cross[int(source) - 1]) == 1

    def after(self, move: str) -> Self:
        moved = self.after_stock_move(move) if move in ("DT", "R") else self._moved(move[0], move[1])
        return moved._settled()

    def _moved(self, source: str, target: str) -> Self:
        stock, waste, cross, foundations = self.stock, self.waste, self.cross, self.foundations
        if source == "D":
            card, stock = stock[0], stock[1:]
        elif source == "T":
            card, waste = waste[-1], waste[:-1]
        else:
            index = int(source) - 1
            card, cross = cross[index][-1], with_pile(cross, index, cross[index][:-1])
        if target == "F":
            index = SUITS.index(card.suit)
            foundations = with_pile(foundations, index, (*foundations[index], card))
        else:
            index = int(target) - 1
            cross = with_pile(cross, index, (*cross[index], card))
        return self.changed(stock=stock, waste=waste, cross=cross, foundations=foundations)

    def _settled(self) -> Self:
        """Send every base card that shows to its corner."""
        if not all(self.foundations):
            for card, source in self.tops.items():
                if card.rank == self.base:
                    return self._moved(source, "F")._settled()
        return self

    def automatic(self, before: Self | None) -> list[str]:
        return [
            f"{pile[0].label} has the base rank, so it went to its corner."
            for index, pile in enumerate(self.foundations)
            if pile and not (before and before.foundations[index])
        ]

    def why_not(self, move: str) -> str | None:
        if move == "R":
            return self.why_no_redeal()
        if not re.fullmatch("[DT1-5][FT1-5]", move):
            return None
        source, target = move[0], move[1]
        card = self.top_of(source)
        if card is None:
            return {"D": self.why_no_hand(), "T": "The talon is empty."}.get(source, f"Pile {source} is empty.")
        if source == target:
            return f"{card.label} is already there."
        if target == "T":
            return "Only the hand card can go on the talon."
        if target == "F":
            needed = self.needs[SUITS.index(card.suit)]
            assert needed  # a finished suit has no card left to move
            return f"The {SUIT_NAMES[card.suit]} corner builds up: it needs {needed.label}, not {card.label}."
        pile = self.cross[int(target) - 1]
        if not pile:
            return f"{card.label} is alone in its pile, so moving it to an empty one would change nothing."
        under = pile[-1]
        if builds_on(card, under, any_suit=True):
            colour = "black" if under.red else "red"
            return f"Colours alternate in the cross: {under.label} needs a {colour} card, not {card.label}."
        return (
            f"The cross builds down by one: {under.label} needs {a_rank(wrap(under.rank - 1))}, "
            f"not {a_rank(card.rank)}."
        )
