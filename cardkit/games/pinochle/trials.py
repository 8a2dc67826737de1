"""Trying each card on many guesses at the hidden ones, and playing the hand out by rules of thumb."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cardkit.coach.accelerator import Accelerator
from cardkit.coach.compiled import Ints, count, kernel, lowest, new_rng
from cardkit.coach.racing import Batch, Trials, seed_of
from cardkit.coach.strategy import Outlook
from cardkit.games.pinochle.bits import (
    CARDS,
    DIX,
    HAND,
    KIND,
    KINDS,
    MELDS,
    NO_CARD,
    ONCE,
    POINTS,
    SEAT_SIZE,
    WORTH,
    beaters,
    either,
    meld_table,
    minus,
    number,
    play,
    playable,
    plus,
    seat_of,
    suit_of,
    swing,
    take,
)
from cardkit.games.pinochle.endgame import exact_leads
from cardkit.games.pinochle.guessing import guesses
from cardkit.games.pinochle.tips import other_hand
from cardkit.games.pinochle.tricks import playable as legal
from cardkit.games.pinochle.view import PinochleView

Floats = NDArray[np.float64]
TRIALS = 250

# Each row of weights is a situation: leading or replying, while drawing or in the last ten tricks.
# The first twelve columns are the cost of parting with 9 J Q K 10 A of trump, then of a fail suit. The rest
# weigh winning the trick, the suit's length, being its best card, melds, and the reply's points.
# tests/benchmarks/pinochle_weights.py found them by self-play.
WIN, LENGTH, TOP, MELD, RISK = range(12, 17)
WEIGHTS = np.array(
    [
        [-9.7, 14.8, 9.3, 14.8, 5.2, 11.5, 5.6, -0.9, 0.4, 1.5, 2.9, 24.3, 1.0, -0.5, 2.0, 19.1, 13.0],
        [7.3, 5.7, 6.6, 8.7, 14.6, 20.8, -3.5, -3.0, -2.3, -0.4, 3.0, 8.8, 4.4, 0.3, 5.4, 4.6, 0.0],
        [15.9, 12.6, 8.3, 13.6, 14.9, 26.3, 7.0, -1.9, -4.3, -3.3, -1.6, 11.6, -6.7, -0.1, -5.2, 0.0, 2.6],
        [10.7, 10.1, 6.2, 12.4, 12.5, 20.1, 3.7, -0.2, 0.9, 3.8, 5.2, 6.3, 8.3, 1.2, 13.0, 0.0, 0.0],
    ],
    np.float64,
)


class PinochleSearch(Accelerator):
    batches, doubt = 1, 0.7

    def weigh(self, view: PinochleView, ranked: list[str], every_move: bool = True) -> Outlook | None:
        outlook = super().weigh(view, ranked, every_move)
        return (
            replace(outlook, sampled=False, exact=True)
            if outlook and outlook.values and not view.draw_count
            else outlook
        )

    def trials(self, view: PinochleView, guess: object, moves: list[str]) -> Trials:
        so_far = view.hand_points[view.seat] - view.hand_points[1 - view.seat]
        if (other := other_hand(view)) is not None:
            exact = exact_leads(view.hand, other, view.led, view.trump)
            leads = {card: [so_far + lead] for card, lead in exact.items()}
        else:
            leads = dict(zip(view.moves(), (trial_leads(view, TRIALS).T + so_far).tolist(), strict=True))
        return lambda index, number: Batch(leads[moves[index]], leads[moves[index]], [])


def trial_leads(view: PinochleView, trials: int) -> Ints:
    """What the rest of the hand added to this seat's lead: a row for each guess, a column for each move."""
    trump = view.trump
    hands, piles = guesses(view, trials, new_rng(seed_of(view)))
    seats = np.array([seat_of(view.hand, view.served, trump), seat_of((), view.other_served, trump)])
    cards = np.array([number(card, trump) for card in legal(view.hand, view.led)])
    led, turned = (number(card, trump) if card else NO_CARD for card in (view.led, view.turned))
    leads = np.zeros((len(hands), len(cards)), np.int64)
    try_cards(seats, hands, piles, turned, led, cards, meld_table(trump), np.array([WEIGHTS, WEIGHTS]), leads)
    return leads


@kernel
def try_cards(
    start: Ints,
    hands: Ints,
    piles: Ints,
    turned: int,
    led: int,
    cards: Ints,
    melds: Ints,
    weights: Floats,
    leads: Ints,
) -> None:
    seats, costs = np.zeros((2, SEAT_SIZE), np.int64), np.zeros(KINDS)
    for guess in range(len(hands)):
        start[1, HAND] = hands[guess]
        for move in range(len(cards)):
            for column in range(SEAT_SIZE):
                seats[0, column], seats[1, column] = start[0, column], start[1, column]
            leads[guess, move] = play_on(seats, piles[guess], turned, led, cards[move], melds, weights, costs)


@kernel
def play_on(
    seats: Ints, pile: Ints, turned: int, led: int, card: int, melds: Ints, weights: Floats, costs: Floats
) -> int:
    """Play seat 0's card and then the rest of the hand, and return what that adds to seat 0's lead.

    The pile, which must not be empty, goes to seats 0 and 1 by turns, whoever wins the tricks. As its order
    is random that changes no odds, and it gives each card on trial the same luck in melds.
    """
    seat, lead, drawn, face_down = 0, 0, 0, 0
    for each in pile:
        face_down = plus(face_down, each)
    while True:
        play(seats, seat, card)
        if led == NO_CARD:
            led, seat = card, 1 - seat
        else:
            lead += swing(card, led) * (1 - 2 * seat)
            led, seat = NO_CARD, seat if beaters(led) >> card & 1 else 1 - seat
            for drawer in (seat, 1 - seat):
                if drawn > len(pile):
                    break
                new, points = turned, 0
                if drawn < len(pile):
                    new = pile[min(drawn // 2 * 2 + drawer, len(pile) - 1)]
                    face_down = minus(face_down, new)
                    if new == DIX:
                        points = melds[DIX, WORTH]
                        if drawn < len(pile) - 1:  # at the last draw, the turned-up card has been taken
                            new, turned = turned, new
                made = take(seats, drawer, new, melds)
                while made:
                    points += melds[lowest(made), WORTH]
                    made &= made - 1
                lead, drawn = lead + points * (1 - 2 * drawer), drawn + 1
            if not seats[seat, HAND]:
                return lead
        card = choose(seats, seat, led, face_down, len(pile) - drawn, melds, weights, costs)


@kernel
def choose(
    seats: Ints, seat: int, led: int, face_down: int, to_draw: int, melds: Ints, weights: Floats, costs: Floats
) -> int:
    """A quick choice of card. It sees which cards are still out, but not where, until the draw pile is gone."""
    hand, other = seats[seat, HAND], seats[1 - seat, HAND]
    cards = playable(hand, led)
    if not cards & cards - 1:
        return lowest(cards)
    row = (led != NO_CARD) + 2 * (to_draw <= 0)
    out = other | face_down | (other & face_down & ONCE) << KINDS
    if to_draw > 0:
        price_melds(seats, seat, out, (to_draw + 1) / (2 * to_draw + 20), melds, costs)
    best, best_value = 0, -1e9
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit = suit_of(card) | suit_of(card) << KINDS
        higher = count(out & suit & (beaters(card) | beaters(card) << KINDS))
        if led != NO_CARD:
            wins = float(beaters(led) >> card & 1)
            value = float(swing(card, led))
        elif to_draw > 0:
            elsewhere = to_draw / (to_draw + 10)
            void = elsewhere ** count(out & suit) if card >= 6 else 0.0
            wins = elsewhere**higher - void
            value = (2 * wins - 1) * (POINTS[card] + weights[seat, row, RISK])
        else:
            replies = playable(other, card)
            wins = 0.0 if replies & beaters(card) else 1.0
            gain = POINTS[card] + POINTS[lowest(replies) if replies & suit else 0]
            value = (2 * wins - 1) * gain + (0 if replies & suit else weights[seat, row, RISK])
        value += weights[seat, row, WIN] * wins + weights[seat, row, LENGTH] * count(hand & suit) * (card >= 6)
        value -= weights[seat, row, card if card < 6 else 6 + card % 6] + weights[seat, row, TOP] * (
            higher == 0
        )
        if to_draw > 0:
            value -= weights[seat, row, MELD] * costs[card] / 10
        if value > best_value:
            best, best_value = card, value
    return best


@kernel
def price_melds(seats: Ints, seat: int, out: int, chance: float, melds: Ints, costs: Floats) -> None:
    """Set each card's cost to the meld points that it can expect, given the chance of drawing any one card."""
    hand = seats[seat, HAND]
    for card in range(KINDS):
        costs[card] = 0
    for meld in range(1, MELDS):
        cards = melds[meld, CARDS]
        spare = hand & ~seats[seat, melds[meld, KIND]]
        if cards > ONCE:  # the double pinochle needs both twins
            missing, needed = count(cards & ~hand), cards & hand & ONCE
            possible, twins = count(cards & out) == missing, 0
        else:
            lacking = cards & ~either(spare)
            missing, needed = count(lacking), cards & spare & ~(hand >> KINDS)
            possible, twins = not lacking & ~out, count(lacking & out >> KINDS)
        if possible and 0 < missing <= 2:
            expected = melds[meld, WORTH] * chance**missing * (2 - chance) ** twins / missing
            while needed:
                costs[lowest(needed)] += expected
                needed &= needed - 1
