"""What the patiences with one waste pile share: discarding, redealing, and going round in vain."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar, Self

from cardkit.cards import Cards
from cardkit.games.description import Description
from cardkit.games.position import Patience

SEARCH_LIMIT = 20_000
"""Positions that `dead_end` looks at before it stops trying."""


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

    def arrangement(self) -> Hashable:
        """All that can change without a card being scored, but for the pass."""
        return self.stock, self.waste

    def unseen_cards_matter(self) -> bool:
        """False only if no unseen card can score, or help another to."""
        return len(self.stock) > self.stock_seen

    def dead_end(self) -> bool:
        """Whether the cards seen so far prove that none can be scored again."""
        start = self.view()
        if start.unseen_cards_matter():
            return False
        score = start.score
        earliest_pass = {start.arrangement(): start.pass_number}
        queue = deque([start])
        while queue:
            position = queue.popleft()
            for move in position.moves():
                reached = position.after(move)
                # A win's bonus can be negative, and cancel the points for its last cards.
                if reached.won or reached.score != score or len(earliest_pass) > SEARCH_LIMIT:
                    return False
                key = reached.arrangement()
                if key not in earliest_pass or reached.pass_number < earliest_pass[key]:
                    earliest_pass[key] = reached.pass_number
                    queue.append(reached)
        return True
