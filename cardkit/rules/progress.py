"""Ways to get on in a patience: to win, to score, or to see a new card."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import Any

SEARCH_LIMIT = 20_000
Path = tuple[str, ...]


class TooFar(Exception):
    """There were too many positions to look at."""


class Visited:
    def __init__(self) -> None:
        self._least_spent: dict[Hashable, int] = {}

    def __len__(self) -> int:
        return len(self._least_spent)

    def add(self, position: Any) -> bool:
        """Returns whether the position offers anything that no earlier one did."""
        key, spent = position.key(), position.spent
        if self._least_spent.get(key, spent + 1) <= spent:
            return False
        self._least_spent[key] = spent
        return True


def gets_on(position: Any, score: int, gaps: int) -> bool:
    """Whether a position is ahead of one with this score and so many unseen cards."""
    # A win's bonus can be negative, and cancel the points for its last cards.
    return bool(position.score > score or position.won or (gaps and position.view().gaps < gaps))


def ways_on(start: Any, limit: int = SEARCH_LIMIT, giving_back: bool = True) -> Iterator[tuple[Path, Any]]:
    """Each shortest path that gets on, with the position at its end, nearest first.

    Without `giving_back`, no path goes through a lower score.
    """
    visited, queue = Visited(), deque([(Path(), start)])
    visited.add(start)
    score, gaps = start.score, 0 if start.gaps else start.view().gaps  # a view turns nothing up
    while queue:
        path, position = queue.popleft()
        for move in position.moves():
            reached = position.after(move)
            if gets_on(reached, score, gaps):
                yield (*path, move), reached
            elif (giving_back or reached.score == score) and visited.add(reached):
                queue.append(((*path, move), reached))
        if len(visited) > limit:
            raise TooFar
