"""Trial games, as Corner Card and Sir Tommy use them: to choose among moves, and to find a win.

Each game has `play_many` and `climb` kernels of its own, since numba cannot cache one that is given another.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from cardkit.coach.compiled import Ints, kernel, new_rng
from cardkit.coach.strategy import Solution

WINNING_SCORE = 52
BATCH = 64
CLEAR = 1.7
"""A move that trails by this many standard errors is dropped."""
ODD = 0.005
"""How much better a move that looks odd must do, so that noise alone seldom picks it."""


class TrialGames:
    """Plays one position out. A game's subclass encodes the position, and names its kernels."""

    play_many: Callable[..., Ints]
    climb: Callable[..., int]
    longest_log: int

    def __init__(self, start: object, stock: list[int], seen: int, weights: object) -> None:
        """`seen` counts the cards at the top of the stock whose order is known."""
        self.start, self.stock, self.seen, self.weights = start, np.array(stock, np.int64), seen, weights

    def scores(self, seed: int, games: int) -> Ints:
        """The results of games with the unseen cards in random orders."""
        return self.play_many(self.start, self.stock.copy(), self.seen, self.weights, new_rng(seed), games)

    def attempt(self, games: int) -> tuple[int, list[int]]:
        """Try a known stock up to so many times, until a win. Returns the last game's score and steps."""
        log = np.zeros(self.longest_log, np.int64)
        score = self.climb(self.start, self.stock, self.weights, new_rng(0), games, log)
        return score, log[1 : log[0] + 1].tolist()

    def solve(
        self,
        moves_of: Callable[[list[int]], list[str]],
        exhaust: Callable[[int], Solution],
        turns: Iterable[tuple[int, int]],
    ) -> Solution:
        """In each turn, play so many games and then search so many positions, until one of them decides."""
        for games, positions in turns:
            score, steps = self.attempt(games) if games else (0, [])
            if score == WINNING_SCORE:
                return Solution(True, moves_of(steps))
            if (solution := exhaust(positions)).winnable is not None:
                return solution
        return Solution(None)


@kernel
def note(log: Ints, step: int) -> None:
    """Add a step to a game's log, whose first entry is its length."""
    log[0] += 1
    log[log[0]] = step


def race(
    trials: Callable[[int, int], Ints], odd: Sequence[bool], seed: int, batches: int
) -> tuple[int, list[float]]:
    """The index of the best move, and the share of its trials that each won. Close moves get the most trials.

    `trials(index, seed)` gives the scores of a batch. All moves get the same seeds, so the same luck.
    """
    scores = [np.zeros(0, np.int64) for _ in odd]
    running = list(range(len(odd)))
    for batch in range(batches):
        merits = {}
        for index in running:
            scores[index] = np.concatenate((scores[index], trials(index, seed + batch)))
            # The score breaks ties where wins are rare.
            merits[index] = (
                (scores[index] == WINNING_SCORE) + (scores[index] / (2 * WINNING_SCORE)) ** 2 - ODD * odd[index]
            )
        best = max(running, key=lambda index: merits[index].sum())
        running = [index for index in running if index == best or _close(merits[best] - merits[index])]
        if len(running) == 1:
            break
    return best, [float(np.mean(each == WINNING_SCORE)) for each in scores]


def _close(leads: np.ndarray) -> bool:
    return bool(leads.sum() < CLEAR * np.sqrt(leads @ leads))
