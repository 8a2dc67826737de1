"""Find the classic Pinochle coach's weights, and print them for quick.py and estimate.py.

    python -m tests.benchmarks.classic_pinochle_weights quick
    python -m tests.benchmarks.classic_pinochle_weights ending

The quick player's come from self-play, as in pinochle_weights.py. The ending's are a least-squares fit to the
exact search. Both use deals below 100,000 only.
"""

import sys

import numba
import numpy as np

from cardkit import new_game
from cardkit.games.classic_pinochle.bits import HAND, MELDS, POINTS, SEAT, TURN, encoded
from cardkit.games.classic_pinochle.endgame import BEYOND, memory_for, narrowed, search
from cardkit.games.classic_pinochle.estimate import ENDING, estimate
from cardkit.games.classic_pinochle.quick import WEIGHTS
from cardkit.games.classic_pinochle.trials import play_on
from cardkit.games.pinochle.bits import KINDS, ONCE

DEALS, BATCH, NUDGE, STEP = 20_000, 200, 1.5, 0.03


def openings(deals):
    return np.array([encoded(new_game("classic-pinochle", deal=deal).position) for deal in range(1, deals + 1)])


@numba.njit
def mean_lead(games, ours, theirs):
    total, costs = 0.0, np.zeros(KINDS)
    for game in games:
        total += play_on(game.copy(), ours, theirs, ENDING, costs)
        total -= play_on(game.copy(), theirs, ours, ENDING, costs)
    return total / (2 * len(games))


def quick(rounds=5_000):
    games, rng, weights = openings(DEALS), np.random.default_rng(0), WEIGHTS.copy()
    for done in range(rounds):
        nudge, at = NUDGE * rng.choice([-1, 1], weights.shape), rng.integers(DEALS - BATCH)
        lead = mean_lead(games[at : at + BATCH], weights + nudge, weights - nudge)
        weights += STEP * (1 - done / rounds) * lead * nudge
    print(f"Lead over the present weights: {mean_lead(games, weights, WEIGHTS):+.1f} a hand.")
    print(*weights.round(1).reshape(2, -1).tolist(), sep=",\n")


def ending(deals=6_000):
    games, rng, features, leads = openings(deals), np.random.default_rng(0), [], []
    memory = memory_for(games[0, POINTS:MELDS], 12, 10**10)
    for game in games:
        play_on(game, *(WEIGHTS + rng.normal(0, 3, (2, len(WEIGHTS)))), ENDING, np.zeros(KINDS))
        hands = game[game[TURN] + HAND], game[SEAT - game[TURN] + HAND]
        features.append([estimate(*hands, unit) for unit in np.eye(len(ENDING))])
        leads.append(narrowed(lambda wanted, hands=hands: search(*hands, ONCE, wanted, memory), -BEYOND, 0))
    weights = np.linalg.lstsq(features, leads, rcond=None)[0]
    print(
        f"The leads' spread is {np.std(leads):.1f}, and the error's {np.std(leads - features @ weights):.1f}."
    )
    print(weights.round(1).tolist())


if __name__ == "__main__":
    {"quick": quick, "ending": ending}[sys.argv[1]](*map(int, sys.argv[2:]))
