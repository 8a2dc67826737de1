"""Sir Tommy's solver: trial games look for a win, then a beam search goes down the stock, ever wider.

A beam that never had to drop a position has tried everything, which proves a loss. Each card has a bit,
lower for those laid later, so a pile is a word whose lowest bit is its top card.
"""

from functools import partial

import numpy as np

from cardkit.coach.accelerator import Accelerator
from cardkit.coach.compiled import NEW, Ints, add_wide, kernel, lowest, new_set
from cardkit.coach.racing import Trials, seed_of
from cardkit.coach.strategy import Solution
from cardkit.games.sir_tommy.players import scores
from cardkit.games.sir_tommy.playouts import PLAY, Playouts
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_rank

DEALT = 1 << 60
"""Marks a pile that has had its card this round."""
DONE, STEP, COST, FIELDS = 4, 5, 6, 7
"""After its four piles, a row has a tally of the foundations, its last step in the trail, and its cost."""
GAME = 30
"""A trial game takes about as long as this many positions."""
MOST_ROWS, MOST_STEPS = 60_000, 2_000_000


class SirTommySearch(Accelerator):
    speed, hint_budget, batches, doubt = 2_000_000, 200_000, 6, 1.0

    def order_matters(self, view: SirTommy) -> bool:
        return view.gaps > 4 or len({card.rank for card in view.unseen}) > 1

    def proved_lost(self, view: SirTommy, guess: SirTommy) -> bool:
        return bool(buried_rank(view))

    def trials(self, view: SirTommy, guess: SirTommy, moves: list[str]) -> Trials:
        ranks, seed = sorted(card.rank for card in view.unseen), seed_of(view)
        games = [Playouts(view.after(move), ranks) for move in moves]
        odd = [scores(moves[0]) and not scores(move) for move in moves]
        return lambda index, number: games[index].batch(seed + number, odd[index])

    def solve(self, position: SirTommy, budget: int) -> Solution:
        games = min(budget // 2 // GAME, len(position.stock) ** 3 + 1)
        # Most deals fall to the first few games, and most lost ones to a short search.
        turns = (games // 20, budget // 20), (games, budget // 2)
        return Playouts(position, []).solve(partial(moves_of, position), partial(exhaust, position), turns)


def exhaust(position: SirTommy, budget: int) -> Solution:
    if position.won:
        return Solution(True)
    ranks, start = _encode(position)
    width = 8
    while budget > 0:
        steps, used, complete = _beam(position, ranks, start, width, min(budget, MOST_STEPS))
        if steps is not None:
            return Solution(True, moves_of(position, steps))
        if complete:
            return Solution(False)
        if width > MOST_ROWS:
            break
        budget, width = budget - used, width * 4
    return Solution(None)


def _encode(position: SirTommy) -> tuple[Ints, Ints]:
    cards = [*position.stock[::-1], *(card for pile in position.piles for card in pile[::-1])]
    bits = {card: 1 << at for at, card in enumerate(cards)}
    ranks, row = np.zeros(65, np.int64), np.zeros(FIELDS, np.int64)
    ranks[: len(cards)] = [card.rank for card in cards]  # an empty pile has no lowest bit, and gets rank 0
    for at, pile in enumerate(position.piles):
        dealt = position.dealing and at + 1 not in position.open_piles
        row[at] = sum(bits[card] for card in pile) + DEALT * dealt
    row[DONE] = sum(1 << 4 * rank for pile in position.foundations for rank in range(len(pile) + 1))
    return ranks, row


def _beam(
    position: SirTommy, ranks: Ints, start: Ints, width: int, budget: int
) -> tuple[list[int] | None, int, bool]:
    """The steps of a win if one is found, the positions visited, and whether none was left out."""
    rows = np.empty((min(MOST_ROWS, 2000 + 40 * width, budget + 1), FIELDS), np.int64)
    trail = np.empty(budget + 1, np.int32)  # 8 × the step before + the step; the first counts them
    trail[0], beam, complete = 1, start[None], True
    for left in range(len(position.stock), -1, -1):
        laid = len(position.stock) - left
        may_play = not position.one_per_pile or (laid - len(position.open_piles)) % 4 == 0
        may_play = may_play and (laid > 0 or not position.dealing)
        card = 1 << left if laid else 0
        if not left:
            rows = np.empty((min(MOST_ROWS, budget + 1), FIELDS), np.int64)
        seen = new_set(len(rows), 4)
        count, whole, win = advance(beam, card, may_play, ranks, rows, seen, trail)
        if win:
            steps = []
            while win:
                win, step = divmod(int(trail[win]), 8)
                steps.append(step)
            return steps[::-1], int(trail[0]), False
        complete = complete and whole and (count <= width or not left)
        beam = rows[np.argsort(rows[:count, COST], kind="stable")[:width]]
        if not count:
            break
    return None, int(trail[0]), complete


def moves_of(position: SirTommy, steps: list[int]) -> list[str]:
    moves: list[str] = []
    for step in steps:
        if step >= PLAY:
            line = [f"{step - PLAY + 1}{position.needs.index(position.piles[step - PLAY][-1].rank) + 1}"]
        else:
            line = [str(step + 1)] if position.open_piles else ["N", str(step + 1)]
        for move in line:
            position = position.after(move)
        if step >= PLAY and not position.one_per_pile and moves[-1:] == [line[0][0]]:
            moves[-1] = "F" + line[0][1]  # laid and at once played
        else:
            moves += line
    return moves


@kernel
def cost(row: Ints, ranks: Ints) -> int:
    """How tangled the piles are, or -1 if they can never be cleared.

    The cards of a rank are played first, second, third and fourth. When a card is the nth of its rank,
    n of every lower rank have gone, so a card beneath it that is no higher goes later than nth.
    That gives each card an earliest turn, and at most 5 - n cards of a rank can go nth or later.
    """
    second = third = fourth = tangle = 0  # tallies of the cards that go no earlier than this
    for pile in range(4):
        cards, high1, high2, high3, high4 = row[pile] & DEALT - 1, 0, 0, 0, 0
        tangle += 14 - ranks[lowest(cards)] if cards else 0
        while cards:
            rank = ranks[lowest(cards)]
            cards &= cards - 1
            if rank <= high4:
                return -1
            soonest = (row[DONE] >> 4 * rank & 15) + 1
            turn = max(soonest, 4 if rank <= high3 else 3 if rank <= high2 else 2 if rank <= high1 else 1)
            high1 = max(high1, rank)
            if turn >= 2:
                high2, second = max(high2, rank), second + (1 << 4 * rank)
            if turn >= 3:
                high3, third = max(high3, rank), third + (1 << 4 * rank)
            if turn == 4:
                high4, fourth = rank, fourth + (1 << 4 * rank)
            late = second >> 4 * rank & 15, third >> 4 * rank & 15, fourth >> 4 * rank & 15
            if late[0] > 3 or late[1] > 2 or late[2] > 1:
                return -1
            tangle += 3 + high1 - rank
            if turn > soonest:
                tangle += 4 * (turn - soonest) + 2 * late[0]
    return tangle


@kernel
def advance(
    beam: Ints, card: int, may_play: bool, ranks: Ints, rows: Ints, seen: Ints, trail: np.ndarray
) -> tuple[int, bool, int]:
    """Fill `rows` with all that follows from laying a card (0 for none) and then playing from the piles.

    Returns their number, whether all had room, and the last step of a win or 0.
    """
    row, key, count, at = np.empty(FIELDS, np.int64), np.empty(4, np.int64), 0, 0
    for origin in range(len(beam)):
        laying = True
        while laying or (may_play and at < count):
            parent = beam[origin] if laying else rows[at]
            for pile in range(4):
                for field in range(FIELDS):
                    row[field] = parent[field]
                if laying:
                    if card and row[pile] & DEALT:
                        continue
                    if card:
                        row[pile] |= card | DEALT
                    for each in range(4 if may_play else 0):
                        row[each] &= DEALT - 1
                else:
                    rank = ranks[lowest(row[pile])]
                    if not rank or row[DONE] >> 4 * rank & 15 == row[DONE] >> 4 * rank - 4 & 15:
                        continue
                    row[pile] &= row[pile] - 1
                    row[DONE] += 1 << 4 * rank
                row[COST] = cost(row, ranks)
                if row[COST] < 0:
                    continue
                if count == len(rows) or trail[0] == len(trail):
                    return count, False, 0
                if add_wide(seen, _sorted(row, key)) != NEW:
                    continue
                if card or not laying:
                    trail[trail[0]] = 8 * row[STEP] + pile + (0 if laying else PLAY)
                    row[STEP] = trail[0]
                    trail[0] += 1
                if row[DONE] >> 52 == 4:
                    return count, True, row[STEP]
                for field in range(FIELDS):
                    rows[count, field] = row[field]
                count += 1
            at += not laying
            laying = False
    return count, True, 0


@kernel
def _sorted(row: Ints, key: Ints) -> Ints:
    """The piles in order, since it does not matter which is which."""
    a, b, c, d = min(row[0], row[1]), max(row[0], row[1]), min(row[2], row[3]), max(row[2], row[3])
    low, high = max(a, c), min(b, d)
    key[0], key[1], key[2], key[3] = min(a, c), min(low, high), max(low, high), max(b, d)
    return key
