"""Trial games of Sir Tommy, played by a quick weighted rule. Only ranks matter here.

`table[pile, height]` describes a pile as it was at that height, so taking a card off costs nothing.
A tally holds a count for each rank, four bits to a rank. `done[rank]` counts those on the foundations.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from cardkit.coach.compiled import Ints, kernel, new_rng, shuffle
from cardkit.games.sir_tommy import SirTommy

RANK, UNBURIED, BURIED = range(3)
FLOOR = 14
"""The rank of an empty pile, which takes any card."""
ORDERS = np.array(list(permutations(range(4))))


class Weights(NamedTuple):
    """What each feature of a move costs. tests/coach/tune_playouts.py finds the values."""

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
    0.74,
    3.86,
    -4.73,
    0.33,
    2.26,
    -0.22,
    5.22,
    1.16,
    -0.97,
    1.15,
    -3.37,
    5.22,
    -1.37,
    2.19,
    4.52,
    -4.38,
    -1.39,
    1.0,
    6.9,
    2.19,
)
HOUSE = CLASSIC


class Trials:
    """Plays a view out, with its unseen cards in random orders."""

    def __init__(self, view: SirTommy, unseen: list[int]) -> None:
        self.table, self.heights = np.zeros((4, 53, 3), np.int64), np.zeros(4, np.int64)
        self.table[:, 0, RANK] = FLOOR
        for at, pile in enumerate(view.piles):
            lay_all(self.table, self.heights, at, np.array([card.rank for card in pile], np.int64))
        self.done = np.array([sum(len(pile) >= rank for pile in view.foundations) for rank in range(FLOOR + 1)])
        seen = [card.rank for card in view.stock if card.rank]
        self.stock, self.seen = np.array(seen + unseen, np.int64), len(seen)
        self.rounds = view.one_per_pile
        self.open = sum(1 << number - 1 for number in view.open_piles) if view.dealing else 0

    def scores(self, seed: int, games: int, weights: Weights | None = None) -> Ints:
        weights = weights or (HOUSE if self.rounds else CLASSIC)
        start = self.table, self.heights, self.done, self.stock.copy()
        return play_many(*start, self.seen, self.rounds, self.open, weights, new_rng(seed), games)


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
def play_up(table: Ints, heights: Ints, done: Ints, w: Weights) -> None:
    """Play from the piles until nothing fits."""
    while True:
        best, most = -1, -np.inf
        for pile in range(4):
            at = heights[pile]
            rank = table[pile, at, RANK]
            if at and done[rank] < done[rank - 1]:
                under = table[pile, at - 1, RANK]
                worth = w.digs * total(table[pile, at, BURIED]) + w.frees * (under < rank)
                worth += w.runs * (done[under] < done[under - 1] or under == rank + 1)
                if worth > most:
                    best, most = pile, worth
        if best < 0:
            return
        done[table[best, heights[best], RANK]] += 1
        heights[best] -= 1


@kernel
def cheapest_order(costs: np.ndarray) -> int:
    """The row of ORDERS that gives each card of a round its pile."""
    best, least = 0, np.inf
    for order in range(len(ORDERS)):
        cost = 0.0
        for turn in range(4):
            cost += costs[turn, ORDERS[order, turn]]
        if cost < least:
            best, least = order, cost
    return best


@kernel
def play_out(table: Ints, heights: Ints, done: Ints, stock: Ints, rounds: bool, open_: int, w: Weights) -> int:
    """Finish a game and return its score. `open_` has a bit for each pile still to be dealt to this round."""
    costs, to_come, at = np.empty((4, 4)), 0, 0
    for rank in stock:
        to_come += 1 << 4 * rank
    while at < len(stock):
        if not open_:
            play_up(table, heights, done, w)
            open_ = 15
        cards = (len(stock) - at - 1) % 4 + 1 if rounds else 1
        for turn in range(cards):
            to_come -= 1 << 4 * stock[at + turn]
        for turn in range(4 if rounds else 1):
            rank = stock[at + min(turn, cards - 1)]
            for pile in range(4):
                if turn >= cards or done[rank] < done[rank - 1]:
                    costs[turn, pile] = 0
                elif open_ >> pile & 1:
                    costs[turn, pile] = harm(table, heights, done, to_come, pile, rank, w)
                if turn < cards and not open_ >> pile & 1:
                    costs[turn, pile] = np.inf
        if rounds:
            order = cheapest_order(costs)
            for turn in range(cards):
                lay(table, heights, ORDERS[order, turn], stock[at + turn])
        elif done[stock[at]] < done[stock[at] - 1]:
            done[stock[at]] += 1
        else:
            best = 0
            for pile in range(1, 4):
                if costs[0, pile] < costs[0, best]:
                    best = pile
            lay(table, heights, best, stock[at])
        at, open_ = at + cards, 0
    play_up(table, heights, done, w)
    return int(52 - heights[0] - heights[1] - heights[2] - heights[3])


@kernel
def play_many(
    table: Ints,
    heights: Ints,
    done: Ints,
    stock: Ints,
    seen: int,
    rounds: bool,
    open_: int,
    w: Weights,
    rng: Ints,
    games: int,
) -> Ints:
    scores = np.empty(games, np.int64)
    for game in range(games):
        shuffle(rng, stock, seen, len(stock))
        scores[game] = play_out(table.copy(), heights.copy(), done.copy(), stock, rounds, open_, w)
    return scores
