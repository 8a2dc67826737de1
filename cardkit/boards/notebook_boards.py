"""Boards for a notebook."""

from typing import Any

from cardkit.boards.free_play import FreePlay
from cardkit.boards.screen import Action
from cardkit.boards.shared_table import Sharing
from cardkit.boards.widget import Board
from cardkit.errors import BadOption, quoted
from cardkit.game import Game
from cardkit.registry import GAMES, layout_of
from cardkit.store.database import default_store
from cardkit.store.match import NAME_LENGTH, Match
from cardkit.store.players import LOCAL
from cardkit.store.record import DAMAGED, Record
from cardkit.typed import one_line


def board(game: Game, *, seat: int = 0, opponent: str = "tips") -> Board:
    """An interactive board. It plays on `game` itself, and follows moves made from a cell.

    In a two-player game you take `seat`, against the "greedy", "tips" or "coach" player.
    """
    described = _described(game)
    game.view(seat)
    play = FreePlay(Record(game), seat)
    if game.rules.seats > 1:
        play.choose_opponent(opponent)
    made = Board(play.table, *described)

    def change_game(another: Game) -> None:
        made.describe(*_described(another))
        play.dealing.do_unwanted(Action("unwanted"))  # a search for a deal would replace it
        play.table.notes = []
        play.start(another)

    made.change_game = change_game
    return made


def _described(game: Game) -> tuple[str, str]:
    """A board's name and picture. It raises for anything that a board could not show."""
    if not isinstance(game, Game):
        raise BadOption(f'board needs a game, such as new_game("pyramid"), not {quoted(game)}.')
    if game.rules.name not in GAMES or not layout_of(game.rules.name):
        raise BadOption(f"A board cannot show {game.rules.title} until it is registered with a layout.")
    return f"{game.rules.title} board", game.picture("Run this cell to play")


def open_table(
    name: str,
    *,
    hands: int | None = None,
    practice: bool = False,
    game: str | None = None,
    rules: str = "house",
    **options: Any,
) -> Board:
    """Open a table for two people who share a data folder. The board shows its code.

    Without `hands`, a match is ten hands, or goes to the target where the rules have one.
    """
    match = Match.arrange(default_store(), _player(name), hands, practice, game=game, rules=rules, **options)
    return _seated(match, name)


def join_table(code: str, name: str) -> Board:
    """Sit at a table, come back to your seat under the same name, or watch if both seats are taken."""
    return _seated(Match.find(default_store(), _player(name), str(code).strip()), name)


def _player(name: str) -> str:
    # Whoever runs a notebook can read the data folder anyway, so here a name is enough to hold a seat.
    return f"{LOCAL}:{one_line(name, 'name', NAME_LENGTH).casefold()}"


def _seated(match: Match, name: str) -> Board:
    if match.seat is None and len(match.players) < 2:
        match.sit(str(name))
    table = Sharing(match).table
    if match.damaged:
        table.say(DAMAGED, "bad")
    return Board(table, f"{match.game.rules.title} table {match.id}")
