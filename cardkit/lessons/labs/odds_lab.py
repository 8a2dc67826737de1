"""The odds lab's experiments."""

from typing import Any, NamedTuple

from cardkit.coach.odds import Odds
from cardkit.errors import BadOption
from cardkit.lessons.labs import charts
from cardkit.lessons.labs.charts import BLUE, Estimate, Figure, Row, box, text
from cardkit.lessons.labs.measurements import chance, compare, longest_losing_streak, measure, usual_range
from cardkit.lessons.labs.single_tips import PATIENCE_TIPS
from cardkit.shuffle import Generator

PERFECT_PYRAMID = 102
"""All 52 cards, and the bonus for a win in the first pass."""


class Claim(NamedTuple):
    label: str
    chance: float
    game: str
    options: dict[str, Any]
    score: int = 0
    """The least score that counts."""

    def measured(self, player: str, deals: int) -> Estimate:
        outcomes = measure(self.game, player, deals, **self.options).outcomes
        return chance(sum(each.won and each.score >= self.score for each in outcomes), len(outcomes))


LORE = (
    Claim("Betsy Ross: 1 in 8", 1 / 8, "betsy-ross", {}),
    Claim("Corner Card: 1 in 10", 1 / 10, "corner-card", {}),
    Claim("A perfect Pyramid: 1 in 50", 1 / 50, "pyramid", {"redeals": 0}, PERFECT_PYRAMID),
    Claim("Sir Tommy: 1 in 5", 1 / 5, "sir-tommy", {}),
)
CERTAINTY = Claim("Corner Card with two redeals: certain", 1, "corner-card", {"redeals": 2})


def _results(odds: Odds) -> list[bool]:
    return [outcome.won for outcome in odds.outcomes]


def _groups(odds: Odds, size: int) -> list[int]:
    """The wins in each whole group of games."""
    if not isinstance(size, int) or not 1 <= size <= odds.games:
        raise BadOption(f"size must be a whole number from 1 to {odds.games:,}.")
    results = _results(odds)
    return [sum(results[start : start + size]) for start in range(0, odds.games - size + 1, size)]


def small_samples(game: str = "betsy-ross", player: str = "tips", deals: int = 400, size: int = 20) -> Figure:
    """The same games, split among students who each play a few."""
    odds = measure(game, player, deals)
    points = {student: chance(wins, size) for student, wins in enumerate(_groups(odds, size), 1)}
    rates = [point.value for point in points.values()]
    caught = sum(point.low <= odds.rate <= point.high for point in points.values())
    caption = (
        f"With {size} deals each, the win rates run from {min(rates):.0%} to {max(rates):.0%}. "
        f"{caught} of the {len(points)} bars reach the orange line."
    )
    return charts.trend(points, "Student", "Games won", ".0%", (f"All {deals:,} deals", odds.rate), caption)


def narrowing(game: str = "betsy-ross", player: str = "tips", deals: int = 400) -> Figure:
    """The interval after more and more deals."""
    results = _results(measure(game, player, deals))
    counts = sorted({max(1, len(results) * part // 16) for part in range(1, 17)})
    points = {count: chance(sum(results[:count]), count) for count in counts}
    widths = (
        f"{100 * (points[n].high - points[n].low):.0f} points wide after {n:,}"
        for n in (counts[len(counts) // 4 - 1], counts[-1])
    )
    caption = f"The 95% interval is {' deals, and '.join(widths)}."
    return charts.trend(points, "Deals played", "Games won so far", caption=caption)


def try_claims(*claims: Claim, player: str = "tips", deals: int = 200) -> Figure:
    rows = [Row(claim.label, claim.measured(player, deals), claim=claim.chance) for claim in claims]
    caption = f"The {player} player, house rules, {deals:,} deals for each row. A diamond marks the claim."
    return charts.intervals(rows, "Games won, with 95% intervals", caption=caption)


def try_tips(deals: int = 60) -> Figure:
    """What each tip adds to greedy's score, on the same deals."""
    rows = [
        Row(tip.title, compare(tip.game, tip, "greedy", deals, rules=tip.rules).score_gain)
        for tip in PATIENCE_TIPS
    ]
    helped, hurt = sum(row.estimate.low > 0 for row in rows), sum(row.estimate.high < 0 for row in rows)
    caption = (
        f"After {deals:,} deals each, {helped} tips clearly raise the score, {hurt or 'none'} clearly lower it, and "
        f"{len(rows) - helped - hurt} are undecided. Sir Tommy is played by classic rules."
    )
    return charts.intervals(rows, "Extra points a game, with 95% intervals", "+.1f", caption)


def streaks(game: str = "betsy-ross", player: str = "tips", deals: int = 400) -> Figure:
    """Every result in order, and how its longest losing streak compares with chance."""
    results = _results(measure(game, player, deals))
    per_row = max(25, round(len(results) ** 0.5 * 1.25))
    side = 400 / per_row
    shapes = text(20, 22, "One square a deal, read like a page. Dark is a win.", "start")
    for index, won in enumerate(results):
        row, column = divmod(index, per_row)
        shapes += box(20 + side * column, 34 + side * row, side * 0.87, side * 0.87, BLUE if won else "#ddd")
    by_chance = usual_range([longest_losing_streak(Generator(seed).shuffled(results)) for seed in range(200)])
    caption = (
        f"The longest losing streak here is {longest_losing_streak(results)} games. Put the same results in a "
        f"random order, and 95% of the time the longest is between {by_chance.low} and {by_chance.high}."
    )
    description = f"A grid of {len(results):,} games, with the {sum(results):,} wins shown dark."
    return Figure(shapes, 48 + side * -(-len(results) // per_row), description, caption)


def short_matches(
    game: str = "betsy-ross", better: str = "tips", worse: str = "greedy", deals: int = 400, size: int = 5
) -> Figure:
    """Who wins more of a few deals, when both play the same ones."""
    both = compare(game, better, worse, deals)
    leads = [
        one - other for one, other in zip(_groups(both.first, size), _groups(both.second, size), strict=True)
    ]
    counts = {
        f"{better} wins the match": sum(lead > 0 for lead in leads),
        "a draw": leads.count(0),
        f"{worse} wins the match": sum(lead < 0 for lead in leads),
    }
    rows = [Row(label, chance(count, len(leads))) for label, count in counts.items()]
    caption = f"{len(leads):,} matches of {size} deals each."
    return charts.intervals(rows, "Share of matches, with 95% intervals", ".0%", caption)
