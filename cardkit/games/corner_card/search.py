"""Corner Card's solver: trial games and a beam look for a win, and a depth-first search tries everything.

The search leaves out only moves that another can stand in for, or that are proved to lose:
- The hand card always goes by way of the talon, which loses nothing.
- A card goes straight to its corner when every card that could be laid on it can go to a corner instead.
- With no redeal left, no card is turned onto a talon whose deadline has come.
"""

from functools import partial

import numpy as np

from cardkit.coach.compiled import FULL, NEW, Ints, add_wide, kernel, new_set
from cardkit.coach.strategy import Solution
from cardkit.games.corner_card.beam import find_win
from cardkit.games.corner_card.deadlines import INDEX, can_wait, order_of
from cardkit.games.corner_card.kernels import (
    CORNER,
    DONE,
    NONE,
    REDEALS,
    SIZE,
    STOCK,
    TALON,
    TOP,
    State,
    builds,
    encode,
    legal,
    move,
    score,
    spelled,
)
from cardkit.games.corner_card.playouts import Playouts, step
from cardkit.games.corner_card.room import last_pass_in_order
from cardkit.games.corner_card.rules import CornerCard

LOST, UNDECIDED = -1, -2
STACK, MOST_POSITIONS = 20_000, 1_500_000
GAME, BEAM = 10, 3
"""A trial game costs this many positions of the budget, and the beam may look at this many for each."""
_CROSS = range(TALON)
MOVES = np.array(
    [(source, CORNER) for source in range(STOCK)]
    + [(TALON, target) for target in _CROSS]
    + [(source, target) for source in _CROSS for target in _CROSS if source != target]
    + [(STOCK, TALON), (TALON, STOCK)]
)
"""In the order that they are tried."""


def solve(position: CornerCard, budget: int) -> Solution:
    games = min(budget * 2 // 3 // GAME, (52 - position.score) ** 3 + 1)
    # Most deals fall to the first few games, and most lost ones to a short search.
    turns = [(games // 20, budget // 30)] + [(games, budget // 3)] * (not last_pass_in_order(position))
    solution = Playouts(position, 0).solve(partial(moves_of, position), partial(exhaust, position), turns)
    if solution.winnable is not None or not last_pass_in_order(position):
        return solution
    if steps := find_win(position, BEAM * budget):
        return Solution(True, moves_of(position, steps))
    return exhaust(position, budget // 3)


def exhaust(position: CornerCard, budget: int) -> Solution:
    line = np.zeros(STACK, np.int64)
    order = order_of(position) if last_pass_in_order(position) else line[:0]
    length = search(encode(position), order, new_set(min(budget, MOST_POSITIONS), 3), line)
    if length < 0:
        return Solution(False if length == LOST else None)
    log = [step(1, source, target) for source, target in MOVES[line[1 : length + 1]]]
    return Solution(True, moves_of(position, log))


def moves_of(position: CornerCard, log: list[int]) -> list[str]:
    moves: list[str] = []
    before = position
    for entry in log:
        source, target = entry >> 3 & 7, entry & 7
        spaces = [at for at, pile in enumerate(position.cross) if not pile and at != target]
        for single in _carry(entry >> 6, source, target, spaces):
            if moves[-1:] == ["DT"] and single[0] == "T" and "D" + single[1] in before.moves():
                moves[-1] = "D" + single[1]
            else:
                moves.append(single)
            before, position = position, position.after(single)
    return moves


def _carry(cards: int, source: int, target: int, spaces: list[int]) -> list[str]:
    """The single moves that take a run from pile to pile, parking half of it in a space."""
    if cards == 1:
        return [spelled(source, target)]
    half, (space, *rest) = cards // 2, spaces
    return (
        _carry(half, source, space, rest)
        + _carry(cards - half, source, target, rest)
        + _carry(half, space, target, rest)
    )


@kernel
def write_key(state: State, key: Ints) -> None:
    """Three bits say what each card of the cross lies on. The stock and talon never change their order."""
    key[0] = key[1] = 0
    key[2] = (int(state[TOP + STOCK]) + 1 | int(state[REDEALS]) << 6) << 46
    for suit in range(4):
        key[2] |= int(state[DONE + suit]) << 30 + 4 * suit
    for pile in range(TALON):
        card = int(state[TOP + pile])
        while card != NONE:
            under = int(state[card])
            # A card that does not build on the one beneath it has lain there from the start.
            code = 1 if under == NONE else 4 + (under & 3) if builds(state, card, under) else 2
            key[card // 21] |= code << 3 * (card % 21)
            card = under


@kernel
def safe_source(state: State) -> int:
    """A pile whose top card can go to its corner at no cost, or NONE."""
    for source in range(STOCK):
        if legal(state, source, CORNER):
            place = state[TOP + source] >> 2
            if min(state[DONE], state[DONE + 1], state[DONE + 2], state[DONE + 3]) >= place - 1:
                return source
    return NONE


@kernel
def too_late(state: State, order: Ints) -> bool:
    """Whether turning the hand card is proved to lose. With no order, nothing is."""
    talon, card = 0, int(state[TOP + TALON])
    while card != NONE:
        talon, card = talon | 1 << card, int(state[card])
    return len(order) > 0 and not can_wait(order, talon, order[INDEX + int(state[TOP + STOCK])])


@kernel
def search(start: State, order: Ints, seen: Ints, line: Ints) -> int:
    """The length of a winning line, written from line[1] as rows of MOVES, or LOST or UNDECIDED."""
    states, notes = np.empty((STACK, SIZE), np.int8), np.zeros((STACK, 2), np.int64)
    state, key, size = start.copy(), np.zeros(3, np.int64), 1
    for at in range(SIZE):
        states[0, at] = start[at]
    while size:
        size -= 1
        for at in range(SIZE):
            state[at] = states[size, at]
        depth = notes[size, 0]
        line[depth] = notes[size, 1]
        if score(state) == 52:
            return int(depth)
        if size + len(MOVES) >= STACK or depth + 1 == STACK:
            return UNDECIDED
        safe = safe_source(state)
        for index in range(len(MOVES) - 1, -1, -1):
            source, target = MOVES[index, 0], MOVES[index, 1]
            if (safe != NONE and index != safe) or not legal(state, source, target):
                continue
            if source == STOCK and too_late(state, order):
                continue
            child = states[size]
            for at in range(SIZE):
                child[at] = state[at]
            move(child, source, target)
            write_key(child, key)
            found = add_wide(seen, key)
            if found == FULL:
                return UNDECIDED
            if found == NEW:
                notes[size, 0], notes[size, 1] = depth + 1, index
                size += 1
    return LOST
