"""What the coach needs to know about a game. Each game's `STRATEGY` is one of these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardkit.cards import Cards

if TYPE_CHECKING:
    from cardkit.game import Game

Player = Callable[[Any, list[str]], str | None]
"""Given a view and its legal moves, returns one of them, or None to give up."""


@dataclass(frozen=True)
class Finding:
    """A tip's pattern, found in a view."""

    tip: str
    """A word or two that fits on a card, such as "blocked"."""
    cards: Cards
    text: str
    """One true sentence that names the cards."""


@dataclass(frozen=True)
class Hint:
    """The coach's move, with help in three steps: the nudge, the cards, then the move and its reason."""

    move: str | None
    """None when the game is over, or no card can be scored again."""
    reason: str
    nudge: str = ""
    cards: Cards = ()
    values: Mapping[str, float] = field(default_factory=dict)
    """What the coach thinks each legal move is worth: a chance to win, or in Pinochle a lead in points."""
    exact: bool = False
    """Whether the values are proved rather than sampled."""
    noise: float = 0.1
    """How far apart sampling alone could put two values. It is ignored if they are exact."""
    in_points: bool = False
    """Whether the values are points rather than chances."""


NOTHING_LEFT = Hint(None, "No card can be scored again. Undo some moves, or start a new game.")


@dataclass(frozen=True)
class Solution:
    winnable: bool | None
    """None means undecided: the search ran out of time or memory."""
    moves: list[str] = field(default_factory=list)
    """A winning line, if there is one."""


@dataclass(frozen=True)
class TurningPoint:
    index: int
    """How many moves were played before this one: rewind to there to try again."""
    played: str
    better: str
    verdict: str
    """A word or two, such as "bad luck" or "bad play"."""
    text: str


@dataclass(frozen=True, repr=False)
class Review:
    summary: str
    winnable: bool | None
    """Whether the deal could be won with every card known. None if undecided, and in Pinochle."""
    turning_points: list[TurningPoint] = field(default_factory=list)

    def __repr__(self) -> str:
        points = (f"Move {point.index + 1}, {point.verdict}: {point.text}" for point in self.turning_points)
        return "\n".join([self.summary, *points])


@dataclass(frozen=True)
class Strategy:
    """Tips and the first two players are plain Python. The rest may load numba when first called."""

    tips: tuple[Callable[[Any], list[Finding]], ...]
    greedy: Player
    by_tips: Player
    coach: Player
    """Plays the move that `advise` would give, without the cost of explaining it."""
    advise: Callable[[Any], Hint]
    """Takes a view that has a legal move."""
    solve: Callable[[Any, int], Solution] | None = None
    """Takes a patience's position, hidden cards included, and a budget counted in positions."""
    solver_speed: int = 1_000_000
    """Roughly how many positions `solve` visits in a second."""
    review: "Callable[[Game, int], Review] | None" = None
    """Takes a game and a seat. A patience needs none, since the solver reviews it."""
