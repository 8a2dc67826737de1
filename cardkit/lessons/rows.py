"""Cards laid in labelled rows, for a question that needs no game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from cardkit.cards import Cards, read_cards
from cardkit.drawing.art import HEIGHT, WIDTH
from cardkit.drawing.layout import MARGIN, Layout, Spot
from cardkit.errors import BadPosition, quoted
from cardkit.game import Game
from cardkit.rules.description import Described
from cardkit.rules.position import Position
from cardkit.shuffle import Dealer

FELT_WIDTH, PER_LINE = 800, 13
MOST_ROWS, MOST_CARDS, LONGEST_LABEL = 8, 104, 60


@dataclass(frozen=True)
class Rows(Position):
    rows: tuple[tuple[str, Cards], ...]

    name, title, notation = "cards", "Cards", "no moves"

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        return cls((("", dealer.deck(cls.pack)),))

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        return cls(tuple((label, read_cards(str(cards))) for label, cards in described.parts.items()))

    def moves(self) -> list[str]:
        return []

    def after(self, move: str) -> Self:
        return self

    def why_not(self, move: str) -> str:
        return "These cards are only to be looked at."

    def view(self, seat: int = 0) -> Self:
        return self

    @property
    def score(self) -> int:
        return 0

    @property
    def status(self) -> str:
        return "over"

    def layout(self) -> Layout:
        layout, room = Layout(FELT_WIDTH, MARGIN, []), FELT_WIDTH - 2 * MARGIN - WIDTH
        for label, cards in self.rows:
            if label:
                layout.captions.append((label, MARGIN, layout.height + 20))
                layout.height += 34
            step = min(WIDTH + 10, room / max(1, min(len(cards), PER_LINE) - 1))
            for index, card in enumerate(cards):
                line, place = divmod(index, PER_LINE)
                at = MARGIN + round(step * place), layout.height + (HEIGHT + MARGIN) * line
                name = f"{label or 'Row'}, card {index + 1}"
                layout.spots.append(Spot(f"c{len(layout.spots)}", name, *at, (card,)))
            layout.height += (HEIGHT + MARGIN) * -(-len(cards) // PER_LINE)
        return layout


def rows(labelled: Mapping[str, str | Iterable[str]]) -> Game:
    """An exercise's start that only shows cards: `rows({"Your hand": "AS KD"})`. With none, it has no table."""
    if not isinstance(labelled, Mapping) or not all(isinstance(label, str) for label in labelled):
        raise BadPosition(f'With no game, a position is like {{"Seen": "AS KD"}}, not {quoted(labelled)}.')
    read = {label: read_cards(cards) for label, cards in labelled.items()}
    if len(read) > MOST_ROWS or sum(map(len, read.values())) > MOST_CARDS:
        raise BadPosition(f"There is room for {MOST_ROWS} rows, and {MOST_CARDS} cards in all.")
    if long := [label for label in read if len(label) > LONGEST_LABEL]:
        raise BadPosition(f"A row's label can be at most {LONGEST_LABEL} letters, unlike {quoted(long[0])}.")
    return Game(Rows, {}, Described({label: " ".join(cards) for label, cards in read.items()}))
