"""Choosing among moves by trial games. Every move meets the same guesses, so most of the luck cancels."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from hashlib import sha256
from math import hypot, sqrt
from operator import sub
from typing import Any, NamedTuple

CLEAR = 1.7
"""A move that trails by this many standard errors is dropped."""
SAME = 12
"""And so is one that has done just the same in this many games."""


class Batch(NamedTuple):
    """Some trial games of one move."""

    values: list[float]
    """1 for a win and 0 for a loss, or with an opponent, the lead in points."""
    merits: list[float]
    """What the move is chosen by. Where wins are rare, the score counts too."""
    scores: list[float]
    """A patience's final scores, if the trials keep them."""


Trials = Callable[[int, int], Batch | None]
"""Given a move's index and a batch's number, plays that batch. None means that the effort has run out."""


class Race(NamedTuple):
    best: int
    results: list[Batch]

    @property
    def means(self) -> list[float]:
        return [sum(each.values) / max(1, len(each.values)) for each in self.results]

    @property
    def mean_scores(self) -> list[float]:
        return [sum(each.scores) / len(each.scores) for each in self.results if each.scores]

    @property
    def noise(self) -> float:
        """Twice the largest standard error of the gap between the best move's value and another's."""
        return self._noise([each.values for each in self.results])

    @property
    def score_noise(self) -> float:
        return self._noise([each.scores for each in self.results])

    def _noise(self, figures: list[list[float]]) -> float:
        gaps = (list(map(sub, figures[self.best], each)) for each in figures)
        return 2 * max((_spread(each) / len(each) for each in gaps if each), default=0)


def seed_of(view: Any) -> int:
    """A 63-bit seed that is the same for equal views, in any process. `hash` would not be."""
    text = repr([getattr(view, field.name) for field in fields(view) if field.compare])
    return int.from_bytes(sha256(text.encode()).digest()[:8]) >> 1


def race(trials: Trials, moves: int, batches: int, doubt: float = 0) -> Race:
    """Close moves get the most trials. The first is the usual one, and stays unless beaten by `doubt` errors."""
    results, running, best = [Batch([], [], []) for _ in range(moves)], list(range(moves)), 0
    for number in range(batches):
        played = [batch for index in running if (batch := trials(index, number))]
        if len(played) < len(running):
            break
        for index, batch in zip(running, played, strict=True):
            for kept, more in zip(results[index], batch, strict=True):
                kept.extend(more)
        best = max(running, key=lambda index: sum(results[index].merits))
        running = [index for index in running if index == best or _close(results[best], results[index])]
        if len(running) == 1:
            break
    unconvincing = (
        doubt and 0 in running and any(results[0].merits) and not _beats(results[best], results[0], doubt)
    )
    return Race(0 if unconvincing else best, results)


def _close(best: Batch, other: Batch) -> bool:
    return len(best.merits) < SAME if best.merits == other.merits else not _beats(best, other, CLEAR)


def _beats(one: Batch, other: Batch, errors: float) -> bool:
    leads = list(map(sub, one.merits, other.merits))
    return sum(leads) > errors * hypot(*leads)


def _spread(gaps: Sequence[float]) -> float:
    return sqrt(max(0, hypot(*gaps) ** 2 - sum(gaps) ** 2 / len(gaps)))
