"""What every game provides. A position is an immutable value, and a move makes a new one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardkit.cards import DECK, UNSEEN, Card, Cards, plain
from cardkit.errors import BadPosition
from cardkit.games.description import Described
from cardkit.games.options import Option, Value
from cardkit.shuffle import Dealer

Score = int | tuple[int, int]


@dataclass(frozen=True)
class Position(ABC):
    """A game's rules, as the methods of its position. A move is a string in the game's notation."""

    name: ClassVar[str]
    title: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    summary: ClassVar[str] = ""
    instructions: ClassVar[tuple[str, ...]] = ()
    notation: ClassVar[str]
    """The moves, in a phrase, for someone who typed something else."""
    pack: ClassVar[Cards] = DECK
    seats: ClassVar[int] = 1
    options: ClassVar[Mapping[str, Option]] = {}
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {"house": {}}
    shuffles: ClassVar[tuple[str, ...]] = ("riffle", "random")
    """The first is the default."""

    @classmethod
    @abstractmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        """The opening position."""

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        """The position that a description gives. Raises BadPosition, with the reason, if it is impossible."""
        raise BadPosition(f"{cls.title} cannot start from a described position.")

    @classmethod
    def decks_needed(cls, options: Mapping[str, Value]) -> int:
        return 1

    @abstractmethod
    def moves(self) -> list[str]:
        """The legal moves. A finished game has none."""

    @abstractmethod
    def after(self, move: str) -> Self:
        """The position after a legal move and the automatic moves that follow. It checks nothing."""

    @abstractmethod
    def why_not(self, move: str) -> str | None:
        """The rule that forbids a move not in `moves()`, or None if the text is no move at all."""

    @abstractmethod
    def view(self, seat: int = 0) -> Any:
        """All that a seat has seen, and nothing else."""

    @property
    @abstractmethod
    def score(self) -> Score: ...

    @property
    @abstractmethod
    def status(self) -> str: ...

    @property
    def turn(self) -> int:
        return 0

    @property
    def perfect(self) -> bool:
        return self.status == "won"

    @property
    def stuck(self) -> bool:
        return False

    @classmethod
    def spell(cls, text: str) -> str:
        """Turn what a person typed into the spelling that `moves()` uses."""
        return "".join(plain(text).split())

    def changed(self, **fields: object) -> Self:
        """Like `dataclasses.replace`, at a fifth of the cost: every move calls it."""
        new = object.__new__(type(self))
        new.__dict__.update(self.__dict__, **fields)
        return new


@dataclass(frozen=True)
class Patience(Position):
    """A game for one. Its view is the position itself, with UNSEEN for each card not yet seen."""

    stock: Cards
    """Top card first. Every other pile is listed bottom card first."""

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    @abstractmethod
    def won(self) -> bool: ...

    @property
    def stock_seen(self) -> int:
        """How many cards from the top of the stock the player has seen."""
        return 1

    @property
    def hand(self) -> Card | None:
        """The face-up card on top of the stock."""
        return self.stock[0] if self.stock and self.stock_seen else None

    @property
    def status(self) -> str:
        return "won" if self.won else "playing" if self.moves() else "lost"

    def view(self, seat: int = 0) -> Self:
        seen = self.stock[: self.stock_seen]
        return self.changed(stock=seen + (UNSEEN,) * (len(self.stock) - len(seen)))

    @property
    def unseen(self) -> Cards:
        """The cards not yet seen, in the order of a new pack."""
        seen = set(_cards_in(tuple(vars(self.view()).values())))
        return tuple(card for card in self.pack if card not in seen)

    def automatic(self, before: Self | None) -> list[str]:
        """A sentence for each card that moved by itself since `before`, or in the deal if that is None."""
        return []


def _cards_in(value: object) -> list[Card]:
    if isinstance(value, tuple):
        return [card for part in value for card in _cards_in(part)]
    return [value] if isinstance(value, Card) else []


def with_pile(piles: tuple[Cards, ...], index: int, pile: Cards) -> tuple[Cards, ...]:
    return (*piles[:index], pile, *piles[index + 1 :])


def scores_of(position: Position) -> tuple[int, ...]:
    """Each seat's score."""
    score = position.score
    return score if isinstance(score, tuple) else (score,)


def won_by(position: Position, seat: int) -> bool:
    """Whether a seat has won the patience, or has ended the match ahead."""
    if position.seats == 1:
        return position.status == "won"
    scores = scores_of(position)
    return position.status == "over" and scores[seat] > scores[1 - seat]
