"""What the patiences with one waste pile share: discarding and redealing."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar, Self

from cardkit.cards import Cards
from cardkit.rules.description import Description
from cardkit.rules.places import LAST_ON_TOP, Place, choice_place, stock_place
from cardkit.rules.position import Patience


@dataclass(frozen=True)
class Redealing(Patience):
    waste: Cards
    redeals: int | None
    """How many the rules allow in all. None is no limit."""
    pass_number: int

    discard: ClassVar[str] = "N"
    """The move that puts the hand card on the waste."""
    waste_name: ClassVar[str] = "waste"

    @staticmethod
    def described_pass(parts: Description, redeals: int | None) -> int:
        return parts.number("pass", 1, 1000 if redeals is None else redeals + 1)

    def stock_places(self) -> list[Place]:
        passes = range(1, 2 + (max(2, self.pass_number) if self.redeals is None else self.redeals))
        waste = Place("waste", self.waste_name.capitalize(), self.waste, note=LAST_ON_TOP)
        return [stock_place(self.stock), waste, choice_place("pass", "Pass", self.pass_number, passes)]

    @property
    def redeals_left(self) -> int | None:
        return None if self.redeals is None else self.redeals - self.pass_number + 1

    @property
    def stock_seen(self) -> int:
        return 1 if self.pass_number == 1 else len(self.stock)

    def stock_moves(self) -> list[str]:
        if self.stock:
            return [self.discard]
        return ["R"] if self.waste and self.redeals_left != 0 else []

    def after_stock_move(self, move: str) -> Self:
        if move == "R":
            return self.changed(stock=self.waste, waste=(), pass_number=self.pass_number + 1)
        return self.changed(stock=self.stock[1:], waste=(*self.waste, self.stock[0]))

    def why_no_hand(self) -> str:
        advice = f" Redeal to turn the {self.waste_name} over." if self.stock_moves() else ""
        return f"The stock is empty, so there is no hand card.{advice}"

    def why_no_redeal(self) -> str:
        if self.redeals == 0:
            return "These rules allow no redeal: you go through the stock once."
        if self.redeals_left == 0:
            return "You have used every redeal."
        if self.stock:
            return f"You can redeal only when the stock is empty, and it still holds {len(self.stock)}."
        return f"The {self.waste_name} is empty, so there is nothing to redeal."

    def dead_end(self) -> bool:
        to_be_seen = len(self.stock) > self.stock_seen and self.view().unseen_cards_matter()
        return not to_be_seen and super().dead_end()

    @property
    def spent(self) -> int:
        return 0 if self.redeals is None else self.pass_number

    def recurring(self) -> Self:
        return self.changed(pass_number=min(2, self.pass_number)) if self.redeals is None else self

    def key(self) -> Hashable:
        return Patience.key(self.changed(pass_number=0))
