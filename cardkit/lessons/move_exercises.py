"""The exercises that are answered by playing: make the move, and reach a goal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from cardkit.coach.players import choose_move, play_out
from cardkit.coach.strategy import Finding
from cardkit.errors import BadExercise, IllegalMove
from cardkit.lessons.exercise import Answer, Exercise, Help, Moves, Verdict, tips_move, wrong
from cardkit.lessons.exercise_layout import MOVES_AHEAD, layout_for, move_help
from cardkit.lessons.goals import Goal, points, search
from cardkit.rules.position import Patience, Position
from cardkit.shuffle import Generator

ILLEGAL = "against the rules"
SHUFFLES, GUESSES = 4, 8
Fault = Callable[[Any], Sequence[Finding]]
"""Given a view, the patterns in it that prove the goal lost. Their `tip` names the mistake."""


def no_fault(view: Any) -> list[Finding]:
    return []


def failure(position: Position, goal: Goal, fault: Fault, used: int) -> Verdict:
    """Why a goal is out of reach, with the best try that is left."""
    route = search(position, goal, used)
    positions = list(accumulate(route.moves, lambda each, move: each.after(move), initial=position))
    faults = [fault(each.view())[:1] for each in positions]
    found = next(filter(None, faults), [])
    cause = [finding.text for finding in found]
    watch = []
    if route.moves:
        reached = points(positions[-1])
        ending = f": it ends on a score of {reached}" if reached > points(position) else ""
        watch.append(f"Watch the best try from here{ending}.")
    shows_later = cause and not faults[0]
    told = [*watch, "This is where it sticks:", *cause] if shows_later else cause + watch
    text = " ".join([f"Now you can no longer {goal.aim}.", *told])
    mistake, cards = (found[0].tip, found[0].cards) if found else ("dead end", ())
    return wrong(mistake, text, route.moves, cards, lambda end: not goal.reached(end))


def reachable(position: Position, goal: Goal, used: int = 0) -> bool:
    reaches = search(position, goal, used).reaches
    if reaches is None:
        raise BadExercise("There are too many ways to play this position to check them all. Leave fewer cards.")
    return reaches


def _lookalikes(position: Position) -> Iterator[Position]:
    """The same patience, with the cards that the learner cannot see lying in other ways."""
    if not isinstance(position, Patience):
        return
    seen, hidden = position.stock[: position.stock_seen], position.stock[position.stock_seen :]
    if len(hidden) > 1:
        for order in (hidden[::-1], *(Generator(seed).shuffled(hidden) for seed in range(SHUFFLES))):
            yield position.changed(stock=seen + order)
    if position.blanked() != position:
        yield from (position.view().guess(Generator(seed)) for seed in range(GUESSES))


@dataclass(frozen=True, kw_only=True, eq=False)
class MakeMove(Exercise):
    """One move. Give a `goal`, which a right move keeps within reach, or a `check` of your own."""

    kind = "move"
    goal: Goal | None = None
    fault: Fault = no_fault
    check: Callable[[str], Verdict | None] | None = None
    """Given a legal move, what is wrong with it, if anything. It may also return a right verdict of its own."""

    def __post_init__(self) -> None:
        if not self.right_moves:
            raise BadExercise(f"No move here is right{f': you cannot {self.goal.aim}' if self.goal else ''}.")
        if self.goal and not self.check:
            self._require_fair(self.goal)

    def _require_fair(self, goal: Goal) -> None:
        for other in _lookalikes(self.start.position):
            if [move for move in other.moves() if reachable(other.after(move), goal, 1)] != self.right_moves:
                raise BadExercise("The right move depends on cards that the learner cannot see.")

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        return {move: self._verdict(move) for move in self.start.legal_moves()}

    @property
    def right_moves(self) -> list[str]:
        return [move for move, verdict in self.verdicts.items() if verdict.right]

    def _verdict(self, move: str) -> Verdict:
        if self.check and (verdict := self.check(move)):
            return verdict
        if self.goal is None:
            return Verdict(True, self.why)
        reached = self.start.position.after(move)
        if not reachable(reached, self.goal, 1):
            return failure(reached, self.goal, self.fault, 1)
        return Verdict(True, self.why, line=search(reached, self.goal, 1).moves)

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        try:
            return self.verdicts[self.start.check(moves[0])] if moves else None
        except IllegalMove as error:
            return wrong(ILLEGAL, str(error))

    def solution(self) -> Answer:
        return Answer((self.right_moves[0],))

    def blunder(self) -> Answer:
        moves = [move for move in self.verdicts if move not in self.right_moves]
        return Answer((moves[0] if moves else self._illegal_move(),))

    def foreseen(self) -> list[Moves]:
        return [(move, *verdict.line) for move, verdict in self.verdicts.items()]

    def _illegal_move(self) -> str:
        meant = (move for spot in layout_for(self.start.position).spots for move in spot.moves.values())
        for move in meant:
            if move not in self.verdicts:
                return move
        raise BadExercise("Every move here is right, so there is nothing to find.")

    def answer_help(self, moves: Sequence[str]) -> Help:
        return move_help(self.start.position, self.right_moves[0])


@dataclass(frozen=True, kw_only=True, eq=False)
class Reach(Exercise):
    """Play until the goal is reached. The first move that puts it out of reach ends the attempt."""

    kind = "goal"
    goal: Goal
    fault: Fault = no_fault

    def __post_init__(self) -> None:
        if self.goal.reached(self.start.position):
            raise BadExercise("The goal is already reached at the start.")
        if self.route(self.start.position, 0) is None:
            raise BadExercise(f"This position has no answer: you cannot {self.goal.aim} from it.")

    def route(self, position: Position, used: int) -> Moves | None:
        return search(position, self.goal, used).moves if reachable(position, self.goal, used) else None

    def lost(self, position: Position, used: int) -> Verdict | None:
        hopeless = search(position, self.goal, used).reaches is False
        return failure(position, self.goal, self.fault, used) if hopeless else None

    def judge(self, moves: Sequence[str] = (), answer: str = "") -> Verdict | None:
        try:
            positions = self.replay(moves).positions[len(self.start.moves) :]
        except IllegalMove as error:
            return wrong(ILLEGAL, str(error))
        for used, position in enumerate(positions):
            if self.goal.reached(position):
                return Verdict(True, self.why)
            if self.goal.too_late(position, used):
                break
        return self.lost(position, used)

    def solution(self) -> Answer:
        return Answer(self.route(self.start.position, 0) or ())

    def blunder(self) -> Answer:
        """A slip from the solution that is fatal at once, or else seeded careless play."""
        line = self.solution().moves
        steps = list(
            enumerate(accumulate(line, lambda each, move: each.after(move), initial=self.start.position))
        )
        # With a limit on moves, a late slip is proved fatal at once, and an early one may take minutes.
        for used, position in steps[-2::-1] if self.goal.within else steps[:-1]:
            for move in [] if position.turn else position.moves():
                if not self.goal.reached(position.after(move)) and self.lost(position.after(move), used + 1):
                    return Answer((*line[:used], move))
        return self._careless()

    def foreseen(self) -> Iterator[Moves]:
        """The solution, and play that always takes the first move, or the last, which is often to the waste."""
        yield self.solution().moves
        for choice in (0, -1):
            position, line = self.start.position, Moves()
            while len(line) < MOVES_AHEAD[-1] and not self.goal.too_late(position, len(line)):
                if self.goal.reached(position):
                    break
                line += (position.moves()[choice],)
                position = position.after(line[-1])
            yield line

    def _careless(self) -> Answer:
        for seed in range(20):
            position, line, generator = self.start.position, Moves(), Generator(seed)
            while not self.goal.reached(position) and len(line) < 2000:
                if self.lost(position, len(line)):
                    return Answer(line)
                move = (position.turn and tips_move(position)) or generator.choice(position.moves())
                position, line = position.after(move), (*line, move)
        raise BadExercise("No way was found to miss this goal, so there is nothing to find.")

    def next_move(self, position: Position, used: int) -> str | None:
        route = search(position, self.goal, used)
        return route.moves[0] if route.reaches and route.moves else tips_move(position)

    def answer_help(self, moves: Sequence[str]) -> Help:
        position = self.replay(moves).position
        move = self.next_move(position, len(moves))
        return move_help(position, move) if move else Help("I see no way on. Undo, or start again.")


@dataclass(frozen=True, kw_only=True, eq=False)
class WholeDeal(Reach):
    """A goal too far off to search for. The `player` must reach it, and help shows that player's moves."""

    player: str = "tips"

    def route(self, position: Position, used: int) -> Moves | None:
        game, first = play_out(self.replay(), self.player, "tips"), len(self.start.moves)
        for step, reached in enumerate(game.positions[first:]):
            if self.goal.reached(reached):
                return tuple(game.moves[first : first + step])
            if self.goal.too_late(reached, step):
                break
        return None

    def lost(self, position: Position, used: int) -> Verdict | None:
        text = f"Now you can no longer {self.goal.aim}."
        for found in self.fault(position.view()):
            return wrong(found.tip, f"{text} {found.text}", (), found.cards, lambda end: self.fault(end.view()))
        if self.goal.too_late(position, used) or position.stuck:
            text += f" Your score is {points(position)}."
            return wrong("fell short", text, shows=lambda end: not self.goal.reached(end))
        return None

    def blunder(self) -> Answer:
        return self._careless()

    def next_move(self, position: Position, used: int) -> str | None:
        moves = position.moves()
        return choose_move(position.name, self.player, position.view(position.turn), moves) if moves else None
