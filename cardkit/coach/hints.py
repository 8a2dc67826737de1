"""Hints, tips and the tutor's warning, for any game."""

from typing import Any

from cardkit.coach.coach import coach_of
from cardkit.coach.expert import Idea
from cardkit.coach.strategy import NOTHING_LEFT, Finding, Hint, Why
from cardkit.coach.tutor import costly as costly
from cardkit.errors import BadOption, quoted
from cardkit.game import Game
from cardkit.registry import find_rules

OVER = Hint(None, "The game is over.")


def hint(game: Game) -> Hint:
    """The coach's advice to the seat whose turn it is. A game that gets advice counts as assisted."""
    if not isinstance(game, Game):
        raise BadOption(f"hint needs a game from new_game, not {quoted(game)}.")
    if game.status != "playing":
        return OVER
    advice = hint_for(game.rules.name, game.view(game.turn))
    game.assisted = True
    return advice


def hint_for(game_name: str, view: Any) -> Hint:
    """The coach's advice on a view: the same every time."""
    if not view.moves():
        return OVER if find_rules(game_name).seats == 1 else Hint(None, "There is no move for you to make now.")
    return NOTHING_LEFT if getattr(view, "stuck", False) else coach_of(game_name).advise(view)


def explain(game: Game, move: str) -> Why:
    """The coach's verdict on any legal move, from the view alone. The game then counts as assisted."""
    if not isinstance(game, Game):
        raise BadOption(f"explain needs a game from new_game, not {quoted(game)}.")
    why = explain_for(game.rules.name, game.view(game.turn), game.check(move))
    game.assisted = True
    return why


def explain_for(game_name: str, view: Any, move: str) -> Why:
    return coach_of(game_name).judge(view, move)


def ideas(game_name: str, rules: str = "house") -> list[Idea]:
    """A game's ideas, the most important first."""
    return list(coach_of(find_rules(game_name, rules).name).expert.rules)


def idea_named(game_name: str, key: str | None) -> Idea | None:
    return next((each for each in ideas(game_name) if each.id == key), None)


def has_tips(game_name: str) -> bool:
    strategy = coach_of(game_name).strategy
    return bool(strategy.tips or strategy.expert)


def findings(game_name: str, view: Any) -> list[Finding]:
    """What an idea says of a move that a learner might make, if any does, and all that the game's tips find."""
    coach = coach_of(game_name)
    return [*coach.idea_marks(view), *(finding for tip in coach.strategy.tips for finding in tip(view))]
