"""Questions about a simulation on the learner's own deals. Making the question again plays them again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

from cardkit.boards.scene import Scene, render
from cardkit.boards.screen import Action
from cardkit.boards.table import Part, Table
from cardkit.coach.players import player_named
from cardkit.drawing.layout import Layout
from cardkit.game import new_game
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.questions import Choose, GiveQuantity
from cardkit.shuffle import Generator

GAME, PLAYER = "betsy-ross", "greedy"
"""Stored marks rest on how this player plays this game."""
PER_ROW = 20


@dataclass(frozen=True)
class Sample:
    deals: range

    @classmethod
    def drawn(cls, generator: Generator, size: int) -> Self:
        """One of 90,000 runs of deals, no two of which overlap."""
        first = 100 * (10_000 + generator.below(90_000)) + 1
        return cls(range(first, first + size))

    @cached_property
    def results(self) -> list[bool]:
        """As `simulate` gives them, but quicker: this player looks at no card, so it needs no views."""
        player = player_named(GAME, PLAYER)
        return [_wins(new_game(GAME, deal=deal).position, player) for deal in self.deals]

    @property
    def games(self) -> int:
        return len(self.deals)

    @property
    def wins(self) -> int:
        return sum(self.results)

    @property
    def interval(self) -> tuple[float, float]:
        from cardkit.coach.odds import wilson  # or every lesson's page would load all that `simulate` needs

        return wilson(self.wins, self.games)

    @property
    def call(self) -> str:
        return f'cardkit.simulate("{GAME}", "{PLAYER}", range({self.deals.start}, {self.deals.stop}))'


def _wins(position: Any, player: Callable[[Any, list[str]], str | None]) -> bool:
    while moves := position.moves():
        position = position.after(player(position, moves))
    return bool(position.won)


@dataclass(frozen=True, kw_only=True, eq=False)
class Simulated(Exercise):
    sample: Sample
    outcome: str
    """What the learner is told after running it."""

    @property
    def printed(self) -> str:
        """On paper, it stands in for the Run button."""
        return f"Your deals have been played for you. {self.outcome}"


@dataclass(frozen=True, kw_only=True, eq=False)
class SimulatedQuantity(Simulated, GiveQuantity):
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class SimulatedChoice(Simulated, Choose):
    pass


def results_panel(exercise: Exercise, has_run: bool = True) -> str:
    """Empty, unless the question is about a simulation."""
    if not isinstance(exercise, Simulated):
        return ""
    return render("own_deals.html", "cardkit.lessons", exercise=exercise, has_run=has_run, per_row=PER_ROW)


_last_run: WeakKeyDictionary[Table, Simulated] = WeakKeyDictionary()
"""A table's parts are made afresh for each try, and a second try should not need a second run."""


class Running(Part):
    def __init__(self, table: Table, exercise: Simulated) -> None:
        super().__init__(table)
        self.exercise = exercise

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.html = results_panel(self.exercise, _last_run.get(self.table) is self.exercise) + scene.html

    def do_simulate(self, action: Action) -> None:
        _last_run[self.table] = self.exercise


def running(table: Table, exercise: Exercise) -> list[Part]:
    return [Running(table, exercise)] if isinstance(exercise, Simulated) else []
