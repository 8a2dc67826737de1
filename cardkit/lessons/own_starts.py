"""Where a teacher's own exercise starts, and how one that is played from there is checked."""

from collections.abc import Mapping
from typing import Any

from cardkit.errors import BadExercise, quoted
from cardkit.game import Game, choose_options, new_game
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import Goal
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.rows import rows
from cardkit.registry import find_rules


def own_start(
    game: str | None,
    position: Mapping[str, Any] | None,
    deal: int | None,
    played: str,
    rules: str,
    shuffle: str | None,
    options: Mapping[str, object] | None,
) -> Game:
    """With no game, `position` is labelled rows of cards to look at. With neither, there is no table."""
    if game is None:
        return rows(position or {})
    if (position is None) == (deal is None):
        raise BadExercise("An exercise needs either a position or a deal number.")
    if not isinstance(options or {}, Mapping):
        raise BadExercise(f'options is a dict, such as {{"redeals": 0}}, not {quoted(options)}.')
    kind = find_rules(game, rules)
    setup: dict[str, Any] = {"rules": rules, "shuffle": shuffle}
    setup |= choose_options(kind, rules, {**kind.lasting(1), **(options or {})})
    start = new_game(game, position=position, deal=deal, **setup)
    for move in played.split():
        start.play(move)
    return start


def playing_exercise(kind: str, goal: Goal, dealt: bool, shared: dict[str, Any]) -> Exercise:
    playing = MakeMove if kind == "move" else WholeDeal if dealt else Reach
    made: Exercise = playing(goal=goal, **shared)
    made.blunder()  # refuses one that cannot be got wrong
    return made
