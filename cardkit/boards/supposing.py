"""Moves that are only supposed. They are worked out from a view, so they can tell nothing that it does not.

The moves are made on many guesses at the unseen cards, and only what the guesses agree on is shown or allowed.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self, TypeVar

from cardkit.cards import UNSEEN
from cardkit.drawing.layout import Layout
from cardkit.errors import IllegalMove
from cardkit.rules.position import Patience, Position, scores_of
from cardkit.shuffle import Generator

T = TypeVar("T")
GUESSES, DRAWN = 48, 12
NOT_SEEN = "That depends on a card that you have not seen. It stays face down until you play for real."


def agreed(values: Iterable[T], otherwise: T) -> T:
    first, *others = values
    return first if all(other == first for other in others) else otherwise


def common(lists: Sequence[Sequence[T]]) -> list[T]:
    return [each for each in lists[0] if all(each in other for other in lists[1:])]


@dataclass(frozen=True, eq=False)
class Supposed:
    start: Any
    """The view that it began from."""
    seat: int
    guesses: tuple[Position, ...]
    line: tuple[str, ...] = ()
    before: "Supposed | None" = None

    @classmethod
    def of(cls, view: Any, seat: int = 0) -> Self:
        """A view that cannot `guess` can be shown, but no move can be supposed on it."""
        count = (GUESSES if getattr(view, "unseen", True) else 1) if hasattr(view, "guess") else 0
        return cls(view, seat, tuple(view.guess(Generator(seed)) for seed in range(count)))

    @property
    def first(self) -> "Supposed":
        return self.before.first if self.before else self

    @cached_property
    def moves(self) -> list[str]:
        return common([guess.moves() for guess in self.guesses] or [[]])

    @property
    def won(self) -> bool:
        return all(guess.status == "won" for guess in self.guesses)

    @cached_property
    def turned(self) -> bool:
        """Whether a card has come up that would be seen in a real game."""
        return isinstance(self.start, Patience) and self.guesses[0].view().gaps < self.start.gaps

    def after(self, move: str) -> "Supposed":
        if move not in self.moves:
            reasons = (move not in guess.moves() and guess.why_not(move) for guess in self.guesses)
            raise IllegalMove(agreed(reasons, NOT_SEEN) or "That move cannot be made here.")
        reached = [guess.after(move) for guess in self.guesses]
        # A guessed card that scored by itself must not seem to have done so.
        least = min(sum(scores_of(each)) for each in reached)
        quiet = tuple(each for each in reached if sum(scores_of(each)) == least)
        return Supposed(self.start, self.seat, quiet, (*self.line, move), self)

    def along(self, line: Iterable[str]) -> list["Supposed"]:
        """This, and each step of a line for as long as it does not depend on an unseen card."""
        steps: list[Supposed] = [self]
        for move in line:
            if move not in steps[-1].moves:
                break
            steps.append(steps[-1].after(move))
        return steps

    def layout(self, draw: Callable[[Any, Any], Layout]) -> Layout:
        """`draw` takes a view, and the view before it."""
        if self.before is None:
            return draw(self.start, None)
        before = self.before.guesses[0].view(self.seat)
        patience = isinstance(self.start, Patience)
        if patience and not self.turned:
            return draw(self.guesses[0].view(), before)
        layouts = [draw(guess.view(self.seat), before) for guess in self.guesses[:DRAWN]]
        unseen = self.start.unseen if patience else ()
        shown = layouts[0]
        for spot in shown.spots:
            twins = [each for layout in layouts for each in layout.spots if each.id == spot.id]
            places = zip(*(each.cards for each in twins), strict=False)
            spot.cards = tuple(UNSEEN if cards[0] in unseen else agreed(cards, UNSEEN) for cards in places)
            spot.label, spot.note = agreed(((each.label, each.note) for each in twins), ("", ""))
            spot.refusal = agreed((each.refusal for each in twins), NOT_SEEN)
            if spot.moves and spot.cards[-1:] == (UNSEEN,):
                spot.moves, spot.runs, spot.refusal = {}, {}, NOT_SEEN
        shown.figures = {
            name: agreed((each.figures.get(name, "?") for each in layouts), "?") for name in shown.figures
        }
        rows = zip(*(each.scores for each in layouts), strict=False)
        shown.scores = [[agreed(cells, "?") for cells in zip_longest(*row, fillvalue="")] for row in rows]
        shown.captions = common([each.captions for each in layouts])
        shown.news = common([each.news for each in layouts])
        shown.news = [text for text in shown.news if not any(card.label in text for card in unseen)]
        if not patience:
            _put_back(shown, draw(self.start, None), draw(self.first.guesses[0].view(self.seat), None))
        return shown


def _put_back(shown: Layout, real: Layout, guessed: Layout) -> None:
    """A guess at a hand forgets the rest of the match. What it has wrong before any move is taken from the real."""
    shown.figures |= {name: text for name, text in real.figures.items() if guessed.figures.get(name) != text}
    for row, real_row, guessed_row in zip(shown.scores, real.scores, guessed.scores, strict=False):
        cells = zip(row, real_row, guessed_row, strict=False)
        row[:] = [now if was == guess else was for now, was, guess in cells]
