"""Calculation: Betsy Ross's counting, on Sir Tommy's piles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardkit.games.betsy_ross import rules as betsy_ross
from cardkit.games.sir_tommy.rules import NUMBERS, SirTommy
from cardkit.rules.description import Described, Description, require
from cardkit.rules.options import Option, Value
from cardkit.rules.places import Place, foundations_place
from cardkit.shuffle import Dealer

ORDERS = tuple((step, *order) for step, order in zip(NUMBERS, betsy_ross.ORDERS, strict=True))
"""The ranks that each foundation takes, from first to last."""
TURNS = tuple({rank: turn for turn, rank in enumerate(order)} for order in ORDERS)
"""For each foundation, how many cards go before each rank. It still needs those whose turn is its height or more."""
_NEXT = tuple((*order, None) for order in ORDERS)


@dataclass(frozen=True)
class Calculation(SirTommy):
    name = "calculation"
    title = "Calculation"
    other_names = ("Broken Intervals",)
    summary = "Count in ones to fours, with four piles to plan on and no redeal."
    instructions = (
        "Build all four foundations up to a king. Suits do not matter, and there is no redeal.",
        "Foundation 1 counts in 1s, foundation 2 in 2s, and so on. A jack is 11, a queen 12 and a king 13. "
        "Past 13, take 13 away, so a queen plus 2 is an ace.",
        "Play the hand card (the top of the stock) to a foundation, or lay it on any of the four piles.",
        "Only the top card of a pile can be played, and only to a foundation, so try to lay each card on ones "
        "that are needed after it.",
    )
    notation = "1 to 4 (lay on a pile), 11 to 44 (pile to foundation) and F1 to F4 (hand to foundation)"
    shuffles = ("random", "riffle")
    options: ClassVar[Mapping[str, Option]] = {}
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {"house": {}, "classic": {}}

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        stock = list(dealer.deck(cls.pack))
        foundations = tuple((stock.pop([card.rank for card in stock].index(step)),) for step in NUMBERS)
        return cls(tuple(stock), ((),) * 4, foundations, NUMBERS, False)

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        parts = Description(described, cls.pack, ("foundations", "piles", "stock"))
        tops = parts.words("foundations") or [*"A234"]
        require(len(tops) == len(NUMBERS), "foundations must give the top card of all four.")
        foundations = tuple(map(parts.built, ORDERS, tops))
        piles = tuple(map(parts.cards, parts.groups("piles", len(NUMBERS))))
        (stock,) = parts.last_piles("stock")
        return cls(stock, piles, foundations, NUMBERS, False)

    def described_places(self) -> list[Place]:
        return [foundations_place(self.foundations, "tops"), *super().described_places()[1:]]

    @property
    def needs(self) -> list[int | None]:
        return [ranks[len(pile)] for ranks, pile in zip(_NEXT, self.foundations, strict=True)]

    @property
    def heights(self) -> tuple[int, ...]:
        return tuple(map(len, self.foundations))

    def why_not(self, move: str) -> str | None:
        reason = None if move == "N" else super().why_not(move)
        return reason and reason.replace("builds up", f"counts in {move[-1]}s")
