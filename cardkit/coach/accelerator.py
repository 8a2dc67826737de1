"""What the accelerators share. Importing this loads numba.

Each game has `play_many` and `climb` kernels of its own, since numba cannot cache one that is given another.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from cardkit.coach.compiled import Ints, kernel, new_rng
from cardkit.coach.racing import Batch, Trials, seed_of
from cardkit.coach.search import Search
from cardkit.coach.strategy import Outlook, Solution

WINNING_SCORE = 52
BATCH = 64
ODD = 0.005
"""How much better a move that looks odd must do, so that noise alone seldom picks it."""


class Accelerator(Search):
    compiled, most_options, doubt = True, None, 0.0


class RedealingAccelerator(Accelerator):
    """For a game whose stock comes round again, and whose trial games say only whether they were won."""

    batches, doubt = 1, Search.doubt

    def wins(self, position: Any, seed: int, hidden: int) -> list[bool]:
        """Whether each trial game was won, with the last `hidden` cards of the stock shuffled."""
        raise NotImplementedError

    def order_matters(self, view: Any) -> bool:
        # With no limit on redeals any card can be reached, so its place in the stock does not matter.
        return view.redeals is not None and super().order_matters(view)

    def proved_lost(self, view: Any, guess: Any) -> bool:
        return self.winnable(guess.changed(redeals=None), self.hint_budget // self.haste) is False

    def for_score(self, view: Any, guess: Any, options: list[str]) -> Outlook:
        return Outlook(options[:1])

    def trials(self, view: Any, guess: Any, moves: list[str]) -> Trials:
        seed, hidden = seed_of(view), view.gaps

        def batch(index: int, number: int) -> Batch:
            reached = view.after(moves[index])
            filled = reached.changed(stock=guess.stock[-len(reached.stock) :])
            won = list(map(float, self.wins(filled, seed, hidden)))
            return Batch(won, won, [])

        return batch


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

    def batch(self, seed: int, odd: bool, games: int = BATCH) -> Batch:
        scores = self.scores(seed, games)
        won = scores == WINNING_SCORE
        return Batch(
            won.tolist(), (won + (scores / (2 * WINNING_SCORE)) ** 2 - ODD * odd).tolist(), scores.tolist()
        )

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
