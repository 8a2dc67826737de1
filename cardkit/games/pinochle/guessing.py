"""Guessing the hidden cards, in ways that fit all that the other player has done.

A guess is the order in which the face-down cards came: the other player's ten, each of their draws, then the
draw pile. Replaying their side of the hand counts a guess's faults: a card played or melded but not held,
a suit held but not followed, a meld held but not announced. Swapping two cards at a time, and seldom
accepting a new fault (the Metropolis method), visits every faultless guess equally often.
"""

import numpy as np

from cardkit.coach.compiled import Ints, below, count, kernel, lowest, shuffle
from cardkit.games.pinochle.bits import (
    DIX,
    HAND,
    KINDS,
    NO_CARD,
    SEAT_SIZE,
    bits,
    meld_table,
    number,
    play,
    suit_of,
    take,
)
from cardkit.games.pinochle.melds import all_melds, dix
from cardkit.games.pinochle.rules import HAND_SIZE
from cardkit.games.pinochle.view import PinochleView

# A history has a row for the deal and for each trick since. These are its columns.
MELDED, SHOWN, TOOK, PLAYED, LED = range(5)
SWAPS = 40
"""How many swaps are tried between one guess and the next."""
FAULT_ODDS = 200
"""The odds against accepting a swap, for each fault that it adds."""


def guesses(view: PinochleView, wanted: int, rng: Ints) -> tuple[Ints, Ints]:
    """So many guesses at the other hand, as sets, and at the draw pile, top card first."""
    trump, other = view.trump, 1 - view.seat
    history = _history(view)
    played = [trick.led if trick.leader == other else trick.reply for trick in view.tricks]
    came = [*view.unseen, *view.other_known, *played, *filter(None, [view.led])]
    for melded in view.melds:
        if melded.seat == other and melded.took:
            came[came.index(melded.took)] = dix(trump).cards[0]
    order = np.array([number(card, trump) for card in came])
    hands, piles = np.zeros(wanted, np.int64), np.zeros((wanted, view.draw_count), np.int64)
    if len(order) == HAND_SIZE + len(view.tricks) + view.draw_count:
        found = wander(order, history, meld_table(trump), rng, hands, piles)
        if found:
            return hands[:found], piles[:found]
    # A position that was set up rather than played has no history to fit.
    unseen, order = view.unseen, np.arange(len(view.unseen))
    for guess in range(wanted):
        shuffle(rng, order, 0, len(order))
        cards = [unseen[index] for index in order]
        hands[guess] = bits([*view.other_known, *cards[view.draw_count :]], trump)
        piles[guess] = [number(card, trump) for card in cards[: view.draw_count]]
    return hands, piles


def _history(view: PinochleView) -> Ints:
    """What the other player announced before each trick, and played to it."""
    trump, other = view.trump, 1 - view.seat
    history = np.full((len(view.tricks) + 1, 5), NO_CARD)
    history[:, [MELDED, SHOWN]] = 0
    nine_turned_up = view.turned in dix(trump).cards and not any(melded.took for melded in view.melds)
    for seat, meld, trick, took in view.melds[nine_turned_up:]:  # that nine paid a dealer who did not hold it
        if seat == other:
            history[trick, MELDED] += 4 ** all_melds(trump).index(meld)
            history[trick, SHOWN] |= 0 if took else bits(meld.cards, trump)
            if took:
                history[trick, TOOK] = number(took, trump)
    for row, (leader, led, reply, _) in zip(history, view.tricks, strict=False):
        row[PLAYED] = number(led if leader == other else reply, trump)
        row[LED] = NO_CARD if leader == other or led.suit == reply.suit else number(led, trump)
    if view.led:
        history[-1, PLAYED] = number(view.led, trump)
    return history


@kernel
def faults(order: Ints, history: Ints, melds: Ints, seats: Ints, most: int) -> int:
    """Replay a guess into seats[0], and count its faults, stopping once there are more than `most`."""
    for column in range(SEAT_SIZE):
        seats[0, column] = 0
    total = 0
    for trick in range(len(history)):
        melded, took = 0, history[trick, TOOK]
        for place in range(HAND_SIZE + trick - 1 if trick else 0, HAND_SIZE + trick):
            card = order[place]
            if card == DIX:
                melded += 1
                if took != NO_CARD:
                    card, took = took, NO_CARD
            made = take(seats, 0, card, melds)
            while made:
                melded += 1 << 2 * lowest(made)
                made &= made - 1
        hand, played, led = seats[0, HAND], history[trick, PLAYED], history[trick, LED]
        total += (melded != history[trick, MELDED]) + count(history[trick, SHOWN] & ~hand)
        if led != NO_CARD:
            total += count(hand & (suit_of(led) | suit_of(led) << KINDS))
        if played != NO_CARD:
            total += 1 - (hand >> played & 1)
            play(seats, 0, played)
        if total > most:
            break
    return total


@kernel
def wander(order: Ints, history: Ints, melds: Ints, rng: Ints, hands: Ints, piles: Ints) -> int:
    """Fill `hands` and `piles` with faultless guesses, and return how many were found."""
    seats, size = np.zeros((1, SEAT_SIZE), np.int64), len(order)
    received = size - piles.shape[1]
    shuffle(rng, order, 0, size)
    now, hand, found = faults(order, history, melds, seats, size * size), seats[0, HAND], 0
    for step in range(1, SWAPS * (20 * len(hands) + 2000)):
        one, other, most = below(rng, received), below(rng, size), now
        while below(rng, FAULT_ODDS) == 0:
            most += 1
        order[one], order[other] = order[other], order[one]
        after = faults(order, history, melds, seats, most)
        if after <= most:
            now, hand = after, seats[0, HAND]
        else:
            order[one], order[other] = order[other], order[one]
        if step % SWAPS == 0 and step > 20 * SWAPS and now == 0:
            shuffle(rng, order, received, size)
            hands[found] = hand
            for place in range(received, size):
                piles[found, place - received] = order[place]
            found += 1
            if found == len(hands):
                break
    return found
