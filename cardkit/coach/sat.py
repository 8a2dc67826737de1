"""A game with every card known, as a question for a SAT solver. Where python-sat is absent, search alone serves."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from itertools import combinations, count

from cardkit.coach.strategy import Solution

CONFLICTS_A_SECOND = 20_000
SLICE = 2_000
"""Conflicts between one breath and the next: the solver holds the interpreter's lock while it runs."""


class Formula:
    """Clauses over numbered variables. A negative number means "not"."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self.true = self.variable()
        self.clauses: list[list[int]] = [[self.true]]

    def variable(self) -> int:
        return next(self._numbers)

    def add(self, *literals: int) -> None:
        if self.true not in literals:
            self.clauses.append(list(literals))

    def exactly_one(self, literals: Iterable[int]) -> None:
        literals = list(literals)
        self.add(-self.true, *literals)
        for one, other in combinations(literals, 2):
            self.add(-one, -other)

    def solve(self, seconds: float, moves_of: Callable[[set[int]], list[str]]) -> Solution:
        """The seconds become a count of conflicts. `moves_of` is given the literals that hold."""
        from pysat.solvers import Cadical195

        with Cadical195(bootstrap_with=self.clauses) as solver:
            for _ in range(max(1, round(seconds * CONFLICTS_A_SECOND / SLICE))):
                solver.conf_budget(SLICE)
                if (found := solver.solve_limited()) is not None:
                    return Solution(found, moves_of(set(solver.get_model())) if found else [])
        return Solution(None)


@cache
def has_sat_solver() -> bool:
    try:
        import_module("pysat.solvers")
    except ImportError:
        return False
    return True
