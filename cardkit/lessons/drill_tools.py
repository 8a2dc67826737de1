"""Careless play, which the drills use to find positions that have something to teach."""

from collections.abc import Callable, Mapping
from typing import Any

from cardkit.coach.players import play_out, player_named
from cardkit.game import Game, new_game
from cardkit.registry import find_rules
from cardkit.shuffle import Generator


def random_deal(game_name: str, generator: Generator, rules: str = "house") -> Game:
    one_hand: Mapping[str, Any] = find_rules(game_name).lasting(1)
    return new_game(game_name, deal=generator.below(10**9), rules=rules, shuffle="random", **one_hand)


def played_until(game: Game, suits: Callable[[Any], object], going: Callable[[Any], object]) -> Game | None:
    """The game, played by `greedy` as far as the first view that suits a drill, unless `going` fails first."""
    greedy = player_named(game.rules.name, "greedy")
    while game.status == "playing" and going(view := game.view()):
        if suits(view):
            return game
        game.play(greedy(view, game.legal_moves()))
    return None


def wins_itself(start: Game) -> bool:
    """Whether `greedy` wins from a described position."""
    return play_out(start.restarted(), "greedy").status == "won"
