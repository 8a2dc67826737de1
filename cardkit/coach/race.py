"""Choosing among moves by trial games, with most trials spent where the choice is close."""

from collections.abc import Callable, Sequence

import numpy as np

from cardkit.coach.compiled import Ints

BATCH = 64
CLEAR = 1.7
"""A move that trails by this many standard errors is dropped."""
ODD = 0.005
"""How much better a move that looks odd must do, so that noise alone seldom picks it."""


def race(
    trials: Callable[[int, int], Ints], odd: Sequence[bool], seed: int, batches: int
) -> tuple[int, list[float]]:
    """The index of the best move, and the share of its trials that each move won.

    `trials(index, seed)` gives the scores of a batch. All moves get the same seeds, so the same luck.
    """
    scores = [np.zeros(0, np.int64) for _ in odd]
    running = list(range(len(odd)))
    for batch in range(batches):
        merits = {}
        for index in running:
            scores[index] = np.concatenate((scores[index], trials(index, seed + batch)))
            # The score breaks ties where wins are rare.
            merits[index] = (scores[index] == 52) + (scores[index] / 104) ** 2 - ODD * odd[index]
        best = max(running, key=lambda index: merits[index].sum())
        running = [index for index in running if index == best or _close(merits[best] - merits[index])]
        if len(running) == 1:
            break
    return best, [float(np.mean(each == 52)) for each in scores]


def _close(leads: np.ndarray) -> bool:
    return bool(leads.sum() < CLEAR * np.sqrt(leads @ leads))
