"""Where a teacher's own exercise starts, and how one that is played from there is checked."""

from collections.abc import Mapping
from typing import Any

from cardkit.errors import BadExercise, IllegalMove, quoted
from cardkit.game import Game, choose_options, new_game
from cardkit.lessons.exercise import Exercise, tips_move
from cardkit.lessons.goals import Goal
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.rows import rows
from cardkit.registry import find_rules
from cardkit.rules.description import Described
from cardkit.rules.position import Position

SMALL = 3_000
"""Positions. It decides how stored work is marked, so it never changes."""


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
        return rows(
            {
                label: part if isinstance(part, list) else str(part)
                for label, part in Described.read(position or {}).parts.items()
            }
        )
    if (position is None) == (deal is None):
        raise BadExercise("An exercise needs either a position or a deal number.")
    if not isinstance(options or {}, Mapping):
        raise BadExercise(f'options is a dict, such as {{"redeals": 0}}, not {quoted(options)}.')
    kind = find_rules(game, rules)
    setup: dict[str, Any] = {"rules": rules, "shuffle": shuffle}
    setup |= choose_options(kind, rules, {**kind.lasting(1), **(options or {})})
    start = new_game(game, position=position, deal=deal, **setup)
    for number, move in enumerate(played.split(), 1):
        try:
            start.play(move)
        except IllegalMove as error:
            raise BadExercise(f"Move {number} of played, {quoted(move)}, cannot be made. {error}") from None
    return start


def playing_exercise(kind: str, goal: Goal, dealt: bool, shared: dict[str, Any]) -> Exercise:
    start: Game = shared["start"]
    if not start.legal_moves():
        raise BadExercise("There is no move to make here. Start from an earlier position, or ask a question.")
    if start.moves and start.turn:
        raise BadExercise("It is the computer's turn here. Start one move earlier or later.")
    made: Exercise
    if kind == "move":
        made = MakeMove(goal=goal, **shared)
    elif dealt and not start.moves:
        made = WholeDeal(goal=goal, **shared)
    elif start.moves and not _is_small(start.position, goal):
        made = _far_goal(goal, shared)
    else:
        made = Reach(goal=goal, **shared)
    made.blunder()  # refuses one that cannot be got wrong
    return made


def _is_small(start: Position, goal: Goal) -> bool:
    """Whether every way to play on is so soon tried that each of a student's moves can be judged by a search."""
    seen, latest, used = {start.recurring()}, [start], 0
    while latest:
        going = [each for each in latest if not (goal.reached(each) or goal.too_late(each, used))]
        latest, used = [], used + 1
        for position in going:
            for move in [tips_move(position) or ""] if position.turn else position.moves():
                if (reached := position.after(move)).recurring() not in seen:
                    seen.add(reached.recurring())
                    latest.append(reached)
            if len(seen) > SMALL:
                return False
    return True


def _far_goal(goal: Goal, shared: dict[str, Any]) -> Exercise:
    """One that the tips reach needs no search, and no knowledge of a hidden card."""
    try:
        return WholeDeal(goal=goal, **shared)
    except BadExercise:
        return Reach(goal=goal, **shared)
