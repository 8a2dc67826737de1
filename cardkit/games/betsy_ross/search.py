"""Betsy Ross positions into the kernels, and their answers back. Importing this loads numba."""

import numpy as np

from cardkit.coach.accelerator import RedealingAccelerator
from cardkit.coach.compiled import LOST, UNDECIDED, VERDICTS, WON, Ints, new_rng, new_set, shuffle
from cardkit.coach.strategy import Solution
from cardkit.games.betsy_ross.kernels import FINISHED, anneal, search
from cardkit.games.betsy_ross.rules import STEPS, BetsyRoss
from cardkit.games.betsy_ross.tips import queue_of, still_needs

TRIALS = 100
TRIAL_BUDGET = 2_500
SHORT_LOOKS = (2_000, 200_000)
MOST_SWAPS = 300_000
MOST_KEYS = 1_000_000
NO_CARD = 62


class BetsyRossSearch(RedealingAccelerator):
    speed, hint_budget = 8_000_000, 1_000_000

    def solve(self, position: BetsyRoss, budget: int) -> Solution:
        found, plan = _find_plan(position, budget)
        return Solution(VERDICTS[found], _follow(position, plan) if found == WON else [])

    def winnable(self, position: BetsyRoss, budget: int) -> bool | None:
        return VERDICTS[_find_plan(position, budget)[0]]

    def wins(self, position: BetsyRoss, seed: int, hidden: int) -> list[bool]:
        """Finish this pass greedily on each sampled order, then search the later passes a little."""
        ranks, heights, cursor, redeals = _encoded(position)
        rng, plan, won = new_rng(seed), _new_plan(), []
        for _ in range(TRIALS):
            shuffle(rng, ranks, len(ranks) - hidden, len(ranks))
            won.append(
                search(ranks, heights, cursor, redeals, 1, TRIAL_BUDGET, new_set(TRIAL_BUDGET), plan) == WON
            )
        return won


def _find_plan(position: BetsyRoss, budget: int) -> tuple[int, Ints]:
    """Annealing is quicker to find a win, and only the search proves a loss; they take ever longer turns."""
    ranks, heights, cursor, redeals = _encoded(position)
    plan = _new_plan()
    if sorted(ranks) != sorted(rank for step in STEPS for rank in still_needs(position, step)):
        return LOST, plan

    for steps in sorted({min(budget, look) for look in (*SHORT_LOOKS, budget)}):
        _fill(plan, position)
        found = anneal(ranks, heights, cursor, redeals, min(steps // 20, MOST_SWAPS), new_rng(steps), plan)
        if found == UNDECIDED:
            found = search(ranks, heights, cursor, redeals, 0, steps, new_set(min(steps // 2, MOST_KEYS)), plan)
        if found != UNDECIDED:
            break
    return found, plan


def _encoded(position: BetsyRoss) -> tuple[Ints, Ints, int, int]:
    ranks = np.array([card.rank for card in queue_of(position)], np.int64)
    heights = np.array([len(pile) for pile in position.foundations], np.int64)
    # A pass for each card is as good as no limit.
    redeals = len(ranks) if position.redeals_left is None else min(position.redeals_left, len(ranks))
    return ranks, heights, max(len(position.waste) - 1, 0), redeals


def _new_plan() -> Ints:
    return np.full((len(STEPS), FINISHED + 1), NO_CARD, np.int64)


def _fill(plan: Ints, position: BetsyRoss) -> None:
    """Share the cards out among the foundations in any way that fits."""
    spare = dict(enumerate(queue_of(position)))
    for step, pile in zip(STEPS, position.foundations, strict=True):
        for height, rank in enumerate(still_needs(position, step), len(pile)):
            plan[step - 1, height] = place = next(place for place, card in spare.items() if card.rank == rank)
            del spare[place]


def _follow(position: BetsyRoss, plan: Ints) -> list[str]:
    """The moves that play each card of a plan at the first chance."""
    queue, line = queue_of(position), []
    while moves := position.moves():
        steps = {
            queue[plan[step - 1, len(pile)]]: step
            for step, pile in zip(STEPS, position.foundations, strict=True)
            if len(pile) < FINISHED
        }
        wanted = [f"W{steps[card]}" for card in position.waste[-1:] if card in steps]
        wanted += [f"{steps[card]}" for card in position.stock[:1] if card in steps]
        line.append((wanted or moves[-1:])[0])
        position = position.after(line[-1])
    return line
