"""Trial games of Sir Tommy, played by a quick weighted rule. Only ranks matter here.

`table[pile, height]` describes a pile as it was at that height, so taking a card off costs nothing.
A tally holds a count for each rank, four bits to a rank. `done[rank]` counts those on the foundations.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from cardkit.coach.accelerator import TrialGames, note
from cardkit.coach.compiled import Ints, below, kernel, shuffle
from cardkit.games.sir_tommy.rules import SirTommy

RANK, UNBURIED, BURIED = range(3)
FLOOR = 14
"""The rank of an empty pile, which takes any card."""
ORDERS = np.array(list(permutations(range(4))))
Start = tuple[Ints, Ints, Ints, bool, int]
"""The table, the heights, `done`, whether play is in rounds, and a bit for each pile still to be dealt to."""
PLAY = 4
"""Steps 0 to 3 lay a card on that pile, and 4 to 7 play from it."""
LOG = 105
BIAS, CHANGES, RESTART = 25, 10, 3000


class Weights(NamedTuple):
    """What each feature of a move costs. tests/benchmarks/tune_playouts.py finds the values."""

    # Laying a card on one that is no lower:
    gap: float
    same_rank: float
    next_rank: float
    room: float  # each card to come that the pile could have taken, and now cannot
    only_room: float  # each of those that no other pile can take
    height: float
    # Laying it on a lower one:
    burial: float
    rise: float
    burial_height: float
    distance: float  # each rank between it and each card that it buries
    gate: float  # each foundation that lies between the two
    third: float  # burying a rank for the third time
    to_come: float  # each card of a buried rank that is still to come
    played: float  # and each that is on a foundation
    # Either way, each card in the pile that is:
    lower_buried: float
    twin_buried: float
    twin_unburied: float
    # What taking a pile's top card is worth, for each buried card, if it frees one, and if the next fits too:
    digs: float
    frees: float
    runs: float


CLASSIC = Weights(
    gap=0.65,
    same_rank=3.09,
    next_rank=-4.92,
    room=0.44,
    only_room=2.24,
    height=-0.12,
    burial=6.45,
    rise=1.92,
    burial_height=-0.84,
    distance=1.94,
    gate=-3.6,
    third=5.34,
    to_come=-1.59,
    played=3.22,
    lower_buried=6.01,
    twin_buried=-4.58,
    twin_unburied=-1.41,
    digs=1.1,
    frees=8.01,
    runs=1.86,
)
HOUSE = Weights(
    gap=-0.19,
    same_rank=6.04,
    next_rank=-7.16,
    room=0.14,
    only_room=0.56,
    height=-0.44,
    burial=6.94,
    rise=1.26,
    burial_height=-0.57,
    distance=1.75,
    gate=-6.17,
    third=4.9,
    to_come=-1.4,
    played=1.31,
    lower_buried=2.04,
    twin_buried=-0.98,
    twin_unburied=-0.15,
    digs=0.35,
    frees=9.53,
    runs=2.96,
)


@kernel
def total(tally: int) -> int:
    pairs = (tally & 0x0F0F0F0F0F0F0F0F) + (tally >> 4 & 0x0F0F0F0F0F0F0F0F)
    return pairs * 0x0101010101010101 >> 56


@kernel
def lay(table: Ints, heights: Ints, pile: int, rank: int) -> None:
    at = heights[pile]
    lower = table[pile, at, UNBURIED] & (1 << 4 * rank) - 1
    table[pile, at + 1, RANK] = rank
    table[pile, at + 1, UNBURIED] = table[pile, at, UNBURIED] - lower + (1 << 4 * rank)
    table[pile, at + 1, BURIED] = table[pile, at, BURIED] + lower
    heights[pile] = at + 1


@kernel
def lay_all(table: Ints, heights: Ints, pile: int, ranks: Ints) -> None:
    for rank in ranks:
        lay(table, heights, pile, rank)


@kernel
def harm(table: Ints, heights: Ints, done: Ints, to_come: int, pile: int, rank: int, w: Weights) -> float:
    """What it costs to lay a card on a pile."""
    at = heights[pile]
    top, unburied, buried = table[pile, at, RANK], table[pile, at, UNBURIED], table[pile, at, BURIED]
    all_buried, other_top = 0, rank
    for each in range(4):
        all_buried += table[each, heights[each], BURIED]
        if each != pile:
            other_top = max(other_top, table[each, heights[each], RANK])
    cost = w.lower_buried * total(buried & (1 << 4 * rank) - 1)
    cost += w.twin_buried * (buried >> 4 * rank & 15) + w.twin_unburied * (unburied >> 4 * rank & 15)
    if top >= rank:
        shut_out = to_come >> 4 * rank + 4 & (1 << 4 * (top - rank)) - 1
        cost += w.room * total(shut_out) + w.only_room * total(shut_out >> 4 * (other_top - rank))
        cost += w.gap * (top - rank) + w.same_rank * (top == rank) + w.next_rank * (top == rank + 1)
        return float(cost + w.height * at)
    for under in range(top, rank):
        count = unburied >> 4 * under & 15
        if count:
            now_buried = (all_buried >> 4 * under & 15) + count
            cost += 1000 * (now_buried == 4) + w.third * (now_buried == 3)
            cost += count * (w.distance * (rank - under) + w.gate * (done[under] - done[rank]))
            cost += w.to_come * (to_come >> 4 * under & 15) + w.played * done[under]
    return float(cost + w.burial + w.rise * (rank - top) + w.burial_height * at)


@kernel
def play_up(table: Ints, heights: Ints, done: Ints, w: Weights, bias: Ints, log: Ints) -> None:
    """Play from the piles until nothing fits."""
    while True:
        best, most = -1, -np.inf
        for pile in range(4):
            at = heights[pile]
            rank = table[pile, at, RANK]
            if at and done[rank] < done[rank - 1]:
                under = table[pile, at - 1, RANK]
                worth = w.digs * total(table[pile, at, BURIED]) + w.frees * (under < rank) + bias[-rank, pile]
                worth += w.runs * (done[under] < done[under - 1] or under == rank + 1)
                if worth > most:
                    best, most = pile, worth
        if best < 0:
            return
        done[table[best, heights[best], RANK]] += 1
        heights[best] -= 1
        note(log, PLAY + best)


@kernel
def cheapest_order(costs: np.ndarray, cards: int) -> int:
    """The row of ORDERS that gives each card of a round its pile."""
    best, least = 0, np.inf
    for order in range(0, len(ORDERS), 6 if cards == 1 else 1):  # six orders in a row start alike
        cost = 0.0
        for turn in range(cards):
            cost += costs[turn, ORDERS[order, turn]]
        if cost < least:
            best, least = order, cost
    return best


@kernel
def play_out(start: Start, stock: Ints, w: Weights, bias: Ints, log: Ints) -> int:
    """Finish a game and return its score. `bias` has a row for each card laid, then each rank played."""
    table, heights, done = start[0].copy(), start[1].copy(), start[2].copy()
    rounds, open_piles = start[3], start[4]
    costs, to_come, at, log[0] = np.zeros((4, 4)), 0, 0, 0
    for rank in stock:
        to_come += 1 << 4 * rank
    while at < len(stock):
        if not open_piles:
            play_up(table, heights, done, w, bias, log)
            open_piles = 15
        cards = (len(stock) - at - 1) % 4 + 1 if rounds else 1
        for turn in range(cards):
            to_come -= 1 << 4 * stock[at + turn]
        for turn in range(cards):
            rank = stock[at + turn]
            for pile in range(4):
                costs[turn, pile] = bias[at + turn, pile] if open_piles >> pile & 1 else np.inf
                if done[rank] == done[rank - 1]:
                    costs[turn, pile] += harm(table, heights, done, to_come, pile, rank, w)
        order = cheapest_order(costs, cards)
        for turn in range(cards):
            pile, rank = ORDERS[order, turn], stock[at + turn]
            note(log, pile)
            if not rounds and done[rank] < done[rank - 1]:
                done[rank] += 1
                note(log, PLAY + pile)
            else:
                lay(table, heights, pile, rank)
        at, open_piles = at + cards, 0
    play_up(table, heights, done, w, bias, log)
    return int(52 - heights[0] - heights[1] - heights[2] - heights[3])


@kernel
def play_many(start: Start, stock: Ints, seen: int, w: Weights, rng: Ints, games: int) -> Ints:
    scores, log = np.zeros(games, np.int64), np.zeros(LOG, np.int64)
    bias = np.zeros((len(stock) + 13, 4), np.int64)
    for game in range(games):
        shuffle(rng, stock, seen, len(stock))
        scores[game] = play_out(start, stock, w, bias, log)
    return scores


@kernel
def climb(start: Start, stock: Ints, w: Weights, rng: Ints, games: int, log: Ints) -> int:
    """Bias a few choices at random, and keep the change unless it lowers the score. Logs the last game."""
    kept, best = np.zeros((len(stock) + 13, 4), np.int64), 0
    for game in range(games):
        if game % RESTART == 0:
            kept[:], best = 0, 0
        bias = kept.copy()
        for _ in range(min(game, CHANGES)):
            bias[below(rng, len(bias)), below(rng, 4)] = below(rng, 2 * BIAS + 1) - BIAS
        score = play_out(start, stock, w, bias, log)
        if score == 52:
            break
        if score >= best - (below(rng, 3) == 0):  # an occasional step down leads off a small hill
            kept, best = bias, score
    return score


class Playouts(TrialGames):
    play_many, climb, longest_log = staticmethod(play_many), staticmethod(climb), LOG

    def __init__(self, position: SirTommy, unseen: list[int]) -> None:
        """`unseen` has the ranks of the cards that the stock does not show."""
        table, heights = np.zeros((4, 53, 3), np.int64), np.zeros(4, np.int64)
        table[:, 0, RANK] = FLOOR
        for at, pile in enumerate(position.piles):
            lay_all(table, heights, at, np.array([card.rank for card in pile], np.int64))
        lengths = [len(pile) for pile in position.foundations]
        done = np.array([sum(length >= rank for length in lengths) for rank in range(FLOOR + 1)])
        open_piles = sum(1 << number - 1 for number in position.open_piles) if position.dealing else 0
        start: Start = table, heights, done, position.one_per_pile, open_piles
        seen = [card.rank for card in position.stock if card.rank]
        super().__init__(start, seen + unseen, len(seen), HOUSE if position.one_per_pile else CLASSIC)
