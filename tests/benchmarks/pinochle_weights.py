"""Tune the weights of the Pinochle coach's quick player by self-play, and print them for trials.py.

Each round nudges every weight at random, plays the nudge against its opposite from both seats of the same
deals, and steps toward the winner (SPSA). It uses deals below 100,000 only.
"""

import sys

import numba
import numpy as np

from cardkit import new_game
from cardkit.games.pinochle.bits import KINDS, NO_CARD, meld_table, number, plus, seat_of
from cardkit.games.pinochle.trials import MELD, RISK, WEIGHTS, choose, play_on

DEALS, BATCH, NUDGE, STEP = 40_000, 300, 1.0, 0.012


def opening(deal):
    position = new_game("pinochle", deal=deal, hands=1).position
    seats = [seat_of(position.held[seat], position.served[seat], position.trump) for seat in (0, 1)]
    pile = [number(card, position.trump) for card in (*position.draw_pile, position.turned)]
    return seats, pile, meld_table(position.trump)


@numba.njit
def mean_lead(starts, piles, melds, weights):
    """How far the first of two sets of weights finishes ahead, over both seats."""
    total, costs, swapped = 0, np.zeros(KINDS), weights[::-1].copy()
    for deal in range(len(starts)):
        pile, turned, face_down = piles[deal, :-1], piles[deal, -1], 0
        for card in pile:
            face_down = plus(face_down, card)
        for sign, both in ((1, weights), (-1, swapped)):
            seats = starts[deal].copy()
            card = choose(seats, 0, NO_CARD, face_down, len(pile), melds[deal], both, costs)
            total += sign * play_on(seats, pile, turned, NO_CARD, card, melds[deal], both, costs)
    return total / (2 * len(starts))


def main(rounds=10_000):
    deals = [np.array(part) for part in zip(*map(opening, range(DEALS)), strict=True)]
    rng, weights = np.random.default_rng(0), WEIGHTS.copy()
    for done in range(rounds):
        nudge, at = NUDGE * rng.choice([-1, 1], weights.shape), rng.integers(DEALS - BATCH)
        nudge[2:, MELD] = nudge[1::2, RISK] = 0  # these are never used
        batch = (part[at : at + BATCH] for part in deals)
        lead = mean_lead(*batch, np.array([weights + nudge, weights - nudge]))
        weights += STEP * (1 - done / rounds) * lead * nudge
    print(f"Lead over the present weights: {mean_lead(*deals, np.array([weights, WEIGHTS])):+.1f} a hand.")
    print(*weights.round(1).tolist(), sep=",\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
