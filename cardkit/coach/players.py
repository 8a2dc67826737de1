"""The named players, and letting a player finish a game."""

from collections.abc import Sequence
from typing import Any, Self

from cardkit.coach.coach import coach_of
from cardkit.coach.strategy import Player
from cardkit.errors import BadOption, CardkitError, IllegalMove, quoted
from cardkit.game import Game
from cardkit.registry import find_rules
from cardkit.shuffle import Generator

USUAL_OPPONENT = "tips"
"""The player that others are measured against."""
MOVE_LIMIT = 10_000
"""A game longer than this, plus an allowance for each redeal, is taken to be endless."""
PATIENCE = 32
"""How many moves may score nothing before the costly question of whether the game is stuck."""
WANDERING = 2_000
"""And how many before the random player gives up."""


class PlayerError(CardkitError):
    """A player raised an exception, chose an illegal move or never finished."""

    @classmethod
    def at(cls, game: Game, fault: str) -> Self:
        deal = "" if game.deal is None else f", deal {game.deal}"
        return cls(f"{game.rules.title}{deal}, move {len(game.moves) + 1}: {fault}")


def random_move(view: Any, moves: list[str]) -> str:
    """Any legal move, and always the same one for the same view."""
    return Generator(repr(view)).choice(moves)


def players_of(game_name: str) -> dict[str, Player]:
    """A game's players by name, weakest first."""
    coach = coach_of(game_name)
    expert = {"expert": coach.by_ideas} if coach.strategy.expert else {}
    return {"random": random_move, "greedy": coach.greedy, "tips": coach.by_tips, **expert, "coach": coach.play}


def player_named(game_name: str, name: str) -> Player:
    players = players_of(game_name)
    player = players.get(name.strip().lower()) if isinstance(name, str) else None
    if player is None:
        title = find_rules(game_name).title
        raise BadOption(f"{title} has no player {quoted(name)}. It has: {', '.join(players)}.")
    return player


def choose_move(game_name: str, name: str, view: Any, moves: list[str]) -> str | None:
    """A named player's move, in a form that can be sent to a worker."""
    return player_named(game_name, name)(view, moves)


def play_out(game: Game, player: Player | str, *others: Player | str) -> Game:
    """Play until the game ends or is stuck, and return it. `others` take the later seats, if given.

    A patience's player may give up by returning None.
    """
    named = [
        player_named(game.rules.name, each) if isinstance(each, str) else each for each in (player, *others)
    ]
    limit = MOVE_LIMIT + 100 * int(game.options.get("redeals") or 0)
    idle, next_check, scores = 0, PATIENCE, {game.score}
    for _ in range(limit):
        if game.status != "playing":
            return game
        _take_turn(game, named, idle)
        idle, next_check = (idle + 1, next_check) if game.score in scores else (0, PATIENCE)
        scores.add(game.score)
        if idle == next_check:
            if game.stuck:
                return game
            next_check *= 2
    if game.status != "playing" or game.stuck:
        return game
    raise PlayerError.at(
        game,
        f"the player had not finished after {limit:,} moves. "
        f"Its last were {' '.join(game.moves[-8:])}. To give up, return None.",
    )


def play_from_seat(game: Game, seat: int, player: Player | str, opponent: Player | str) -> Game:
    return play_out(game, *(player if each == seat else opponent for each in range(game.rules.seats)))


def _take_turn(game: Game, players: Sequence[Player], idle: int) -> None:
    player, view, moves = players[game.turn % len(players)], game.view(game.turn), game.legal_moves()
    if player is random_move and idle >= PATIENCE:
        view = view, idle  # seeded from the view alone, it would go round a loop for ever
    try:
        move = None if player is random_move and idle == WANDERING else player(view, moves)
    except (Exception, SystemExit) as error:
        raise PlayerError.at(game, f"the player raised {type(error).__name__}: {error}") from error
    if move is None and game.rules.seats == 1:
        game.resign()
        return
    try:
        step = game.check(move)
    except IllegalMove as error:
        raise PlayerError.at(game, f"the player chose {quoted(move)}, an illegal move. {error}") from None
    game.play(step)
