"""A game's coach: the one search, told whatever the game's strategy knows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from cardkit.coach.advice import compared, judged, with_winning_line
from cardkit.coach.comparing import Comparison, point_between
from cardkit.coach.expert import Expert, Idea
from cardkit.coach.light import LightSearch
from cardkit.coach.sat import has_sat_solver
from cardkit.coach.search import Search
from cardkit.coach.strategy import NOTHING_LEFT, Finding, Hint, Outlook, Solution, Strategy, Why
from cardkit.coach.thumb import Thumb
from cardkit.drawing.layout import Layout, Seating
from cardkit.drawing.wording import Wording, wording
from cardkit.registry import find_rules, layout_of, strategy_of
from cardkit.shuffle import Generator

SEARCH_SHARE, LEAST_TO_PROVE = 0.1, 0.05
"""Where the SAT solver can help: the search's share of the seconds, and the fewest that are worth its start."""


@dataclass(frozen=True)
class Coach:
    strategy: Strategy
    layout: Callable[[Any, Seating], Layout] | None = None
    haste: int = 1

    def __reduce__(self) -> tuple[object, ...]:
        return Coach, (self.strategy, self.layout)  # where it is sent, numba may be absent

    @cached_property
    def thumb(self) -> Thumb:
        return Thumb(self.strategy.rules_of_thumb)

    @cached_property
    def expert(self) -> Expert:
        return self.strategy.expert or Expert(tuple(map(Idea.of_thumb, self.strategy.rules_of_thumb)))

    @cached_property
    def search(self) -> Search:
        if (light := self.strategy.light_effort) and not has_numba():
            return LightSearch(
                self._policy,
                light,
                self.haste,
                expert=lambda view, moves, guess: self.by_ideas(view, moves),
                usual_effort=self.strategy.effort,
            )
        fast = self.strategy.accelerator
        name = fast if fast and has_numba() else self.strategy.plain_search
        kind: type[Search] = resolve_name(name) if name else Search
        return kind(self._policy, self.strategy.effort, self.haste)

    def _policy(self, view: Any, moves: list[str], guess: Any) -> str | None:
        """Who finishes the plain trial games. Where positions can repeat, it must be who makes the usual move."""
        if self.strategy.expert and getattr(view, "can_repeat", False):
            return self.expert.pick(view, moves, guess)
        return (
            self.strategy.by_tips(view, moves) if self.strategy.by_tips else self.thumb.pick(view, moves, guess)
        )

    def greedy(self, view: Any, moves: list[str]) -> str | None:
        return (self.strategy.greedy or Thumb())(view, moves)

    def by_tips(self, view: Any, moves: list[str]) -> str | None:
        return (self.strategy.by_tips or self.thumb)(view, moves)

    def by_ideas(self, view: Any, moves: list[str]) -> str | None:
        return (self.strategy.expert or self.by_tips)(view, moves)

    def words(self, view: Any, move: str) -> Wording:
        if self.strategy.wording:
            return self.strategy.wording(view, move)
        return wording(self.layout(view, Seating()) if self.layout else None, move)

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
        return self._hint(view, self.weigh(view, view.moves()))

    def _hint(self, view: Any, outlook: Outlook | None) -> Hint:
        if outlook is None:
            return NOTHING_LEFT if view.dead_end() else Hint(None, "I can find no way to score another card.")
        moves, words = view.moves(), self.words(view, outlook.move)
        if len(moves) == 1:
            why = self.strategy.forced(view, outlook.move) if self.strategy.forced else "It is the only move."
            return outlook.hint(f"{words.order}. {why}", "Only one move is possible. Which?", words.cards)
        hint = self.hint_from(self._comparison(view, outlook))
        if hint.rival and not hint.idea and outlook.wins and not hint.in_points:
            won = self.solve(
                view.guess(Generator(0)).after(outlook.move), self.search.hint_budget or self.strategy.effort
            )
            hint = with_winning_line(
                hint, view, [outlook.move, *won.moves], lambda *each: self.words(*each).doing
            )
        if lost := self.why_lost(view, outlook):
            return replace(hint, reason=f"{hint.reason} {lost}")
        return hint

    def why_lost(self, view: Any, outlook: Outlook) -> str:
        if proof := self.strategy.hopeless(view) if self.strategy.hopeless else []:
            return f"You are playing for the score now. {proof[0].text}"
        doomed = hasattr(view, "won") and all(map(outlook.doomed, view.moves()))
        return "No move can win any more, so play on for the score." * doomed

    def _comparison(self, view: Any, outlook: Outlook) -> Comparison:
        return Comparison(view, outlook, self.expert, cache(partial(self.words, view)))

    def hint_from(self, comparison: Comparison) -> Hint:
        return compared(comparison, self._likely(comparison.view))

    def _likely(self, view: Any) -> list[str]:
        """A learner would most likely go by the first lesson's tips, or else take what scores now."""
        players = filter(None, (self.strategy.forgetful, self.by_tips, self.greedy))
        return [move for player in players if (move := player(view, view.moves()))]

    def idea_marks(self, view: Any) -> list[Finding]:
        if not self.strategy.expert or len(moves := view.moves()) < 2:
            return []
        cases = self.expert.cases(view, moves)
        good = self.expert.best(cases)
        for move in dict.fromkeys([*self._likely(view), *cases]):
            point = (
                None
                if move in good
                else point_between(self.expert, cases[good[0]], cases[move], partial(self.words, view))
            )
            if point and point.at_risk:
                return [Finding(point.idea.mark, point.at_risk, point.warning)]
            if point and point.cards:
                return [Finding(point.idea.mark, point.cards, point.text)]
        return []

    def set_beside(self, view: Any, move: str, only_those: bool = False) -> Comparison | None:
        """The coach's move and this one, both valued if they can be. None if no card can be scored again."""
        if self.strategy.advise:
            hint = self.strategy.advise(view)
            return (
                self._comparison(view, Outlook([hint.move], hint.values, exact=hint.exact, noise=hint.noise))
                if hint.move
                else None
            )
        moves = view.moves()
        if only_those:
            usual = self.by_ideas(view, moves) or move
            moves = list(dict.fromkeys([usual, move, *self.expert.ranked(view, moves)]))[:2]
            outlook = self._searched(view, moves)
        else:
            outlook = self.weigh(view, moves)
            if outlook and move != outlook.move and move not in outlook.values and not outlook.exact:
                pair = self._searched(view, [outlook.move, move])
                outlook = replace(pair, path=outlook.path) if pair and move in pair.values else outlook
        return self._comparison(view, outlook) if outlook else None

    def judge(self, view: Any, move: str) -> Why:
        """The verdict on a legal move."""
        comparison = self.set_beside(view, move)
        hint = (
            self.advise(view)
            if self.strategy.advise
            else self._hint(view, comparison.outlook if comparison else None)
        )
        return (
            judged(comparison, hint, move, self.by_ideas) if comparison else Why(move, hint.reason, line=[move])
        )

    def weigh(self, view: Any, moves: list[str], every_move: bool = True) -> Outlook | None:
        if usual := self.by_ideas(view, moves):
            ranked = sorted(self.expert.ranked(view, moves), key=lambda move: move != usual)
        elif view.can_repeat and not self.search.compiled:
            return None
        else:
            ranked = moves
        return self._searched(view, ranked, every_move)

    def _searched(self, view: Any, ranked: list[str], every_move: bool = True) -> Outlook | None:
        return self.search.weigh(view, ranked, every_move) if hasattr(view, "guess") else Outlook(ranked[:1])

    def solve(self, position: Any, budget: int) -> Solution:
        search, seconds = self.strategy.solve or self.search.solve, budget / self.solver_speed
        if not (self.strategy.prove and seconds >= LEAST_TO_PROVE and has_sat_solver()):
            return search(position, budget)
        solution = search(position, int(budget * SEARCH_SHARE))
        return (
            self.strategy.prove(position, seconds * (1 - SEARCH_SHARE))
            if solution.winnable is None
            else solution
        )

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
