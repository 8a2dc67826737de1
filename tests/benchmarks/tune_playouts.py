"""Improve the weights of the quick players in Corner Card's and Sir Tommy's trial games.

python -m tests.benchmarks.tune_playouts GAME RULES GENERATIONS prints weights to paste into playouts.py.
"""

import sys

import numpy as np

from cardkit.game import new_game
from cardkit.games.corner_card import playouts as corner
from cardkit.games.sir_tommy import playouts as tommy

DEALS, GAMES, POPULATION = 100, 16, 32


def evolve(merit, weights, generations):
    """An evolution strategy. Within a generation, every candidate plays the same cards."""
    rng = np.random.default_rng(0)
    steps, history = 0.15 + 0.12 * np.abs(weights), []
    shares = np.log(POPULATION // 4 + 0.5) - np.log(np.arange(1, POPULATION // 4 + 1))
    for generation in range(generations):
        noise = rng.normal(size=(POPULATION // 2, len(weights)))
        noise = np.vstack([noise, -noise])
        merits = np.array([merit(weights + steps * each, generation) for each in noise])
        best = noise[np.argsort(-merits)[: len(shares)]]
        weights = weights + 0.7 * steps * (shares @ best) / shares.sum()
        history.append(weights)
    return np.mean(history[-1 - generations // 4 :], axis=0).round(2)


def main(game, rules, generations):
    views = [new_game(game, deal=deal, rules=rules, shuffle="random").view() for deal in range(20 * DEALS)]
    if game == "sir-tommy":
        trials = [tommy.Playouts(view, [card.rank for card in view.unseen]) for view in views]
        start = tommy.CLASSIC if rules == "classic" else tommy.HOUSE
    else:
        trials = [
            corner.Playouts(view.changed(stock=view.stock[:1] + view.unseen), len(view.unseen))
            for view in views
        ]
        start = corner.POLICY

    def named(weights):
        if game == "sir-tommy":
            return tommy.Weights(*weights.tolist())
        return corner.Policy(*(corner.Weights(*half) for half in weights.reshape(2, -1).tolist()))

    def scores(weights, generation, some):
        policy = named(weights)
        for each in some:
            each.weights = policy
        return np.array([each.scores(generation * 10_000 + at, GAMES) for at, each in enumerate(some)])

    def merit(weights, generation):
        found = scores(weights, generation, trials[generation % 20 :: 20])
        return np.mean((found == 52) + (found / 52) ** 2)

    before = np.ravel(start)
    after = evolve(merit, before, int(generations))
    print(named(after))
    print("wins before and after:", *(np.mean(scores(each, 10**6, trials) == 52) for each in (before, after)))


if __name__ == "__main__":
    main(*sys.argv[1:])
