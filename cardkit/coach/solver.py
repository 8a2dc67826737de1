"""Whether a patience can be won, with every card known."""

from cardkit.coach.coach import coach_of
from cardkit.coach.strategy import Solution
from cardkit.errors import BadOption, CardkitError, quoted
from cardkit.game import Game
from cardkit.rules.position import Position

MOST_POSITIONS = 2**62


def solve(game: Game, seconds: float = 5) -> Solution:
    """Solve from the current position, or from the last one of a game that was given up.

    The seconds become a count of positions, so the answer is the same on every machine and the time is rough.
    """
    if not isinstance(game, Game):
        raise BadOption(f"solve needs a game from new_game, not {quoted(game)}.")
    solution = solve_position(game.position, seconds)
    game.assisted |= game.status == "playing"
    return solution


def solve_position(position: Position, seconds: float = 5) -> Solution:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds < float("inf"):
        raise BadOption(f"seconds must be a number above 0, not {quoted(seconds)}.")
    require_patience(type(position))
    if not position.moves():
        return Solution(position.status == "won")
    coach = coach_of(position.name)
    solution = coach.solve(position, max(1, int(min(seconds * coach.solver_speed, MOST_POSITIONS))))
    if solution.winnable and not _wins(position, solution.moves):
        raise RuntimeError(f"The {position.title} solver gave a line that does not win: {solution.moves}")
    return solution


def require_patience(rules: type[Position]) -> None:
    if rules.seats > 1:
        raise CardkitError(f"{rules.title} has an opponent, so it cannot be solved. Only a patience can.")


def _wins(position: Position, moves: list[str]) -> bool:
    for move in moves:
        if move not in position.moves():
            return False
        position = position.after(move)
    return position.status == "won"
