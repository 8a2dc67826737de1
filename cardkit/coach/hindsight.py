"""With every card known: could the deal be won, which move lost it, and could the player have known?"""

from bisect import bisect_left

from cardkit.coach.coach import LEAST_TO_PROVE, coach_of
from cardkit.coach.decisions import Decision, weighed
from cardkit.coach.players import play_out
from cardkit.coach.solver import solve_position
from cardkit.coach.strategy import Review, Solution, TurningPoint
from cardkit.game import GIVE_UP, Game
from cardkit.rules.position import Position

GLANCE, SECOND_LOOK = 0.06, 0.3
"""The solver's seconds for a position: at first, and for the coach's own move where the game turned."""
GLANCE_FOR_A_WIN = 0.9 * LEAST_TO_PROVE
"""Too short to start the SAT solver, which takes a third of a second and seldom finds a win at once."""
LONG_LOOKS, PLAIN_LONG_LOOKS = (1.6, 0.3, 0.3, 0.3, 0.3), (0.4,)
"""For the deal, then for positions still in doubt, until one stays so: with kernels and without."""


class Hindsight:
    """The solver's word on each position of a game, with a cap on the work."""

    def __init__(self, positions: list[Position]) -> None:
        self.positions = positions
        self.solutions: dict[int, Solution] = {}

    def look(self, index: int, seconds: float) -> bool | None:
        self.solutions[index] = solve_position(self.positions[index], seconds)
        return self.solutions[index].winnable

    def winnable(self, index: int, seconds: float) -> bool | None:
        """Looks only at a position that has had no look yet."""
        return self.solutions[index].winnable if index in self.solutions else self.look(index, seconds)

    def bounds(self) -> tuple[int, int]:
        """The last position proved winnable, or -1, and the first proved lost, or one past the end."""
        # A lost position stays lost, so halving finds where the game turned.
        indexes = range(len(self.positions))
        first, *others = LONG_LOOKS if coach_of(self.positions[0].name).search.compiled else PLAIN_LONG_LOOKS
        deal_winnable = self.look(0, first)
        bisect_left(indexes, True, *self._gap(), key=lambda index: self.winnable(index, GLANCE) is False)
        if deal_winnable:
            bisect_left(
                indexes, True, *self._gap(), key=lambda index: not self.winnable(index, GLANCE_FOR_A_WIN)
            )
            for seconds in others:
                doubt = range(*self._gap())
                if not doubt or self.look(doubt[len(doubt) // 2], seconds) is None:
                    break
        start, stop = self._gap()
        # A player who followed the winning line was still winning.
        while 0 < start < stop and (line := self.solutions[start - 1].moves):
            if self.positions[start - 1].after(line[0]) != self.positions[start]:
                break
            self.solutions[start] = Solution(True, line[1:])
            start += 1
        return start - 1, stop

    def _gap(self) -> tuple[int, int]:
        """The range of positions still in doubt."""
        won = [index for index, solution in self.solutions.items() if solution.winnable]
        lost = [index for index, solution in self.solutions.items() if solution.winnable is False]
        return max(won, default=-1) + 1, min(lost, default=len(self.positions))


def with_hindsight(game: Game, found: list[Decision]) -> Review:
    if game.status == "won":
        return Review("You won, so no move gave this deal away.", True)
    played = len(game.moves)
    hindsight = Hindsight(game.positions[: played + 1])
    hopeless = coach_of(game.rules.name).strategy.hopeless
    last_won, first_lost = (-1, 0) if hopeless and hopeless(game.positions[0]) else hindsight.bounds()
    if first_lost == 0:
        dead = "This deal could not be won, even with every card known, so no move of yours lost it."
        return Review(f"{dead} {_why_dead(game)}", False)
    by_then = f" It was certainly lost after move {first_lost}." if first_lost <= played else ""
    if last_won < 0:
        return Review(f"Whether this deal could be won with every card known is undecided.{by_then}", None)
    position, better = game.positions[last_won], hindsight.solutions[last_won].moves[0]
    if last_won == played:
        if not game.resigned:
            return Review("This game can still be won from where it stands.", True)
        text = f"The game could still be won when you gave up, starting by {_shown(position, better)}."
        point = TurningPoint(played, GIVE_UP, better, "gave up", text)
        return Review("This deal could be won, and no move of yours had lost it.", True, [point])
    if first_lost == last_won + 1:
        decision = [each for each in found if each.index == last_won] or weighed(game, 0, [last_won])
        point = _judge(game, last_won, better, next(iter(decision), None))
        return Review(f"With every card known, this deal could be won until move {first_lost}.", True, [point])
    summary = (
        f"With every card known, this deal could still be won before move {last_won + 1}.{by_then} "
        f"Which move lost it{'' if by_then else ', if any did,'} is undecided."
    )
    text = (
        f"From here, {_shown(position, better)} leads to a win. "
        f"The solver could not tell whether {_shown(position, game.moves[last_won])} does."
    )
    return Review(summary, True, [TurningPoint(last_won, game.moves[last_won], better, "undecided", text)])


def _why_dead(game: Game) -> str:
    coach = coach_of(game.rules.name)
    hopeless = coach.strategy.hopeless or (lambda position: [])
    if proof := hopeless(game.positions[0]):
        return proof[0].text
    tried = play_out(game.restarted(), coach.by_ideas)
    for index, position in enumerate(tried.positions):
        if proof := hopeless(position.view()):
            return f"Every way of playing it sticks. Played by the ideas, it does after move {index}: {proof[0].text}"
    return f"Every way of playing it sticks. Played by the ideas, it ends on a score of {tried.score}."


def _judge(game: Game, index: int, better: str, decision: Decision | None) -> TurningPoint:
    """Judge the losing move by what the player could see at the time."""
    position, played = game.positions[index], game.moves[index]
    advised = decision.better if decision else played
    if advised not in (played, better) and solve_position(position.after(advised), SECOND_LOOK).winnable:
        better = advised
    facts = f"You lost the game by {_shown(position, played)}, and {_shown(position, better)} would have kept a win."
    if decision and advised == better and decision.costly:
        verdict, why = "bad play", f"You could have known. {decision.why}"
    elif position.view() == position:
        verdict, why = "hard to see", "Every card was known, but it takes a long search to tell them apart."
    elif advised == played:
        verdict, why = (
            "bad luck",
            "You could not have known: from what you could see, your move was as good as any.",
        )
    elif advised != better:
        verdict, why = (
            "bad luck",
            "The coach, seeing only what you saw, did not pick a move known to win either.",
        )
    else:
        verdict, why = "bad luck", "It was too close to call from what you could see."
    idea = decision.idea if decision and verdict == "bad play" else None
    return TurningPoint(index, played, better, verdict, f"{facts} {why}", idea)


def _shown(position: Position, move: str) -> str:
    return coach_of(position.name).words(position.view(), move).doing
