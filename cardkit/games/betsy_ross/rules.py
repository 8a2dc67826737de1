"""Betsy Ross: four foundations that count in ones, twos, threes and fours."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardkit.cards import KING, Card, Cards, a_rank, wrap
from cardkit.rules.description import Described, Description, require
from cardkit.rules.options import REDEALS, Option, Value
from cardkit.rules.places import Place, foundations_place
from cardkit.rules.position import with_pile
from cardkit.rules.redealing import Redealing
from cardkit.shuffle import Dealer

STEPS = (1, 2, 3, 4)
ORDERS = tuple(tuple(wrap(step * times) for times in range(2, 14)) for step in STEPS)
"""The ranks that each foundation takes, from first to last."""
_NEXT = tuple((*order, None) for order in ORDERS)


@dataclass(frozen=True)
class BetsyRoss(Redealing):
    reminders: Cards
    foundations: tuple[Cards, ...]

    name = "betsy-ross"
    title = "Betsy Ross"
    other_names = ("Quadruple Alliance",)
    summary = "Count in ones, twos, threes and fours, all the way to the kings."
    instructions = (
        "Build all four foundations up to a king. Suits do not matter.",
        "Foundation 1 counts in 1s, foundation 2 in 2s, and so on: the card above each one reminds you. "
        "A jack is 11, a queen 12 and a king 13. Past 13, take 13 away, so a queen plus 2 is an ace.",
        "Play the hand card (the top of the stock) to a foundation, or put it on the waste. "
        "The top card of the waste can go to a foundation too.",
        "When the stock is empty, redeal: the waste turns over, unshuffled, to be the stock again.",
    )
    notation = "1 to 4 (hand card to a foundation), W1 to W4 (waste to a foundation), N (to the waste) and R"
    stuck = False  # the rules know no such ending
    options: ClassVar[Mapping[str, Option]] = {"redeals": REDEALS}
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "house": {"redeals": 2},
        "classic": {"redeals": 2},
    }

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        stock = list(dealer.deck(cls.pack))

        def take(rank: int) -> Card:
            return stock.pop([card.rank for card in stock].index(rank))

        reminders = tuple(take(step) for step in STEPS)
        foundations = tuple((take(order[0]),) for order in ORDERS)
        return cls(tuple(stock), (), options["redeals"], 1, reminders, foundations)

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        parts = Description(described, cls.pack, ("foundations", "stock", "waste", "pass"))
        tops = parts.words("foundations") or [str(order[0]) for order in ORDERS]
        require(len(tops) == len(STEPS), "foundations must give the top card of all four.")
        for step, top in zip(STEPS, tops, strict=True):
            require(parts.rank(top) != step, f"foundation {step} never takes {a_rank(step)}.")
        foundations = tuple(map(parts.built, ORDERS, tops))
        reminders = tuple(map(parts.of_rank, STEPS))
        stock, waste = parts.last_piles("stock", "waste")
        redeals = options["redeals"]
        return cls(stock, waste, redeals, cls.described_pass(parts, redeals), reminders, foundations)

    def described_places(self) -> list[Place]:
        return [foundations_place(self.foundations, "tops"), *self.stock_places()]

    @property
    def needs(self) -> list[int | None]:
        """The next rank for each foundation, or None for one that is finished."""
        return [ranks[len(pile)] for ranks, pile in zip(_NEXT, self.foundations, strict=True)]

    @property
    def score(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return not self.stock and not self.waste and all(pile[-1].rank == KING for pile in self.foundations)

    @property
    def can_repeat(self) -> bool:
        return self.redeals is None

    def key(self) -> Hashable:
        return self.stock, self.waste, *map(len, self.foundations)

    def moves(self) -> list[str]:
        moves = []
        for step, rank in enumerate(self.needs, 1):
            if self.stock and self.stock[0].rank == rank:
                moves.append(f"{step}")
            if self.waste and self.waste[-1].rank == rank:
                moves.append(f"W{step}")
        return moves + self.stock_moves()

    def after(self, move: str) -> Self:
        if move in ("N", "R"):
            return self.after_stock_move(move)
        index = int(move[-1]) - 1
        card = self.waste[-1] if move[0] == "W" else self.stock[0]
        foundations = with_pile(self.foundations, index, (*self.foundations[index], card))
        if move[0] == "W":
            return self.changed(foundations=foundations, waste=self.waste[:-1])
        return self.changed(foundations=foundations, stock=self.stock[1:])

    def why_not(self, move: str) -> str | None:
        if not re.fullmatch("W?[1-4]|N|R", move):
            return None
        if move == "R":
            return self.why_no_redeal()
        source = self.waste[-1:] if move[0] == "W" else self.stock[:1]
        if not source:
            return "The waste is empty." if move[0] == "W" else self.why_no_hand()
        step = int(move[-1])
        rank = self.needs[step - 1]
        if rank is None:
            return f"Foundation {step} has reached its king, so it is finished."
        return f"Foundation {step} counts in {step}s: it needs {a_rank(rank)}, not {a_rank(source[0].rank)}."
