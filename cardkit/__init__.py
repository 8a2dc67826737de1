"""Learn, teach and play card games in Jupyter. Names load on first use, so the engine needs no widgets."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardkit.errors import BadDeck, BadOption, BadSave, CardkitError, IllegalMove, UnreadableMove

if TYPE_CHECKING:
    from cardkit.boards.opening import board as board
    from cardkit.boards.opening import join_table as join_table
    from cardkit.boards.opening import open_table as open_table
    from cardkit.cards import UNSEEN as UNSEEN
    from cardkit.cards import Card as Card
    from cardkit.classroom.roster import read_roster as read_roster
    from cardkit.coach.deals import winnable_deal as winnable_deal
    from cardkit.coach.hints import hint as hint
    from cardkit.coach.odds import simulate as simulate
    from cardkit.coach.review import review as review
    from cardkit.coach.solver import solve as solve
    from cardkit.game import Game as Game
    from cardkit.game import new_game as new_game
    from cardkit.lessons.opening import drill as drill
    from cardkit.lessons.opening import exercise as exercise
    from cardkit.lessons.own import new_exercise as new_exercise
    from cardkit.registry import register as register
    from cardkit.saves import loads as loads

_HOMES = {
    "Card": "cards",
    "UNSEEN": "cards",
    "Game": "game",
    "new_game": "game",
    "register": "registry",
    "loads": "saves",
    "board": "boards.opening",
    "open_table": "boards.opening",
    "join_table": "boards.opening",
    "exercise": "lessons.opening",
    "drill": "lessons.opening",
    "new_exercise": "lessons.own",
    "hint": "coach.hints",
    "solve": "coach.solver",
    "review": "coach.review",
    "simulate": "coach.odds",
    "winnable_deal": "coach.deals",
    "read_roster": "classroom.roster",
}
__all__ = ["BadDeck", "BadOption", "BadSave", "CardkitError", "IllegalMove", "UnreadableMove"]
__all__ += _HOMES


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'cardkit' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"cardkit.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted(__all__)
