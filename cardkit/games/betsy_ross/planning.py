"""Mending a plan: follow the natural one until it sticks, and try another copy of a card that is involved."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from cardkit.cards import Card
from cardkit.coach.strategy import Finding
from cardkit.games.betsy_ross.pencil import Marks, tried
from cardkit.games.betsy_ross.row import LEAVE, Row

MOST_LINES = 10

Habit = Callable[[Row], int]
"""Which foundation takes the card under the finger, or LEAVE."""
Choice = tuple[Row, int]


class Line(NamedTuple):
    choices: tuple[Choice, ...]
    end: Row
    habit_from: int = 0
    """How many choices it has up to its last change. The rest go by habit."""

    @property
    def left(self) -> int:
        """How many cards never go up."""
        return len(self.end.cards)

    def marks(self, habit: Habit) -> dict[Card, int]:
        """Cards that are left over get the marks that more passes would give them."""
        more = natural(self.end._replace(redeals=None), habit)
        return {row.card: step for row, step in self.choices + more.choices if step != LEAVE}


@lru_cache(maxsize=512)
def natural(row: Row, habit: Habit) -> Line:
    """Every choice made by habit."""
    choices = []
    while following := row.next_choice():
        choices.append((following, step := habit(following)))
        row = following.after(step)
    return Line(tuple(choices), row)


@lru_cache(maxsize=2048)
def _sticks(row: Row, habit: Habit) -> Finding | None:
    """Where the natural plan next sticks."""
    return sticks(row, natural(row, habit).marks(habit))


def sticks(row: Row, marks: Marks) -> Finding | None:
    return tried(row.cards[: row.at + 1], row.cards[row.at + 1 :], row.needs, row.redeals, marks)[1]


def _suspects(line: Line, habit: Habit) -> Iterator[tuple[int, int]]:
    """The other ways to use each copy of a card at which the line sticks, with its place in the line."""
    for index, (row, step) in enumerate(line.choices[line.habit_from :], line.habit_from):
        stuck = _sticks(row, habit) if len(row.wanters) > 1 else None
        if stuck and row.card.rank in [card.rank for card in stuck.cards]:
            yield from ((index, other) for other in (*row.takers, LEAVE) if other != step)


def trial_lines(row: Row, habit: Habit) -> list[Line]:
    """The natural line, then each change to the best line so far, the earliest first, until one wins.

    Which of two changes is tried first never depends on what came before them. So after a step along a winning
    line, planning afresh tries the same changes in the same order, less some that failed, and wins again.
    """
    lines = [natural(row, habit)]
    changes: list[tuple[int, int, int, int, Iterator[tuple[int, int]]]] = []

    def offer(number: int, suspects: Iterator[tuple[int, int]]) -> None:
        for index, step in islice(suspects, 1):
            heappush(changes, (lines[number].left, index, number, step, suspects))

    while lines[-1].left and len(lines) < MOST_LINES:
        offer(len(lines) - 1, _suspects(lines[-1], habit))
        if not changes:
            break
        _, index, number, step, suspects = heappop(changes)
        offer(number, suspects)
        kept, (changed, _) = lines[number].choices[:index], lines[number].choices[index]
        rest = natural(changed.after(step), habit)
        lines.append(Line((*kept, (changed, step), *rest.choices), rest.end, index + 1))
    return lines


@lru_cache(maxsize=64)
def best_line(row: Row, habit: Habit) -> Line:
    """The first of the trial lines that leaves the fewest cards."""
    return min(trial_lines(row, habit), key=lambda line: line.left)
