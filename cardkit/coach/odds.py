"""How often a player wins, measured over numbered deals."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import inf, nan, sqrt
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from cardkit.background.copying import copier
from cardkit.background.executors import Inline
from cardkit.background.spreading import spread
from cardkit.coach.batches import Job, Outcome, play_batch
from cardkit.coach.notices import Progress, progress_bar
from cardkit.coach.players import USUAL_OPPONENT, PlayerError, player_named
from cardkit.coach.strategy import Player
from cardkit.errors import BadOption, quoted
from cardkit.game import DEAL_NUMBER, choose_options, choose_shuffle, rule_set_of
from cardkit.registry import find_rules
from cardkit.rules.options import Number, Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes


Z = 1.959964
"""95% of a normal distribution lies within this many standard deviations."""
DEAL_COUNT = Number("Deals", 1, 10_000_000)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a chance. Unlike the usual formula, it holds up near 0 and 1."""
    middle = wins + Z * Z / 2
    margin = Z * sqrt(wins * (games - wins) / games + Z * Z / 4)
    low, high = (middle - margin) / (games + Z * Z), (middle + margin) / (games + Z * Z)
    return 0.0 if wins == 0 else low, 1.0 if wins == games else high


def margin_of(values: Sequence[float]) -> float:
    """Half the width of the 95% interval for a mean."""
    return Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else inf


@dataclass(frozen=True, repr=False)
class Odds:
    title: str
    player: str
    outcomes: list[Outcome]
    """One for each game, in the order of the deals. A two-seat game has two for each deal."""
    opponent: str | None = None
    hands: int | None = 1
    """None for matches to a target."""
    game: str = ""
    rules: str = ""
    shuffle: str = ""
    options: Mapping[str, Value] = field(default_factory=dict)
    # Fields, not properties, so that pandas gives each a column when it is handed a list of Odds.
    # It would not if an Odds could be iterated.
    games: int = field(init=False)
    wins: int = field(init=False)
    rate: float = field(init=False)

    def __post_init__(self) -> None:
        games, wins = len(self.outcomes), sum(outcome.won for outcome in self.outcomes)
        vars(self).update(games=games, wins=wins, rate=wins / games if games else nan)

    def records(self) -> list[dict[str, Value]]:
        """A flat dict for each game, as `pandas.DataFrame` takes them. Each option has a column."""
        return [self._record(outcome) for outcome in self.outcomes]

    def _record(self, outcome: Outcome) -> dict[str, Value]:
        setup = {"game": self.game, "rules": self.rules, "shuffle": self.shuffle}
        played = {"player": self.player, "opponent": self.opponent, **outcome._asdict()}
        taken = {*setup, *played}
        options = {f"option_{name}" if name in taken else name: value for name, value in self.options.items()}
        if not self.opponent:
            del played["opponent"], played["seat"], played["lead"]
        return {**setup, **options, **played}

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def scores(self) -> list[int]:
        return [outcome.score for outcome in self.outcomes]

    @property
    def lead(self) -> float:
        """The mean lead over the opponent, in points a hand, or a match if that went to a target."""
        return fmean(outcome.lead for outcome in self.outcomes) / (self.hands or 1)

    @property
    def lead_interval(self) -> tuple[float, float]:
        """The 95% interval for `lead`. A deal's two games count as one, since their luck cancels."""
        pairs = zip(self.outcomes[::2], self.outcomes[1::2], strict=False)
        leads = [(first.lead + second.lead) / 2 / (self.hands or 1) for first, second in pairs]
        margin = margin_of(leads)
        return self.lead - margin, self.lead + margin

    def plot(self, axes: "Axes | None" = None) -> "Axes":
        """A histogram of the scores, wins apart from the rest."""
        from matplotlib import pyplot
        from matplotlib.ticker import MaxNLocator

        axes = axes or pyplot.subplots(figsize=(7, 3.5), layout="constrained")[1]
        low, high = min(self.scores), max(self.scores)
        width = (high - low) // 60 + 1
        edges = [edge - 0.5 for edge in range(low, high + width + 1, width)]
        groups = [[each.score for each in self.outcomes if each.won == won] for won in (False, True)]
        axes.hist(groups, edges, stacked=True, label=["not won", "won"], color=["#999999", "#0072b2"])
        axes.set(xlabel="Score", ylabel="Games", title=f"{self.title}: {self.player} won {self.rate:.1%}")
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.legend()
        return axes

    def __repr__(self) -> str:
        against = f" against {self.opponent}" if self.opponent else ""
        low, high = self.interval
        text = (
            f"{self.title}: {self.player} won {self.wins:,} of {self.games:,} games{against}, "
            f"{self.rate:.1%} (95% interval {low:.1%} to {high:.1%})."
        )
        if not self.opponent:
            return f"{text} Mean score {fmean(self.scores):.1f}."
        low, high = self.lead_interval
        unit = "hand" if self.hands else "match"
        return f"{text} Mean lead {self.lead:+.1f} points a {unit} ({low:+.1f} to {high:+.1f})."


def simulate(
    game_name: str,
    player: Player | str = "coach",
    deals: int | Iterable[int] = 1000,
    executor: Executor | None = None,
    *,
    rules: str = "house",
    shuffle: str | None = None,
    opponent: Player | str | None = None,
    progress: Progress | bool = True,
    move_seconds: float = 10,
    **options: object,
) -> Odds:
    """Let a player, named or a function of (view, moves), play deals 1 to `deals`, or those listed.

    In a game for two it plays each deal from both seats, against `opponent` ("tips" unless given).
    """
    kind, numbers = find_rules(game_name, rules), _deal_numbers(deals)
    chosen, shuffle = choose_options(kind, rules, options), choose_shuffle(kind, shuffle)
    if opponent is not None and kind.seats == 1:
        raise BadOption(f"{kind.title} is a game for one, so it has no opponent.")
    if executor is not None and not hasattr(executor, "submit"):
        raise BadOption(f"executor must be a concurrent.futures executor, not {quoted(executor)}.")
    if not isinstance(move_seconds, int | float) or not move_seconds > 0:
        raise BadOption(f"move_seconds must be a number above 0, not {quoted(move_seconds)}.")
    if progress not in (True, False, None) and not callable(progress):
        raise BadOption(f"progress must be True, False or a function, not {quoted(progress)}.")
    if kind.seats == 1:
        opponent = player
    elif opponent is None:
        opponent = USUAL_OPPONENT
    first, second = (each if callable(each) else player_named(kind.name, each) for each in (player, opponent))
    cast, watched = (kind, first, second), callable(player) or callable(opponent)

    outcomes: list[Outcome] = []
    with ExitStack() as stack:
        copy = stack.enter_context(copier(cast))
        if copy is None and executor is not None:
            raise BadOption("This player uses something that cannot be sent to an executor, such as a file.")
        job = Job(copy or (lambda: cast), chosen, shuffle, move_seconds if watched else None)
        batches = spread(partial(play_batch, job), numbers, "deal", executor if copy else Inline())
        report = stack.enter_context(progress_bar(len(numbers))) if progress is True else progress
        for batch in stack.enter_context(closing(batches)):
            outcomes += batch
            if report:
                report(len(outcomes) // kind.seats, len(numbers))
    if kind.seats == 1 and not any(outcome.moves for outcome in outcomes) and callable(player):
        raise PlayerError(f"{kind.title}, deal {numbers[0]}: the player returned None instead of a move.")
    against = _name(opponent) if kind.seats > 1 else None
    hands = None if chosen.get(kind.length_option, 1) is None else kind.decks_needed(chosen)
    setup = kind.variant_of or kind.name, rule_set_of(kind, chosen), shuffle, chosen
    return Odds(kind.title, _name(player), outcomes, against, hands, *setup)


def _name(player: Player | str) -> str:
    name = player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)
    return "your player" if name in ("<lambda>", "partial") else name


def _deal_numbers(deals: object) -> Sequence[int]:
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        return range(1, DEAL_COUNT.whole("deals", deals) + 1)
    numbers = [DEAL_NUMBER.whole("Each deal", deal) for deal in islice(deals, DEAL_COUNT.most + 1)]
    DEAL_COUNT.check("The number of deals", len(numbers))
    return numbers
