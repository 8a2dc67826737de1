"""Ideas that a person can use at the table, and the player who uses nothing else."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import getdoc
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self, SupportsIndex

from cardkit.cards import Cards
from cardkit.coach.thumb import RuleOfThumb, Thumb
from cardkit.rules.position import Position
from cardkit.rules.progress import Path


class Judgement(NamedTuple):
    """What one idea makes of one move."""

    amount: int
    """Above 0 for the move, and below 0 against it."""
    text: str
    """One true sentence that names the cards and the place, so that it can stand beside any other move's."""
    cards: Cards = ()
    line: Path = ()
    """Moves that show it, starting with the one judged."""


def in_favour(amount: int, text: str, cards: Cards = (), line: Path = ()) -> Judgement:
    return Judgement(amount, text, cards, line)


def against(amount: int, text: str, cards: Cards = (), line: Path = ()) -> Judgement:
    return Judgement(-amount, text, cards, line)


Judge = Callable[[Any, str], Judgement | None]


@dataclass(frozen=True)
class Idea:
    id: str
    name: str
    text: str
    """One sentence."""
    lesson: str = ""
    """The notebook that teaches it, less its number, such as "sir-tommy-expert"."""
    step: str = field(default="", repr=False)
    """The id of the exercise at which that lesson teaches it."""
    weight: int | None = None
    """Neighbours that have weights are added up. An idea without one outranks all that come after it."""
    mark: str = field(default="", repr=False)
    """A word or two that fits on a card."""
    ask: Callable[[Any], str] | None = field(default=None, repr=False, compare=False)
    """The nudge: a question about a view, which names its cards but not the move."""
    judge: Judge = field(default=lambda view, move: None, repr=False, compare=False)

    def __call__(self, view: Any, move: str) -> Judgement | None:
        return self.judge(view, move)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A built-in idea is sent to a worker by name: its function's own name now belongs to it."""
        module, name = self.judge.__module__, self.judge.__name__
        if module.startswith("cardkit.") and getattr(sys.modules[module], name, None) is self:
            return resolve_name, (f"{module}:{name}",)
        return super().__reduce_ex__(protocol)

    @classmethod
    def of_thumb(cls, rule: RuleOfThumb) -> Self:
        name = getattr(rule, "__name__", "rule").strip("<_>")
        return cls(
            name.replace("_", "-"),
            name.replace("_", " ").capitalize(),
            _sentence(rule),
            judge=lambda view, move: Judgement(rule(view, move) or 0, ""),
        )


def idea(
    name: str,
    *,
    lesson: str = "",
    step: str = "",
    weight: int | None = None,
    mark: str = "",
    ask: Callable[[Any], str] | None = None,
) -> Callable[[Judge], Idea]:
    """Make an idea of a function of `(view, move)`. Its name gives the id, and its docstring the sentence."""

    def made(judge: Judge) -> Idea:
        key = judge.__name__.replace("_", "-")
        return Idea(
            key,
            name,
            _sentence(judge),
            lesson,
            step or (lesson and f"{lesson}/{key}"),
            weight,
            mark,
            ask,
            judge,
        )

    return made


def _sentence(function: object) -> str:
    return " ".join((getdoc(function) or "").split())


class Case(NamedTuple):
    """All that the ideas say of a move, or of a short line that starts with it."""

    line: Path
    said: tuple[tuple[Idea, Judgement], ...]
    at_once: int = 0
    """How many of those are of the first move."""

    def worth(self, ideas: Iterable[Idea]) -> int:
        return sum((idea.weight or 1) * each.amount for idea in ideas for by, each in self.said if by is idea)

    def comes_later(self, judgement: Judgement) -> bool:
        return all(each is not judgement for _, each in self.said[: self.at_once])

    def telling(self, idea: Idea, other: "Case") -> Judgement | None:
        """The most that an idea says here, once what weighs the same in the other case is set aside."""
        ours = [each for by, each in self.said if by is idea]
        for theirs in (each for by, each in other.said if by is idea):
            if alike := [each for each in ours if each.amount == theirs.amount]:
                ours.remove(theirs if theirs in alike else alike[-1])
        return max(ours, key=lambda each: abs(each.amount), default=None)


@dataclass(frozen=True)
class Expert(Thumb):
    """Ties go to the move, or the line, that is listed first."""

    rules: Sequence[Idea] = ()
    lines: Callable[[Any, list[str]], Iterable[Path]] | None = None
    """Where a person thinks of a few moves as one, those lines. What the ideas say along each is added up."""

    @cached_property
    def tiers(self) -> list[list[Idea]]:
        tiers: list[list[Idea]] = []
        for each in self.rules:
            if each.weight and tiers and tiers[-1][-1].weight:
                tiers[-1].append(each)
            else:
                tiers.append([each])
        return tiers

    def without(self, dropped: Idea) -> Self:
        return replace(self, rules=[each for each in self.rules if each is not dropped])

    def merit(self, case: Case) -> list[int]:
        return [case.worth(tier) for tier in self.tiers]

    def cases(self, view: Any, moves: list[str]) -> dict[str, Case]:
        """Each move's best case, the best first. A move that starts none of the lines comes last."""
        judged: dict[Path, tuple[Any, Case]] = {}

        def case_of(line: Path) -> tuple[Any, Case]:
            """The view before the line's last move, too."""
            if line not in judged:
                here, said = view, Case(line, ()).said
                if line[:-1]:
                    before, earlier = case_of(line[:-1])
                    here, said = before.after(line[-2]), earlier.said
                more = tuple((each, found) for each in self.rules if (found := each(here, line[-1])))
                judged[line] = here, Case(line, said + more, earlier.at_once if line[1:] else len(more))
            return judged[line]

        singles = [(move,) for move in moves]
        best: dict[str, Case] = {}
        for lines in (self.lines(view, moves) if self.lines else ()), singles:
            fresh = [case_of(tuple(line))[1] for line in lines if line[0] in moves and line[0] not in best]
            for case in sorted(fresh, key=self.merit, reverse=True):
                best.setdefault(case.line[0], case)
        return best

    def best(self, cases: dict[str, Case]) -> list[str]:
        """The moves that tie for first place."""
        most = self.merit(next(iter(cases.values())))
        return [move for move, case in cases.items() if self.merit(case) == most]

    def ranked(self, view: Any, moves: list[str]) -> list[str]:
        return list(self.cases(view, moves)) if len(moves) > 1 else moves

    def pick(self, view: Any, moves: list[str], guess: Position | None) -> str:
        if self.lines and len(moves) > 1:
            return self.ranked(view, moves)[0]
        for tier in self.tiers:  # most choices are settled before the later ideas are asked
            if len(moves) > 1:
                worth = [
                    sum((each.weight or 1) * found.amount for each in tier if (found := each(view, move)))
                    for move in moves
                ]
                moves = [move for move, each in zip(moves, worth, strict=True) if each == max(worth)]
        return moves[0]

    def favouring(self, ours: Case, theirs: Case) -> Idea | None:
        """The idea that says most for one case over another, in the first tier where any does."""
        for tier in self.tiers:
            best = max(tier, key=lambda each: ours.worth([each]) - theirs.worth([each]))
            if ours.worth([best]) > theirs.worth([best]):
                return best
        return None
