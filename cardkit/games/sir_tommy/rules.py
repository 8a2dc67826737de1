"""Sir Tommy: lay each card on one of four waste piles, and build from ace to king."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, ClassVar, Self

from cardkit.cards import KING, Card, Cards, a_rank
from cardkit.rules.description import NOTHING, Described, Description, require
from cardkit.rules.options import Option, Switch, Value
from cardkit.rules.places import Place, choice_place, foundations_place, pile_places, stock_place
from cardkit.rules.position import Patience, with_pile
from cardkit.shuffle import Dealer

NUMBERS = (1, 2, 3, 4)
ROUNDS = 13


@dataclass(frozen=True)
class SirTommy(Patience):
    piles: tuple[Cards, ...]
    foundations: tuple[Cards, ...]
    open_piles: tuple[int, ...]
    """The numbers of the piles that may take the hand card. Empty in a round's play phase."""
    one_per_pile: bool

    name = "sir-tommy"
    title = "Sir Tommy"
    other_names: ClassVar[tuple[str, ...]] = ("Old Patience", "Try Again")
    summary = "Choose a pile for every card, without burying the ones you need."
    instructions = (
        "Build four foundations from ace to king. Suits do not matter, and there is no redeal.",
        "Cards wait on four waste piles. Only the top card of a pile can be played, and only to a "
        "foundation, so try to lay low cards on higher ones.",
        "House rules go in 13 rounds. Lay the round's four cards in order, one on each pile. Then play what "
        "you can to the foundations, and start the next round.",
        "Under classic rules the cards come one at a time. Each may go on any pile or straight to a "
        "foundation, and you may play from the piles at any time.",
    )
    notation = "1 to 4 (lay on a pile), 11 to 44 (pile to foundation), F1 to F4 (hand to foundation) and N"
    can_repeat = False
    stuck = False  # a hopeless game soon runs out of moves
    options: ClassVar[Mapping[str, Option]] = {"one_per_pile": Switch("Rounds of four, one card on each pile")}
    rule_sets: ClassVar[Mapping[str, Mapping[str, Value]]] = {
        "house": {"one_per_pile": True},
        "classic": {"one_per_pile": False},
    }

    @classmethod
    def deal(cls, dealer: Dealer, **options: Any) -> Self:
        return cls(dealer.deck(cls.pack), ((),) * 4, ((),) * 4, NUMBERS, options["one_per_pile"])

    @classmethod
    def described(cls, described: Described, **options: Any) -> Self:
        parts = Description(described, cls.pack, ("foundations", "piles", "stock", "open_piles"))
        tops, ranks, rounds = parts.words("foundations"), tuple(range(1, KING + 1)), options["one_per_pile"]
        require(len(tops) <= len(NUMBERS), "there are only four foundations.")
        tops += [NOTHING] * (len(NUMBERS) - len(tops))
        foundations = tuple(() if top == NOTHING else parts.built(ranks, top) for top in tops)
        piles = tuple(map(parts.cards, parts.groups("piles", len(NUMBERS))))
        (stock,) = parts.last_piles("stock")
        still_open: tuple[int, ...] = () if rounds and not stock else NUMBERS
        if "open_piles" in parts.parts:
            words = parts.words("open_piles")
            still_open = tuple(at for at in NUMBERS if str(at) in words)
            require(rounds, "these rules have no rounds, so every pile is always open.")
            require(len(still_open) == len(words), "open_piles lists piles from 1 to 4, each once.")
        position = cls(stock, piles, foundations, still_open, rounds)
        if rounds:
            position._check_round()
        return position

    def described_places(self) -> list[Place]:
        places = [foundations_place(self.foundations, "row"), *pile_places("piles", "Pile", self.piles)]
        places.append(stock_place(self.stock))
        if self.one_per_pile:
            sets = (
                " ".join(map(str, each)) for size in range(4, -1, -1) for each in combinations(NUMBERS, size)
            )
            choices = {each: each.replace(" ", ", ") or "None" for each in sets}
            label, chosen = "Piles still to have a card this round", " ".join(map(str, self.open_piles))
            places.append(choice_place("open_piles", label, chosen, choices))
        return places

    def _check_round(self) -> None:
        left, to_lay = len(self.stock), len(self.open_piles)
        require(
            left >= to_lay and (left - to_lay) % 4 == 0,
            f"cards come in rounds of four, so a stock of {left} cannot have {to_lay} to lay in this round. "
            "List the piles that have had no card yet in open_piles.",
        )
        for at, pile in enumerate(self.piles, 1):
            most = self.round - (at in self.open_piles)
            require(len(pile) <= most, f"pile {at} has had only {most} cards by round {self.round}.")
            require(pile or not self.dealing or at in self.open_piles, f"pile {at} has just had a card.")

    @classmethod
    def spell(cls, text: str) -> str:
        return re.sub("^W(?=[1-4]{2}$)", "", super().spell(text))

    @property
    def stock_seen(self) -> int:
        return len(self.open_piles) if self.one_per_pile else 1

    @property
    def dealing(self) -> bool:
        """Whether a round's cards are still being laid."""
        return self.one_per_pile and bool(self.open_piles)

    @property
    def round(self) -> int:
        return ROUNDS - (len(self.stock) - len(self.open_piles)) // 4

    @property
    def needs(self) -> list[int | None]:
        """The next rank for each foundation, or None for one that is finished."""
        return [len(pile) + 1 if len(pile) < KING else None for pile in self.foundations]

    @property
    def score(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def won(self) -> bool:
        return self.score == len(self.pack)

    def key(self) -> Hashable:
        piles = [
            (at in self.open_piles, *(card.rank for card in pile)) for at, pile in enumerate(self.piles, 1)
        ]
        return self.stock, tuple(sorted(piles)), self.heights

    @property
    def heights(self) -> tuple[int, ...]:
        """How far the foundations have got, in an order that ignores which of two alike is which."""
        return tuple(sorted(map(len, self.foundations)))

    def dead_end(self) -> bool:
        covered, needs = self.open_piles if self.dealing else (), self.needs
        tops = [pile[-1] for at, pile in enumerate(self.piles, 1) if pile and at not in covered]
        return not any(card.rank in needs for card in (*tops, *self.stock, *self.unseen))

    def moves(self) -> list[str]:
        moves: list[str] = []
        if not self.dealing:
            sources: list[tuple[object, Card]] = [
                (at, pile[-1]) for at, pile in enumerate(self.piles, 1) if pile
            ]
            if self.stock and not self.one_per_pile:
                sources.append(("F", self.stock[0]))
            needs = self.needs
            for source, card in sources:
                if card.rank in needs:
                    moves += [f"{source}{at}" for at, rank in enumerate(needs, 1) if rank == card.rank]
        if self.stock:
            moves += map(str, self.open_piles) if self.open_piles else "N"
        return moves

    def after(self, move: str) -> Self:
        if move == "N":
            return self.changed(open_piles=NUMBERS)
        target = int(move[-1]) - 1
        if len(move) == 1:
            piles = with_pile(self.piles, target, self.piles[target] + self.stock[:1])
            still_open = (
                tuple(at for at in self.open_piles if at != target + 1) if self.one_per_pile else NUMBERS
            )
            return self.changed(stock=self.stock[1:], piles=piles, open_piles=still_open)
        stock, piles = self.stock, self.piles
        if move[0] == "F":
            card, stock = stock[0], stock[1:]
        else:
            source = int(move[0]) - 1
            card, piles = piles[source][-1], with_pile(piles, source, piles[source][:-1])
        foundations = with_pile(self.foundations, target, (*self.foundations[target], card))
        return self.changed(stock=stock, piles=piles, foundations=foundations)

    def why_not(self, move: str) -> str | None:
        if not re.fullmatch("[F1-4]?[1-4]|N", move):
            return None
        if move == "N" and not self.one_per_pile:
            return "These rules have no rounds: lay the hand card on a pile to see the next."
        if move[0] == "F" and self.one_per_pile:
            return "Under these rules every card is laid on a pile before it can go to a foundation."
        if self.dealing:
            if move in "1234":
                return f"Pile {move} has had its card this round. Each pile takes one."
            return f"Lay all of this round's cards first: {self.stock[0].label} is next."
        if not self.stock and (len(move) == 1 or move[0] == "F"):
            return "The stock is empty: every card has been dealt."
        if len(move) == 1:
            return "This round's cards are all laid. Play to the foundations, or start the next round."
        source = self.stock[:1] if move[0] == "F" else self.piles[int(move[0]) - 1][-1:]
        if not source:
            return f"Pile {move[0]} is empty."
        rank = self.needs[int(move[1]) - 1]
        if rank is None:
            return f"Foundation {move[1]} has reached its king, so it is finished."
        return f"Foundation {move[1]} builds up: it needs {a_rank(rank)}, not {a_rank(source[0].rank)}."
