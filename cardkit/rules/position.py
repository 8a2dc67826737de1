"""What every game provides. A position is an immutable value, and a move makes a new one."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from cardkit.cards import DECK, FACE_DOWN, UNSEEN, Card, Cards, face_down, face_up, plain
from cardkit.errors import BadPosition
from cardkit.rules.description import Described, Description, require
from cardkit.rules.hiding import blanked, cards_in, count_unseen, with_cards
from cardkit.rules.options import Option, Value, phrase
from cardkit.rules.places import LAST_ON_TOP, Place, pile_places, stock_place
from cardkit.rules.progress import TooFar, ways_on
from cardkit.shuffle import Dealer, Generator, Shuffled

T = TypeVar("T")
Score = int | tuple[int, int]
_CARDLESS = (int, bool, type(None))


@dataclass(frozen=True)
class Position(ABC):
    """A game's rules, as the methods of its position. A move is a string in the game's notation."""

    name: ClassVar[str]
    title: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    variant_of: ClassVar[str] = ""
    """The game that this one is a rule set of, to a player, though it has its own table and coach."""
    difference: ClassVar[str] = ""
    """How a variant differs from that game, for someone who must choose between them."""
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
    all_moves: ClassVar[Iterable[str]] = ()
    """Every move in the notation, legal or not. A game that lists them need not write `moves`."""
    length_option: ClassVar[str] = "hands"
    """In a game for two, the option that says how many hands a match lasts, if there is one."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        inherited = getattr(super(cls, cls), "name", None)
        if "variant_of" not in vars(cls) and vars(cls).get("name", inherited) != inherited:
            cls.variant_of = ""  # a variant under a new name is a game of its own

    @classmethod
    @abstractmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        """The opening position."""

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        """The position that a description gives. Raises BadPosition, with the reason, if it is impossible."""
        raise BadPosition(f"{cls.title} cannot start from a described position.")

    def described_places(self) -> list[Place]:
        """This position as `described` takes it, for a person to rearrange. With none, they cannot."""
        return []

    @classmethod
    def decks_needed(cls, options: Mapping[str, Value]) -> int:
        return 1

    @classmethod
    def lasting(cls, hands: object) -> dict[str, object]:
        """The options for a match of this many hands."""
        return {cls.length_option: hands} if cls.length_option in cls.options else {}

    @classmethod
    def lengths(cls) -> dict[str, dict[str, object]]:
        """The lengths of match on offer, the usual one first: each one's words, and its options."""
        return {f"{hands} hand{'s' * (hands > 1)}": cls.lasting(hands) for hands in (10, 3, 1)}

    @classmethod
    def in_words(cls, options: Mapping[str, Value]) -> list[str]:
        """These options in a player's words, a phrase for each that matters."""
        return [phrase(cls.options[name], value) for name, value in options.items()]

    @classmethod
    def strength(cls, card: Card) -> int:
        """A sorted hand has each suit's strongest card first. By default the ace is high."""
        return (card.rank - 2) % 13

    def moves(self) -> list[str]:
        """The legal moves. A finished game has none."""
        return [move for move in self.all_moves if not self.why_not(move)]

    @abstractmethod
    def after(self, move: str) -> Self:
        """The position after a legal move and the automatic moves that follow. It checks nothing."""

    @abstractmethod
    def why_not(self, move: str) -> str | None:
        """The rule that forbids a move not in `moves()`, or None if the text is no move at all."""

    @abstractmethod
    def view(self, seat: int = 0) -> Any:
        """All that a seat has seen, and nothing else. To get a coach, it needs `moves` and `guess`."""

    def onlookers_view(self) -> Any:
        """What someone who watches a game for two may see: seat 0's view, less its `hand`."""
        view = self.view(0)
        return replace(view, hand=(UNSEEN,) * len(view.hand))

    def all_cards(self) -> list[Card]:
        """Each card once. Override it if a field only mentions cards that lie in another."""
        return cards_in(tuple(vars(self).values()))

    def blanked(self) -> Self:
        """This position with UNSEEN for each face-down card, wherever it lies."""
        hidden = {
            name: shown
            for name, value in vars(self).items()
            if type(value) not in _CARDLESS and (shown := blanked(value)) is not None
        }
        return self.changed(**hidden) if hidden else self

    @property
    def unseen(self) -> Cards:
        """The cards that this view does not show, in the order of a new pack."""
        seen = self.all_cards()
        if len(self.pack) == len(set(self.pack)):
            known = set(seen)
            return tuple(card for card in self.pack if card not in known)
        return tuple((Counter(self.pack) - Counter(seen)).elements())

    def guess(self, generator: Generator) -> Self:
        """A position that this view could be of: each UNSEEN becomes one of the unseen cards, at random."""
        gaps = {name: value for name, value in vars(self).items() if count_unseen(value)}
        cards = generator.shuffled(self.unseen) if gaps else ()
        up = iter(cards)
        down = (face_down((card,))[0] for card in up)

        def filled(name: str) -> object:
            source = down if name in _face_down_fields(type(self)) else up
            return with_cards(gaps[name], lambda card: next(source, card) if card is UNSEEN else card)

        return self.changed(**{name: filled(name) for name in gaps})

    def key(self) -> Hashable:
        """Equal for positions that differ in nothing that matters to the play, such as the order of like piles."""
        values = tuple(vars(self).values())
        return repr(values) if list in map(type, values) else values

    def recurring(self) -> Self:
        """This position with any count that could rise for ever held down, so that a loop comes back to it."""
        return self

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
    def mid_trick(self) -> bool:
        """Whether a card on the table waits for an answer."""
        return False

    @property
    def next_hand(self) -> str | None:
        """Between hands, the move that deals the next one, which either seat may make. Otherwise None."""
        return None

    @property
    def pass_move(self) -> str | None:
        """In a turn that may be let go by, the move that does so. Whether there was a choice is a secret."""
        return None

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

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        """Each field that holds a pile or piles, by its name. Only the count of each card is checked."""
        dealt = cls.deal(Shuffled(0, "random"), **options)
        tuples = {name: value for name, value in vars(dealt).items() if type(value) is tuple}
        single = [name for name, value in tuples.items() if all(isinstance(each, Card) for each in value)]
        rows = [name for name, value in tuples.items() if value and all(type(each) is tuple for each in value)]
        parts = Description(described, cls.pack, (*single, *rows))
        laid = {name: parts.piles(name, len(tuples[name])) for name in rows}
        last = parts.last_piles(*single, tidy=lambda: laid.update(parts.filled(laid)))
        position = dealt.changed(**laid, **dict(zip(single, last, strict=True)))
        require(
            Counter(face_up(position.all_cards())) == Counter(cls.pack),
            "this game keeps cards outside its piles.",
        )
        require(
            dealt.stock or not position.stock or "stock" in described.parts,
            f"it leaves out {len(position.stock)} of the cards, and this game deals no stock to hold them. "
            "List every card, even those under the top of a foundation.",
        )
        return position

    def described_places(self) -> list[Place]:
        places = [stock_place(face_up(self.stock))]
        for name, value in vars(self).items():
            label = name.replace("_", " ").capitalize()
            if name == "stock" or type(value) is not tuple:
                continue
            if all(isinstance(each, Card) for each in value):
                places.append(Place(name, label, face_up(value), note=LAST_ON_TOP))
            elif all(type(each) is tuple for each in value):
                places += pile_places(name, label, value, column=True)
        return places

    def moves(self) -> list[str]:
        return [] if self.won else super().moves()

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
        shown = self.blanked()
        seen = shown.stock[: self.stock_seen]
        return shown.changed(stock=seen + (UNSEEN,) * (len(self.stock) - len(seen)))

    @property
    def unseen(self) -> Cards:
        """The cards not yet seen, in the order of a new pack."""
        return super(Patience, self.view()).unseen

    @property
    def gaps(self) -> int:
        """How many places in this view hold UNSEEN."""
        return sum(count_unseen(value) for value in vars(self).values() if type(value) not in _CARDLESS)

    @property
    def can_repeat(self) -> bool:
        """False promises that no position can come round again, which saves the coach some care."""
        return True

    @property
    def spent(self) -> int:
        """How much of something limited has gone, such as redeals. `key` leaves it out, since less is no worse."""
        return 0

    @property
    def stuck(self) -> bool:
        return self.status == "playing" and self.dead_end()

    def dead_end(self) -> bool:
        """Whether the cards seen so far prove that no card can be scored or turned up again."""
        view = self.view()
        try:
            return not any(ways_on(view.guess(Generator(0)) if view.unseen_cards_matter() else view))
        except TooFar:
            return False

    def unseen_cards_matter(self) -> bool:
        """False only if no unseen card can score, or help another to."""
        return True

    def automatic(self, before: Self | None) -> list[str]:
        """A sentence for each card that moved by itself since `before`, or in the deal if that is None."""
        return []


@cache
def _face_down_fields(rules: type[Position]) -> frozenset[str]:
    dealt = rules.deal(Shuffled(0, "random"), **next(iter(rules.rule_sets.values())))
    return frozenset(name for name, value in vars(dealt).items() if FACE_DOWN.intersection(cards_in(value)))


def with_pile(piles: tuple[Cards, ...], index: int, pile: Cards) -> tuple[Cards, ...]:
    return (*piles[:index], pile, *piles[index + 1 :])


def with_seat(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])


def must_pass(position: Position) -> bool:
    """Whether the player to move can only let the turn go by, which a table then does for them."""
    return position.pass_move is not None and position.moves() == [position.pass_move]


def scores_of(position: Position) -> tuple[int, ...]:
    """Each seat's score."""
    score = position.score
    return score if isinstance(score, tuple) else (score,)


def lead_of(position: Position, seat: int) -> int:
    """A patience's score, or how far a seat is ahead of the other."""
    score = position.score
    return score[seat] - score[1 - seat] if isinstance(score, tuple) else score


def won_by(position: Position, seat: int) -> bool:
    """Whether a seat has won the patience, or has ended the match ahead."""
    if position.seats == 1:
        return position.status == "won"
    scores = scores_of(position)
    return position.status == "over" and scores[seat] > scores[1 - seat]
