"""Goals, and a plain search for a way to reach one. Exercises are small, so it needs no compiled solver."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from typing import Any, NamedTuple

from cardkit.lessons.exercise import Moves, tips_move
from cardkit.rules.position import Position, scores_of, won_by

MOST_POSITIONS = 30_000


@dataclass(frozen=True)
class Goal:
    aim: str
    """Completes "you can no longer …"."""
    reached: Callable[[Any], object]
    missed: Callable[[Any], object] = lambda position: False
    """True once it is too late, as when a redeal is taken."""
    within: int | None = None
    """A limit on moves, the computer's included."""

    def too_late(self, position: Position, used: int) -> bool:
        return bool(self.missed(position)) or not position.moves() or used == self.within


def points(position: Position) -> int:
    """Seat 0's score."""
    return scores_of(position)[0]


def win(within: int | None = None) -> Goal:
    return Goal("win" + _limit(within), lambda position: won_by(position, 0), within=within)


def score(target: int, within: int | None = None) -> Goal:
    aim = f"reach a score of {target}{_limit(within)}"
    return Goal(aim, lambda position: points(position) >= target, within=within)


def _limit(within: int | None) -> str:
    return f" in {within} move{'s' * (within > 1)}" if within else ""


class Route(NamedTuple):
    reaches: bool | None
    """None if there were too many positions to decide."""
    moves: Moves
    """A way to the goal, or failing that, the try that scores most."""


@lru_cache(maxsize=4096)
def search(start: Position, goal: Goal, used: int = 0) -> Route:
    """Try the highest scores first. The search sees hidden cards, and the computer answers by its tips."""
    queue: list[tuple[int, int, Moves, Position]] = [(0, used, (), start)]
    soonest = {start.recurring(): used}
    best: tuple[tuple[int, bool, int], Moves] | None = None
    while queue:
        _, depth, line, position = heappop(queue)
        if goal.reached(position):
            return Route(True, line)
        ended = goal.too_late(position, depth)
        merit = points(position), ended, -depth
        if best is None or merit > best[0]:
            best = merit, line
        if len(soonest) > MOST_POSITIONS:
            return Route(None, best[1])
        for move in [] if ended else [tips_move(position) or ""] if position.turn else position.moves():
            reached = position.after(move)
            earlier = soonest.get(key := reached.recurring())
            if earlier is None or (goal.within and depth + 1 < earlier):
                soonest[key] = depth + 1
                heappush(queue, (-points(reached), depth + 1, (*line, move), reached))
    return Route(False, best[1] if best else ())
