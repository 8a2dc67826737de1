"""What a game may tell the coach, and what the coach gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit.cards import Card, Cards
from cardkit.coach.expert import Expert
from cardkit.coach.thumb import RuleOfThumb
from cardkit.drawing.chances import Chance, graph
from cardkit.drawing.wording import Wording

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


class Objection(NamedTuple):
    """What an idea has against a move, beside the coach's."""

    idea: str
    warning: str
    """It does not give the coach's move away."""
    cards: Cards


@dataclass(frozen=True)
class Hint:
    """The coach's move, with help in three steps: the nudge, the cards, then the move and its reason."""

    move: str | None
    """None when the game is over, or no card can be scored again."""
    reason: str
    nudge: str = ""
    cards: Cards = ()
    values: Mapping[str, float] = field(default_factory=dict)
    """What the coach thinks each legal move is worth: a chance to win, or with an opponent a lead in points."""
    exact: bool = False
    """Whether the values are proved rather than sampled."""
    noise: float = 0.1
    """How far apart sampling alone could put two values. It is ignored if they are exact."""
    in_points: bool = False
    """Whether the values are points rather than chances."""
    rough: bool = False
    """Whether the trial games were too few for a percentage to mean much."""
    idea: str | None = None
    """The id of the idea that the reason gives."""
    rival: str | None = None
    """The worse move that the reason compares it with. None where there is nothing to choose."""
    line: Sequence[str] = ()
    """Where only search sees the win and the cards are known, the moves that show it."""
    caveat: str = ""
    """What the reason's figures assume. It need only be said once."""
    scores: Mapping[str, float] = field(default_factory=dict, repr=False)
    """In a patience, the mean score of each move's trial games."""
    score_noise: float = field(default=0.0, repr=False)
    objections: Mapping[str, Objection] = field(default_factory=dict, repr=False)
    """For each other move that an idea speaks against."""
    by_the_ideas: tuple[str, ...] = field(default=(), repr=False)
    """The moves that the ideas alone like best."""


@dataclass(frozen=True)
class Why:
    """The coach's verdict on one move."""

    move: str
    text: str
    idea: str | None = None
    better: str | None = None
    """The coach's move, unless this one is as good."""
    line: Sequence[str] = ()
    """The move, and what it leads to. It stops at the move that turns an unseen card."""
    cards: Cards = ()


NOTHING_LEFT = Hint(None, "No card can be scored again. Undo some moves, or start a new game.")


@dataclass(frozen=True)
class Outlook:
    """What the coach's search made of a view, before it is put into words."""

    path: Sequence[str]
    """The move, and any others that it is the first step to."""
    values: Mapping[str, float] = field(default_factory=dict)
    """As in a hint. A move that was not tried, or that an exact search could not decide, is left out."""
    sampled: bool = False
    exact: bool = False
    noise: float = 0.0
    rough: bool = False
    """Whether the trial games were too few for a percentage to mean much."""
    scores: Mapping[str, float] = field(default_factory=dict)
    score_noise: float = 0.0

    @property
    def move(self) -> str:
        return self.path[0]

    @property
    def wins(self) -> bool:
        return not self.sampled and self.values.get(self.move) == 1

    def doomed(self, move: str) -> bool:
        return self.exact and self.values.get(move) == 0

    def hint(self, reason: str, nudge: str, cards: Cards = (), in_points: bool = False) -> Hint:
        figures = self.values, self.exact, self.noise, in_points, self.rough
        return Hint(
            self.move, reason.strip(), nudge, cards, *figures, scores=self.scores, score_noise=self.score_noise
        )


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
    idea: str | None = None


@dataclass(frozen=True, repr=False)
class Review:
    summary: str
    winnable: bool | None
    """Whether the deal could be won with every card known. None if undecided, and in a game for two."""
    turning_points: list[TurningPoint] = field(default_factory=list)
    """In a patience, the move that lost it, with every card known. In a game for two, the clearly bad plays."""
    costliest: list[TurningPoint] = field(default_factory=list)
    """The three decisions that cost most, by what the player could see."""
    chances: list[Chance] = field(default_factory=list)
    unit: str = "%"
    """What the chances count: "%", "points" of lead, or where a win was never likely, "cards" of score."""
    story: str = ""
    """The chances, in words."""
    idea: str | None = None
    """The id of the one idea to work on."""
    advice: str = ""

    @property
    def points(self) -> list[TurningPoint]:
        """The costliest, and then the move that lost the game if it is not among them."""
        shown = [point.index for point in self.costliest]
        others = [] if self.unit == "points" and shown else self.turning_points
        return [*self.costliest, *(point for point in others if point.index not in shown)]

    @property
    def graph(self) -> str:
        """An SVG picture of the chances, or "" where there are none to draw."""
        numbered = [point.index for point in self.costliest]
        return graph(self.chances, self.unit, numbered) if self.chances[1:] else ""

    def __repr__(self) -> str:
        points = (
            f"{number}. " * (number <= len(self.costliest))  # as on the graph
            + f"Move {point.index + 1}, {point.verdict}: {point.text}"
            for number, point in enumerate(self.points, 1)
        )
        return "\n".join(filter(None, [self.summary, self.story, *points, self.advice]))

    def _repr_html_(self) -> str:
        first, *rest = (f"<p>{escape(line)}</p>" for line in repr(self).splitlines() or [""])
        return "".join([first, self.graph, *rest])


class Pencilling(NamedTuple):
    """For a game in which a plan is a choice of foundation for each known card."""

    cards: Callable[[Any], Cards]
    """A view's cards that can be marked, in the order in which they will come."""
    follow: Callable[[Any, Mapping[Card, int]], tuple[list[str], Finding | None]]
    """The moves that a view's marks lead to, and where they first stick. Foundations are numbered from 1."""
    needs: Callable[[Any, int], Sequence[int]]
    """The ranks that a foundation has yet to take, in order."""
    foundations: int = 4


@dataclass(frozen=True)
class Strategy:
    """All that a game tells the coach beyond its rules. The coach supplies whatever is left out."""

    tips: tuple[Callable[[Any], list[Finding]], ...] = ()
    greedy: Player | None = None
    by_tips: Player | None = None
    """Replaces the player that follows `rules_of_thumb`. It must not go round in circles."""
    coach: Player | None = None
    advise: Callable[[Any], Hint] | None = None
    solve: Callable[[Any, int], Solution] | None = None
    """Takes a patience's position, hidden cards included, and a budget counted in positions."""
    solver_speed: int = 1_000_000
    """Roughly how many positions that `solve` visits in a second."""
    prove: Callable[[Any, float], Solution] | None = None
    """Decides by the SAT solver what a short search could not, in about so many seconds."""
    review: "Callable[[Game, int], Review] | None" = None
    """Takes a game and a seat."""
    rules_of_thumb: Sequence[RuleOfThumb] = ()
    """The most important first. Each later one only breaks ties."""
    expert: Expert | None = None
    """The game's ideas. Without them, hints go by the rules of thumb."""
    wording: Callable[[Any, str], Wording] | None = None
    """A move in words, where those worked out from the layout are not the best."""
    forced: Callable[[Any, str], str] | None = None
    """A sentence on why a move is the only one."""
    hopeless: Callable[[Any], list[Finding]] | None = None
    """What proves that a view, or a position with every card known, cannot be won."""
    effort: int = 6_000
    """How many moves of trial games a hint may take in plain Python. Keep that under a second."""
    accelerator: str | None = None
    """The "module:name" of a `Search` whose kernels need numba. Where that is absent, the plain one serves."""
    light_effort: int | None = None
    """If given, the effort where numba is absent. Trial games then never overrule the expert: see `LightSearch`."""
    pencil: Pencilling | None = None
    """Lets the player pencil a plan on the cards."""
    plain_search: str | None = None
    """The "module:name" of a `Search` that replaces the plain one."""
    forgetful: Player | None = None
    """Plays as a learner who overlooks the game's main idea. A hint is compared with that move first."""
