"""A game's coach: the one search, told whatever the game's strategy knows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from cardkit.coach.explain import explained
from cardkit.coach.search import Search
from cardkit.coach.strategy import NOTHING_LEFT, Hint, Outlook, Solution, Strategy
from cardkit.coach.thumb import Thumb
from cardkit.drawing.layout import Layout, Seating
from cardkit.registry import find_rules, layout_of, strategy_of


@dataclass(frozen=True)
class Coach:
    strategy: Strategy
    layout: Callable[[Any, Seating], Layout] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return Coach, (self.strategy, self.layout)  # where it is sent, numba may be absent

    @cached_property
    def thumb(self) -> Thumb:
        return Thumb(self.strategy.rules_of_thumb)

    @cached_property
    def search(self) -> Search:
        kind = resolve_name(self.strategy.accelerator) if self.strategy.accelerator and has_numba() else Search
        return kind(self._policy, self.strategy.effort)

    def _policy(self, view: Any, moves: list[str], guess: Any) -> str | None:
        return (
            self.strategy.by_tips(view, moves) if self.strategy.by_tips else self.thumb.pick(view, moves, guess)
        )

    def greedy(self, view: Any, moves: list[str]) -> str | None:
        return (self.strategy.greedy or Thumb())(view, moves)

    def by_tips(self, view: Any, moves: list[str]) -> str | None:
        return (self.strategy.by_tips or self.thumb)(view, moves)

    def play(self, view: Any, moves: list[str]) -> str | None:
        """The move that `advise` would give, without the cost of explaining it."""
        if self.strategy.coach:
            return self.strategy.coach(view, moves)
        outlook = self.weigh(view, moves, every_move=False)
        return outlook.move if outlook else None

    def advise(self, view: Any) -> Hint:
        """For a view that has a legal move."""
        if self.strategy.advise:
            return self.strategy.advise(view)
        outlook = self.weigh(view, view.moves())
        if outlook is None:
            return NOTHING_LEFT if view.dead_end() else Hint(None, "I can find no way to score another card.")
        if self.strategy.explain:
            return self.strategy.explain(view, outlook)
        return explained(view, outlook, self.thumb, self.layout(view, Seating()) if self.layout else None)

    def weigh(self, view: Any, moves: list[str], every_move: bool = True) -> Outlook | None:
        if self.strategy.ranked:
            ranked = self.strategy.ranked(view, moves)
        elif usual := self.by_tips(view, moves):
            ranked = sorted(self.thumb.ranked(view, moves), key=lambda move: move != usual)
        elif view.can_repeat and not self.search.compiled:
            return None
        else:
            ranked = moves
        return self.search.weigh(view, ranked, every_move) if hasattr(view, "guess") else Outlook(ranked[:1])

    def solve(self, position: Any, budget: int) -> Solution:
        return (self.strategy.solve or self.search.solve)(position, budget)

    @property
    def solver_speed(self) -> int:
        return self.strategy.solver_speed if self.strategy.solve else self.search.solver_speed


def coach_of(game_name: str) -> Coach:
    name = find_rules(game_name).name
    told = strategy_of(name)
    return Coach(told if isinstance(told, Strategy) else Strategy(rules_of_thumb=told or ()), layout_of(name))


@cache
def has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
