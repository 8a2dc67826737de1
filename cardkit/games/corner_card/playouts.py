"""Trial games of Corner Card, played by a quick weighted rule."""

from typing import NamedTuple

import numpy as np

from cardkit.coach.accelerator import TrialGames, note
from cardkit.coach.compiled import Ints, below, kernel, shuffle
from cardkit.games.corner_card.kernels import (
    CORNER,
    NONE,
    REDEALS,
    STOCK,
    TALON,
    TOP,
    State,
    builds,
    encode,
    legal,
    move,
    score,
    settle,
    wait,
)
from cardkit.games.corner_card.room import CLUBS, number
from cardkit.games.corner_card.rules import CornerCard

LOG = 20_000
BIAS, CHANGES, RESTART = 30, 10, 5000


class Weights(NamedTuple):
    """What it is worth to put a card in the cross. tests/benchmarks/tune_playouts.py finds the values."""

    always: float
    wait: float  # each card that its corner needs first
    place: float
    last: float  # it is just below the base
    blocks: float  # each earlier card of its suit in the talon
    blocks_any: float
    stock: float  # each ten cards in the stock
    spare: float  # there is more than one space
    from_talon: float
    frees: float  # it uncovers a card that can score
    takes: float  # the other of the hand card and the talon's top can go on it
    joins: float  # into a space: each pile that can then move onto it. Onto a pile: it is the same suit


class Policy(NamedTuple):
    space: Weights
    pile: Weights


POLICY = Policy(
    space=Weights(
        always=9.96,
        wait=-0.72,
        place=-1.06,
        last=3.75,
        blocks=1.58,
        blocks_any=-2.17,
        stock=-1.36,
        spare=2.71,
        from_talon=4.43,
        frees=6.37,
        takes=1.63,
        joins=1.43,
    ),
    pile=Weights(
        always=6.53,
        wait=0.67,
        place=0.39,
        last=1.32,
        blocks=-0.23,
        blocks_any=-1.47,
        stock=0.97,
        spare=-0.21,
        from_talon=3.23,
        frees=-0.59,
        takes=1.39,
        joins=1.72,
    ),
)


@kernel
def step(cards: int, source: int, target: int) -> int:
    """A log's entry for moving so many cards."""
    return 64 * cards + 8 * source + target


@kernel
def count_spaces(state: State) -> int:
    spaces = 0
    for pile in range(TALON):
        spaces += state[TOP + pile] == NONE
    return spaces


@kernel
def tidy(state: State, log: Ints) -> bool:
    """Move a run of cards, if that makes a space or uncovers a card that can score.

    With n spaces to help, single moves can carry a run of 2**n cards to another pile.
    """
    longest = 1 << count_spaces(state)
    for pile in range(TALON):
        card, length = int(state[TOP + pile]), 1
        while card != NONE and length <= longest:
            under = int(state[card])
            if under == NONE or wait(state, under) == 0:
                target = NONE
                for other in range(TALON):
                    top = int(state[TOP + other])
                    parks = top == NONE and target == NONE and under != NONE and 2 * length <= longest
                    if parks or (other != pile and builds(state, card, top)):
                        target = other
                if target != NONE:
                    state[card], state[TOP + target] = state[TOP + target], state[TOP + pile]
                    state[TOP + pile] = under
                    settle(state, pile)
                    note(log, step(length, pile, target))
                    return True
            if not builds(state, card, under):
                break
            card, length = under, length + 1
    return False


@kernel
def worth(state: State, source: int, target: int, talon: int, stock: int, w: Weights) -> float:
    """How good it is to put the hand card or the talon's top in the cross. `talon` has a bit for each card."""
    card, top = int(state[TOP + source]), int(state[TOP + target])
    blocks = ((talon & (1 << card) - 1) >> (card & 3) & CLUBS) * CLUBS >> 48 & 15
    total = w.always + w.wait * wait(state, card) + w.place * (card >> 2) + w.last * (card >= 48)
    total += w.blocks * blocks + w.blocks_any * (blocks > 0) + w.stock * stock / 10
    total += w.spare * (count_spaces(state) > 1) + w.takes * builds(
        state, int(state[TOP + TALON + STOCK - source]), card
    )
    if source == TALON:
        total += w.from_talon + w.frees * (state[card] != NONE and wait(state, int(state[card])) == 0)
    if top != NONE:
        return total + w.joins * ((top ^ card) & 3 == 0)
    for pile in range(TALON):
        bottom = int(state[TOP + pile])
        while bottom != NONE and state[bottom] != NONE:
            bottom = int(state[bottom])
        total += w.joins * builds(state, bottom, card)
    return total


@kernel
def play_out(start: State, cards: Ints, policy: Policy, bias: Ints, log: Ints) -> int:
    """Finish a game with these cards as its stock. Each card has a bias for a pile, and one for a space."""
    state, log[0] = start.copy(), 0
    for at in range(len(cards) - 1, -1, -1):
        state[cards[at]], state[TOP + STOCK] = state[TOP + STOCK], cards[at]
    settle(state, STOCK)
    talon, card = 0, int(state[TOP + TALON])
    while card != NONE:
        talon, card = talon | 1 << card, int(state[card])
    stock, cross_changed, pass_helped = _stock_size(state), True, True
    while True:
        source, target = NONE, CORNER
        for pile in range(0 if cross_changed else TALON, CORNER):
            if state[TOP + pile] != NONE and wait(state, int(state[TOP + pile])) == 0:
                source = pile
                break
        if source == NONE and cross_changed and tidy(state, log):
            continue
        if source == NONE:
            most = 0.0 if state[TOP + STOCK] != NONE or state[REDEALS] else -np.inf
            for origin in range(TALON, CORNER):
                card = int(state[TOP + origin])
                for pile in range(TALON if card != NONE else 0):
                    top = int(state[TOP + pile])
                    if top == NONE or builds(state, card, top):
                        value = worth(
                            state, origin, pile, talon, stock, policy.space if top == NONE else policy.pile
                        )
                        value += bias[2 * card + (top == NONE)]
                        if value > most:
                            most, source, target = value, origin, pile
        cross_changed = source != NONE
        if cross_changed:
            pass_helped, talon = True, talon & ~(1 << int(state[TOP + source]))
        elif state[TOP + STOCK] != NONE:
            source, target, talon = STOCK, TALON, talon | 1 << int(state[TOP + STOCK])
        elif pass_helped and legal(state, TALON, STOCK):
            source, target, pass_helped, talon = TALON, STOCK, False, 0
        else:
            return score(state)
        before = score(state)
        move(state, source, target)
        note(log, step(1, source, target))
        stock = _stock_size(state) if target == STOCK else stock - (source == STOCK)
        if score(state) > before:
            cross_changed = pass_helped = True


@kernel
def _stock_size(state: State) -> int:
    size, card = 0, int(state[TOP + STOCK])
    while card != NONE:
        size, card = size + 1, int(state[card])
    return size


@kernel
def play_many(start: State, stock: Ints, seen: int, policy: Policy, rng: Ints, games: int) -> Ints:
    scores, bias, log = np.zeros(games, np.int64), np.zeros(104, np.int64), np.empty(LOG, np.int64)
    for game in range(games):
        shuffle(rng, stock, seen, len(stock))
        scores[game] = play_out(start, stock, policy, bias, log)
    return scores


@kernel
def climb(start: State, stock: Ints, policy: Policy, rng: Ints, games: int, log: Ints) -> int:
    """Bias a few choices at random, and keep the change unless it lowers the score. Logs the last game."""
    kept, best = np.zeros(104, np.int64), 0
    for game in range(games):
        if game % RESTART == 0:
            kept[:], best = 0, 0
        bias = kept.copy()
        for _ in range(min(game, CHANGES)):
            bias[below(rng, len(bias))] = below(rng, 2 * BIAS + 1) - BIAS
        result = play_out(start, stock, policy, bias, log)
        if result == 52:
            break
        if result >= best - (below(rng, 3) == 0):  # an occasional step down leads off a small hill
            kept, best = bias, result
    return result


class Playouts(TrialGames):
    play_many, climb, longest_log = staticmethod(play_many), staticmethod(climb), LOG

    def __init__(self, position: CornerCard, unseen: int) -> None:
        """The last `unseen` cards of the stock come in random orders."""
        stock = [number(position, card) for card in position.stock]
        super().__init__(encode(position.changed(stock=())), stock, len(stock) - unseen, POLICY)
