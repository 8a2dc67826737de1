"""Pyramid positions into the kernels, and their answers back. Importing this loads numba."""

import numpy as np

from cardkit.cards import KING, Card
from cardkit.coach.accelerator import RedealingAccelerator
from cardkit.coach.compiled import UNDECIDED, VERDICTS, WON, Ints, new_rng, new_set, shuffle
from cardkit.coach.strategy import Solution
from cardkit.games.pyramid.kernels import LONGEST_LINE, MOST_REDEALS, STOCK_MOVE, search
from cardkit.games.pyramid.rules import COVERED_BY, Pyramid, pair

TRIALS = 200
TRIAL_BUDGET = 3_000
FIRST_LOOK = 5_000
MOST_KEYS = 1_000_000
SUPPLY_KEYS = 20_000


class PyramidSearch(RedealingAccelerator):
    speed, hint_budget = 3_000_000, 500_000

    def solve(self, position: Pyramid, budget: int) -> Solution:
        found, line = _find_line(position, budget)
        return Solution(VERDICTS[found], _follow(position, line) if found == WON else [])

    def winnable(self, position: Pyramid, budget: int) -> bool | None:
        return VERDICTS[_find_line(position, budget)[0]]

    def wins(self, position: Pyramid, seed: int, hidden: int) -> list[bool]:
        """On each sampled order, take every pair in this pass that leaves a win possible, then search a little."""
        ranks, covers, hand, redeals, with_waste = _encoded(position)
        hidden = sum(card.rank != KING for card in position.stock[::-1][:hidden])
        rng, known, line, won = new_rng(seed), new_set(SUPPLY_KEYS), np.zeros(LONGEST_LINE, np.int64), []
        for _ in range(TRIALS):
            shuffle(rng, ranks, len(ranks) - hidden, len(ranks))
            seen = new_set(TRIAL_BUDGET)
            won.append(
                search(ranks, covers, hand, redeals, with_waste, 1, TRIAL_BUDGET, seen, known, line) == WON
            )
        return won


def _find_line(position: Pyramid, budget: int) -> tuple[int, Ints]:
    encoded, known, line = _encoded(position), new_set(SUPPLY_KEYS), np.zeros(LONGEST_LINE, np.int64)
    # Most searches are short, and a big table costs more to set up than they do.
    for steps in (min(budget, FIRST_LOOK), budget):
        found = search(*encoded, 0, steps, new_set(min(steps, MOST_KEYS)), known, line)
        if found != UNDECIDED:
            break
    return found, line


def _cards(position: Pyramid) -> list[Card]:
    """A king in the stock goes as soon as it shows, so it might as well not be there."""
    stock = [card for card in position.stock if card.rank != KING]
    return [*filter(None, position.pyramid), *position.waste, *stock]


def _encoded(position: Pyramid) -> tuple[Ints, Ints, int, int, int]:
    places = [place for place, card in enumerate(position.pyramid) if card]
    bits = {place: 1 << number for number, place in enumerate(places)}
    covers = np.array([sum(bits.get(over, 0) for over in COVERED_BY[place]) for place in places], np.int64)
    ranks = np.array([card.rank for card in _cards(position)], np.int64)
    redeals = MOST_REDEALS if position.redeals_left is None else min(position.redeals_left, MOST_REDEALS)
    return ranks, covers, len(places) + len(position.waste), redeals, int(position.hand_with_waste)


def _follow(position: Pyramid, line: Ints) -> list[str]:
    cards, codes, moves = _cards(position), line.tolist(), []
    for code in codes[1 : codes.index(0, 1)]:
        if code == STOCK_MOVE:
            moves.append("N" if position.stock else "R")
        else:
            moves.append(pair(*(card for number, card in enumerate(cards) if code >> number & 1)))
        position = position.after(moves[-1])
    return moves
