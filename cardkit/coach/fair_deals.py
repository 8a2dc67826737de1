"""Deals that can be won without peeking, and how common they are.

The built-in games were played in advance under their default rules, so that a first game is dealt at once.
"""

import json
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import SystemRandom

from cardkit.coach.players import play_out, players_of
from cardkit.errors import CardkitError
from cardkit.game import Game
from cardkit.registry import is_built_in
from cardkit.shuffle import Shuffled

SURVEYS = files("cardkit") / "games" / "fair_deals.json"
"""Written by `python -m tests.benchmarks.fair_deals`."""
MOST_MOVES = 60_000
"""A search is counted rather than timed, so that the same start always gives the same answer."""


@dataclass(frozen=True)
class Survey:
    player: str
    first: int
    played: int
    """The player had this many deals, numbered from `first`."""
    won: list[int]

    @property
    def odds(self) -> str:
        return f"{round(100 * len(self.won) / self.played)} in 100"


@cache
def _surveys() -> dict[str, Survey]:
    return {name: Survey(**each) for name, each in json.loads(SURVEYS.read_bytes()).items()}


def survey_of(game_name: str) -> Survey | None:
    """It holds only for the default rules and shuffle."""
    return _surveys().get(game_name) if is_built_in(game_name) else None


def survey_for(game: Game) -> Survey | None:
    usual = game.options == game.rules.rule_sets.get("house") and game.shuffle == game.rules.shuffles[0]
    return survey_of(game.rules.name) if usual else None


def model_player(game_name: str) -> str:
    """The best player whose way of playing a person can learn."""
    return "expert" if "expert" in players_of(game_name) else "tips"


def ready_deal(like: Game, played: Container[int]) -> int | None:
    """One of the surveyed wins under a game's rules, if any has not been played."""
    survey = survey_for(like)
    fresh = [deal for deal in survey.won if deal not in played] if survey else []
    return SystemRandom().choice(fresh) if fresh else None


def find_fair_deal(like: Game, start: int) -> int:
    """The first deal from `start`, under a game's rules, that the model player wins."""
    player, deal, moves = model_player(like.rules.name), start, 0
    while moves < MOST_MOVES:
        game = play_out(
            Game(like.rules, like.options, Shuffled(deal, like.shuffle or like.rules.shuffles[0])), player
        )
        if game.status == "won":
            return deal
        deal, moves = deal + 1, moves + len(game.moves) + 20  # dealing is work too
    raise CardkitError(
        f"The {player} player won none of {deal - start:,} deals. Under these rules, wins are rare or impossible."
    )
