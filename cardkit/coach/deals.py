"""Deals that can be won, in three grades."""

from collections import Counter

from cardkit.coach.coach import coach_of
from cardkit.coach.light import LightSearch
from cardkit.coach.players import play_out
from cardkit.coach.solver import require_patience, solve_position
from cardkit.errors import BadOption, CardkitError, quoted
from cardkit.game import DEAL_NUMBER, Game, any_deal, choose_options, choose_shuffle
from cardkit.registry import find_rules
from cardkit.shuffle import Shuffled

GRADES = {
    "tips": "the tips win",
    "coach": "the coach wins but the tips do not",
    "solver": "only the solver wins",
}
EASY = 0.002
GLANCE = {"tips": 0.0005, "coach": EASY, "solver": 0.02}
"""The solver's seconds for a deal. Most deals that it cannot win so quickly would waste the players' time."""
SHORTEST_GLANCE = 2_000
"""In positions, for a solver in plain Python."""
MOST_SECONDS = 8
MOST_PLAIN_GAMES = MOST_LIGHT_UNDECIDED = 12
MOST_TRIES = {"solver": 10_000, "tips": 400, "coach": 30}
"""The work is counted rather than timed, so that the same start always gives the same answer."""


def check_grade(grade: object) -> None:
    if not isinstance(grade, str) or grade not in GRADES:
        raise BadOption(f"There is no grade {quoted(grade)}. The grades are {', '.join(GRADES)}.")


def winnable_deal(
    game_name: str,
    grade: str,
    *,
    rules: str = "house",
    shuffle: str | None = None,
    start: int | None = None,
    **options: object,
) -> int:
    """The number of a deal whose weakest winner is `grade`, counting up from `start` or a random number."""
    kind = find_rules(game_name, rules)
    require_patience(kind)
    check_grade(grade)
    first = any_deal() if start is None else DEAL_NUMBER.whole("start", start)
    chosen, shuffle = choose_options(kind, rules, options), choose_shuffle(kind, shuffle)
    tries, coach = Counter[str](), coach_of(kind.name)
    glance = GLANCE[grade] if coach.search.compiled else SHORTEST_GLANCE / coach.solver_speed
    limits = MOST_TRIES if coach.search.compiled else MOST_TRIES | {"coach": MOST_PLAIN_GAMES}
    if light := isinstance(coach.search, LightSearch):
        limits = MOST_TRIES | {"undecided": MOST_LIGHT_UNDECIDED}

    def dealt(deal: int) -> Game:
        return Game(kind, chosen, Shuffled(deal, shuffle))

    def wins(player: str, deal: int) -> bool:
        tries[player] += 1
        game = dealt(deal)
        if player == "solver":
            winnable = solve_position(game.position, glance).winnable
            tries["undecided"] += winnable is None
            return bool(winnable)
        return play_out(game, player).status == "won"

    def makes_grade(deal: int) -> bool:
        if grade == "tips" and not coach.search.compiled:
            return wins("tips", deal)
        if grade == "coach" and light:  # its game costs less than a glance
            return not wins("tips", deal) and wins("coach", deal)
        # The coach mostly wins what the solver wins at once, so only some of those deals are worth a game.
        if grade == "solver" and deal % 4 and solve_position(dealt(deal).position, EASY).winnable:
            return False
        if not wins("solver", deal) or wins("tips", deal) != (grade == "tips"):
            return False
        return grade == "tips" or wins("coach", deal) == (grade == "coach")

    for deal in range(first, DEAL_NUMBER.most + 1):
        if makes_grade(deal):
            return deal
        if tries["undecided"] * glance > MOST_SECONDS or any(
            tries[player] >= most for player, most in limits.items()
        ):
            break
    raise CardkitError(
        f"Among {max(tries.values()):,} deals of {kind.title}, none was found that {GRADES[grade]}. "
        "Under these rules such deals are rare, or there are none. Try another grade."
    )
