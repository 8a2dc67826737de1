"""Turning simulated games into estimates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby
from math import sqrt
from statistics import fmean
from typing import Any

from cardkit.coach import workers
from cardkit.coach.odds import Odds, Z, margin_of, simulate, wilson
from cardkit.coach.strategy import Player
from cardkit.errors import BadOption
from cardkit.game import DEAL_NUMBER
from cardkit.lessons.labs.charts import GREY, Estimate, Figure, Row, intervals


def measure(game: str, player: Player | str, deals: int | range, **options: Any) -> Odds:
    """Like `simulate`, but runs are remembered, since several charts, and a whole class, ask for the same."""
    if workers.is_shared() and "progress" not in options:
        run_there = partial(simulate, game, player, deals, progress=False, **options)
        return workers.submit(run_there, remember=True).result()
    run = _remembered if isinstance(player, str) and "progress" not in options else simulate
    return run(game, player, deals, **options)


_remembered = lru_cache(maxsize=32)(simulate)


def chance(wins: int, games: int) -> Estimate:
    return Estimate(wins / games, *wilson(wins, games))


def win_rate(odds: Odds) -> Estimate:
    return chance(odds.wins, odds.games)


def mean(values: Sequence[float]) -> Estimate:
    """The mean, with its 95% interval."""
    middle, spread = fmean(values), margin_of(values)
    return Estimate(middle, middle - spread, middle + spread)


def usual_range(values: Sequence[float]) -> Estimate:
    """The mean, and the range that holds the middle 95% of the values themselves."""
    ordered, tail = sorted(values), len(values) // 40
    return Estimate(fmean(values), ordered[tail], ordered[-1 - tail])


def longest_losing_streak(results: Sequence[bool]) -> int:
    return max((len(list(run)) for won, run in groupby(results) if not won), default=0)


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two players' results on the same deals."""

    first: Odds
    second: Odds

    def deals(self, first_won: bool, second_won: bool) -> list[int]:
        pairs = zip(self.first.outcomes, self.second.outcomes, strict=True)
        return [one.deal for one, other in pairs if (one.won, other.won) == (first_won, second_won)]

    @property
    def only_first(self) -> list[int]:
        """The deals that the first player won and the second did not."""
        return self.deals(True, False)

    @property
    def only_second(self) -> list[int]:
        return self.deals(False, True)

    @property
    def gain(self) -> Estimate:
        """The first player's win rate less the second's, with Agresti and Min's 95% interval for pairs."""
        ahead, behind, games = len(self.only_first), len(self.only_second), self.first.games
        middle = (ahead - behind) / (games + 2)
        spread = Z * sqrt(ahead + behind + 1 - (ahead - behind) * middle) / (games + 2)
        return Estimate((ahead - behind) / games, middle - spread, middle + spread)

    @property
    def score_gain(self) -> Estimate:
        """How many more points the first player scores in a game."""
        return mean([one - other for one, other in zip(self.first.scores, self.second.scores, strict=True)])

    @property
    def verdict(self) -> str:
        first, second, gain = self.first.player, self.second.player, self.gain
        if gain.low <= 0 <= gain.high:
            conclusion = "The interval for the difference includes zero, so luck could explain it."
        else:
            conclusion = f"That is too big a gap for luck: {first if gain.low > 0 else second} wins more often."
        return (
            f"Of {self.first.games:,} games, both won {len(self.deals(True, True)):,} and neither won "
            f"{len(self.deals(False, False)):,}. Only {first} won {len(self.only_first):,}, and only "
            f"{second} won {len(self.only_second):,}. {conclusion}"
        )

    def figure(self, caption: str = "") -> Figure:
        rows = [Row(odds.player, win_rate(odds)) for odds in (self.first, self.second)]
        rows.append(Row("The difference", self.gain, GREY))
        return intervals(rows, "Games won, with 95% intervals", caption=caption or self.verdict)

    def _repr_html_(self) -> str:
        return self.figure()._repr_html_()

    def __repr__(self) -> str:
        return repr(self.figure())


def compare(
    game: str,
    first: Player | str,
    second: Player | str,
    deals: int = 400,
    *,
    first_deal: int = 1,
    **options: Any,
) -> Comparison:
    """Let two players play the same deals, from `first_deal` on. The options are those of `simulate`."""
    if not isinstance(deals, int) or deals < 2:
        raise BadOption("To compare two players, deals must be a whole number, 2 or more.")
    start = DEAL_NUMBER.whole("first_deal", first_deal)
    sample = (
        deals if start == 1 else range(start, start + deals)
    )  # as the other charts ask, to share their runs
    return Comparison(measure(game, first, sample, **options), measure(game, second, sample, **options))
