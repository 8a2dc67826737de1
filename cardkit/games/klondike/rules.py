"""Klondike: seven columns with cards face down in them, built down in alternating colours."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar, Self

from cardkit.cards import (
    DECK,
    KING,
    SUIT_NAMES,
    SUITS,
    Card,
    Cards,
    a_rank,
    card_of,
    face_down,
    rank_word,
    read_card,
    top_face_up,
)
from cardkit.games.klondike.dead_ends import hopeless
from cardkit.rules.description import Described, Description, require
from cardkit.rules.options import REDEALS, Choice, Option, Value
from cardkit.rules.places import Place, foundations_place, pile_places
from cardkit.rules.position import with_pile
from cardkit.rules.redealing import Redealing
from cardkit.shuffle import Dealer

COLUMNS = "1234567"
Piles = tuple[Cards, ...]
KINGS = DECK[KING - 1 :: KING]
TAKES = {under: tuple(c for c in DECK if c.rank == under.rank - 1 and c.red != under.red) for under in DECK}
"""The cards that may be laid on each card in a column."""


@lru_cache(maxsize=1024)
def lids(columns: Piles) -> Cards:
    """The face-up cards that lie on face-down ones."""
    return tuple(card for column in columns for under, card in pairwise(column) if card.rank and not under.rank)


@lru_cache(maxsize=1024)  # turning the stock leaves these as they were
def _openings(columns: Piles, foundations: Piles) -> tuple[dict[Card, str], list[str]]:
    """The places that would take each card, and the moves that do not need the waste."""
    places = {
        card_of(len(pile) + 1, suit): "F"
        for suit, pile in zip(SUITS, foundations, strict=True)
        if len(pile) < KING
    }
    for name, column in zip(COLUMNS, columns, strict=True):
        for card in TAKES.get(column[-1], ()) if column else KINGS:
            places[card] = places.get(card, "") + name
    moves = [
        name + place
        for name, column in zip(COLUMNS, columns, strict=True)
        for card in column
        if card in places
        for place in places[card]
        if (card is column[-1] if place == "F" else card.rank < KING or card is not column[0])
    ]
    return places, moves + [
        pile[-1].suit + place for pile in foundations if pile for place in places.get(pile[-1], "")
    ]


@dataclass(frozen=True)
class Klondike(Redealing):
    columns: Piles
    foundations: Piles
    """Clubs, diamonds, hearts, spades."""
    draw: int

    name = "klondike"
    title = "Klondike"
    summary = "The one that everyone knows: dig out the cards, and build each suit."
    instructions = (
        "Build each suit up on its foundation, from ace to king.",
        "The seven columns build down in alternating colours. Any face-up card can move, with the cards on it. "
        "Only a king can go into an empty column. A face-down card turns over when it is uncovered.",
        "Turn cards from the stock onto the waste, and play the top one if you can. When the stock is empty, "
        "redeal: the waste turns over, unshuffled.",
        "The top card of a foundation can come back to a column.",
    )
    notation = "a source (W, 1 to 7, or a suit's letter) then a place (F or 1 to 7), N (turn the stock) and R"
    shuffles = ("random", "riffle")
    options: ClassVar[Mapping[str, Option]] = {
        "draw": Choice("Cards turned at a time", (1, 3)),
        "redeals": REDEALS,
    }
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "house": {"draw": 1, "redeals": None},
        "classic": {"draw": 3, "redeals": None},
    }

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        cards = iter(dealer.deck(cls.pack))
        rows = [{at: next(cards) for at in range(row, 7)} for row in range(7)]
        columns = tuple(top_face_up(face_down(row[at] for row in rows[: at + 1])) for at in range(7))
        return cls(tuple(cards), (), options["redeals"], 1, columns, ((),) * 4, options["draw"])

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        parts = Description(described, cls.pack, ("foundations", "columns", "stock", "waste", "pass"))
        foundations = parts.built_in_suit(list(map(read_card, parts.words("foundations"))), 1)
        columns = list(parts.piles("columns", len(COLUMNS)))
        for column in filter(None, columns):
            require(column[-1].rank, "the top card of a column is face up.")
            for under, card in pairwise(column):
                fits = not under.rank or card in TAKES[under]
                require(fits, f"{card.label} cannot lie on {under.label}.")

        def fill() -> None:
            columns[:] = parts.filled(columns)

        stock, waste = parts.last_piles("stock", "waste", tidy=fill)
        passes = cls.described_pass(parts, options["redeals"])
        return cls(stock, waste, options["redeals"], passes, tuple(columns), foundations, options["draw"])

    def described_places(self) -> list[Place]:
        columns = pile_places("columns", "Column", self.columns, column=True)
        return [foundations_place(self.foundations, "pile"), *columns, *self.stock_places()]

    @property
    def stock_seen(self) -> int:
        return 0 if self.pass_number == 1 else len(self.stock)

    @property
    def hand(self) -> None:
        return None

    @property
    def score(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return self.score == len(self.pack)

    @property
    def places(self) -> dict[Card, str]:
        """Where each card could go: F for its foundation, and the columns' numbers."""
        return _openings(self.columns, self.foundations)[0]

    def dead_end(self) -> bool:
        if self.stock and not self.stock_seen:
            return False
        feet = frozenset(column[0] for column in self.columns if column and column[0].rank)
        built = frozenset(card for column in self.columns for under, card in pairwise(column) if under.rank)
        talon = self.waste + self.stock, len(self.waste), self.redeals_left
        return hopeless(
            (feet, built, frozenset(sum(self.foundations, ())), talon), lids(self.columns), self.draw
        )

    def key(self) -> Hashable:
        return self.stock, self.waste, frozenset(self.columns)

    def pile(self, source: str) -> Cards:
        if source in COLUMNS:
            return self.columns[int(source) - 1]
        return self.waste if source == "W" else self.foundations[SUITS.index(source)]

    def run(self, move: str) -> Cards:
        """The cards that a move from one pile to another would take, if it is legal."""
        pile = self.pile(move[0])
        if move[0] in COLUMNS and move[1] != "F":
            target = self.pile(move[1])
            return pile[pile[-1].rank - (target[-1].rank if target else KING + 1) :]
        return pile[-1:]

    def moves(self) -> list[str]:
        places, moves = _openings(self.columns, self.foundations)
        from_waste = ["W" + place for place in places.get(self.waste[-1], "")] if self.waste else []
        return [] if self.won else from_waste + moves + self.stock_moves()

    def after(self, move: str) -> Self:
        if move == "N":
            return self.changed(stock=self.stock[self.draw :], waste=self.waste + self.stock[: self.draw])
        if move == "R":
            return self.after_stock_move(move)
        run, (source, target) = self.run(move), (move[0], move[1].replace("F", self.pile(move[0])[-1].suit))
        lifted = self._with(source, top_face_up(self.pile(source)[: -len(run)]))
        return lifted._with(target, self.pile(target) + run)

    def _with(self, name: str, pile: Cards) -> Self:
        if name in COLUMNS:
            return self.changed(columns=with_pile(self.columns, int(name) - 1, pile))
        if name == "W":
            return self.changed(waste=pile)
        return self.changed(foundations=with_pile(self.foundations, SUITS.index(name), pile))

    def why_not(self, move: str) -> str | None:
        if move == "R":
            return self.why_no_redeal()
        if move == "N":
            return "The stock is empty." + " Redeal to turn the waste over." * bool(self.stock_moves())
        if not re.fullmatch("[W1-7][F1-7]|[CDHS][1-7]", move):
            return None
        source, target, pile = move[0], move[1], self.pile(move[0])
        if not pile:
            name = f"Column {source}" if source in COLUMNS else f"The {SUIT_NAMES.get(source, 'waste')}"
            return f"{name}{' foundation' * (source in SUITS)} is empty."
        card = pile[-1]
        if source == target:
            return f"{card.label} is already there."
        if target == "F":
            needed = card_of(len(self.pile(card.suit)) + 1, card.suit)
            return (
                f"The {SUIT_NAMES[card.suit]} foundation builds up: it needs {needed.label}, not {card.label}."
            )
        if not self.pile(target):
            if source in COLUMNS and pile[0].rank == KING:
                return f"{pile[0].label} has no card under it, so moving it to an empty column would change nothing."
            return "Only a king can go into an empty column."
        under = self.pile(target)[-1]
        if not TAKES[under]:
            return f"Columns build down, so nothing can go on {a_rank(under.rank)}."
        needed_card = f"{'black' if under.red else 'red'} {rank_word(under.rank - 1)}"
        return f"Columns build down in alternating colours: {under.label} needs a {needed_card}."
