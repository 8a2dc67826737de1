"""Golf, with each rule in a small method, for "Invent a patience" to change. Importing it registers nothing."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardkit.cards import Card, Cards
from cardkit.drawing.layout import Layout, Seating, Spot
from cardkit.rules.options import Number, Option, Value
from cardkit.rules.position import Patience, with_pile
from cardkit.shuffle import Dealer

COLUMNS = tuple("1234567")


@dataclass(frozen=True)
class Golf(Patience):
    columns: tuple[Cards, ...]
    waste: Cards
    depth: int

    name = "plain-golf"
    title = "Plain Golf"
    instructions: ClassVar[tuple[str, ...]] = (
        "Clear the columns onto the waste, one rank up or down. Turn the stock when you must.",
    )
    notation = "1 to 7 (column to the waste) and N (turn the stock)"
    all_moves = (*COLUMNS, "N")
    shuffles = ("random", "riffle")
    stock_seen = 0
    can_repeat = False
    stuck = False  # a hopeless game soon runs out of moves
    options: ClassVar[Mapping[str, Option]] = {"depth": Number("Cards in each column", 1, 7)}
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {"house": {"depth": 5}}

    def fits(self, card: Card, top: Card) -> bool:
        """Whether a column's card may go on the waste's top card."""
        return abs(card.rank - top.rank) == 1

    def turn_stock(self) -> Self:
        return self.changed(stock=self.stock[1:], waste=self.waste + self.stock[:1])

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        deck, dealt = dealer.deck(cls.pack), len(COLUMNS) * options["depth"]
        columns = tuple(deck[at : dealt : len(COLUMNS)] for at in range(len(COLUMNS)))
        return cls(deck[dealt + 1 :], columns, deck[dealt : dealt + 1], options["depth"])

    @property
    def score(self) -> int:
        return len(COLUMNS) * self.depth - sum(map(len, self.columns))

    @property
    def won(self) -> bool:
        return not any(self.columns)

    def key(self) -> Hashable:
        return self.columns, self.stock, self.waste[-1:]

    def moves(self) -> list[str]:
        ends = [(move, column[-1]) for move, column in zip(COLUMNS, self.columns, strict=True) if column]
        fitting = [move for move, card in ends if self.fits(card, self.waste[-1])]
        return fitting + ["N"] * bool(ends and self.stock)

    def why_not(self, move: str) -> str | None:
        if move not in COLUMNS:
            return "The stock is empty." if move == "N" else None
        column = self.columns[int(move) - 1]
        return (
            f"{column[-1].label} cannot go on {self.waste[-1].label}." if column else f"Column {move} is empty."
        )

    def after(self, move: str) -> Self:
        if move == "N":
            return self.turn_stock()
        column = self.columns[at := int(move) - 1]
        return self.changed(columns=with_pile(self.columns, at, column[:-1]), waste=self.waste + column[-1:])


def layout(view: Golf, seating: Seating) -> Layout:
    spots = [
        Spot(f"c{at}", f"Column {at}", 110 * int(at) - 90, 20, cards, down=160, moves={"waste": at})
        for at, cards in zip(COLUMNS, view.columns, strict=True)
    ]
    spots += [
        Spot("stock", "Stock", 20, 345, view.stock, label=f"Stock {len(view.stock)}", tap="N"),
        Spot("waste", "Waste", 170, 345, view.waste, across=480, label="Waste"),
    ]
    felt = Layout(800, 535, spots, figures={"Score": f"{view.score} of {len(COLUMNS) * view.depth}"})
    felt.keys = {move: f"play {move}" for move in view.all_moves}
    felt.key_help = "1 to 7 play that column's card. N turns the stock."
    felt.prompt = "Drag a card to the waste, or double-click it."
    if view.stock:
        felt.prompt += " Click the stock to turn it."
    return felt
