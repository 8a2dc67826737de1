"""Corner Card's rules, restated for numba.

A card is 4 × its place in its corner + its suit. A state is one array: the card under each card, the top
card of each pile, the height of each corner, the redeals left, and whether any suit builds.
"""

import numpy as np
from numpy.typing import NDArray

from cardkit.coach.compiled import kernel
from cardkit.games.corner_card.room import number
from cardkit.games.corner_card.rules import CornerCard

State = NDArray[np.int8]

NONE = -1
TOP, DONE, REDEALS, ANY_SUIT, SIZE = 52, 59, 63, 64, 65
TALON, STOCK, CORNER = 5, 6, 7
PLACES = "12345TDF"
ENDLESS = 100
"""A pass is useful only if a card enters the cross or a corner, so this many are as good as no limit."""


def encode(position: CornerCard) -> State:
    """The state of a position that holds no UNSEEN."""
    state = [NONE] * TOP + [NONE] * 7 + [len(pile) for pile in position.foundations]
    for at, pile in enumerate((*position.cross, position.waste, position.stock[::-1])):
        for card in (number(position, card) for card in pile):
            state[card], state[TOP + at] = state[TOP + at], card
    left = position.redeals_left
    return np.array([*state, ENDLESS if left is None else min(left, ENDLESS), position.any_suit], np.int8)


@kernel
def builds(state: State, card: int, under: int) -> bool:
    # Of clubs, diamonds, hearts and spades, the middle two are red.
    return bool((card >> 2) + 1 == under >> 2 and (state[ANY_SUIT] != 0 or ((card + 1) ^ (under + 1)) & 2 != 0))


@kernel
def wait(state: State, card: int) -> int:
    return (card >> 2) - int(state[DONE + (card & 3)])


@kernel
def score(state: State) -> int:
    return int(state[DONE] + state[DONE + 1] + state[DONE + 2] + state[DONE + 3])


@kernel
def settle(state: State, pile: int) -> None:
    """Send base cards from the top of a pile to their corners."""
    while 0 <= state[TOP + pile] < 4:
        card = state[TOP + pile]
        state[TOP + pile], state[card] = state[card], NONE
        state[DONE + card] = 1


@kernel
def move(state: State, source: int, target: int) -> None:
    """Make a legal move. From the talon to the stock is a redeal."""
    card = state[TOP + source]
    if target == STOCK:
        while card != NONE:
            under = state[card]
            state[card], state[TOP + STOCK] = state[TOP + STOCK], card
            card = under
        state[TOP + TALON] = NONE
        if state[REDEALS] < ENDLESS:
            state[REDEALS] -= 1
        source = STOCK
    elif target == CORNER:
        state[TOP + source], state[card] = state[card], NONE
        state[DONE + (card & 3)] += 1
    else:
        state[TOP + source] = state[card]
        state[card], state[TOP + target] = state[TOP + target], card
    settle(state, source)


@kernel
def legal(state: State, source: int, target: int) -> bool:
    card = state[TOP + source]
    if card == NONE or source == target:
        return False
    if target == CORNER:
        return wait(state, card) == 0
    if target == STOCK:
        return bool(source == TALON and state[TOP + STOCK] == NONE and state[REDEALS] > 0)
    if target == TALON:
        return source == STOCK
    if state[TOP + target] == NONE:
        return bool(source >= TALON or state[card] != NONE)
    return builds(state, card, state[TOP + target])


def spelled(source: int, target: int) -> str:
    return "R" if target == STOCK else PLACES[source] + PLACES[target]
