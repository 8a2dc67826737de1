"""A quick estimate of the last twelve tricks, at which the trial hands stop."""

from cardkit.coach.portable import Numbers, array, count, kernel
from cardkit.games.pinochle.bits import KINDS

KING, TEN, ACE = 3, 4, 5
ENDING = array([3.1, 11.5, 17.3, -12.4, -7.4, -11.2, 1.6, -5.7, 12.2, 9.6, 11.3, 9.6, 5.5, 6.0])
"""Fitted to the exact search by tests/benchmarks/classic_pinochle_weights.py."""


@kernel
def copies(hand: int, card: int) -> int:
    return (hand >> card & 1) + (hand >> card + KINDS & 1)


@kernel
def length(hand: int, suit: int) -> int:
    return count(hand >> suit & (63 | 63 << KINDS))


@kernel
def strength(own: int, other: int, weights: Numbers) -> float:
    spare_trumps, surplus = length(own, 0) - length(other, 0), 0
    total: float = (
        weights[0] * copies(own, KING) + weights[1] * copies(own, TEN) + weights[2] * copies(own, ACE)
    )
    total += weights[3] * (spare_trumps > 0) + weights[4] * max(0, spare_trumps - 3)
    for suit in (6, 12, 18):
        ours, theirs = length(own, suit), length(other, suit)
        tens, aces, their_aces = copies(own, suit + TEN), copies(own, suit + ACE), copies(other, suit + ACE)
        followed = min(aces + tens * (their_aces == 0), theirs)
        guarded = min(tens, max(0, min(ours, theirs) - aces - their_aces))
        total += weights[6] * copies(own, suit + KING) + weights[7] * (tens + aces)
        total += weights[8] * min(aces, theirs) + weights[9] * followed + weights[10] * guarded
        total += weights[11] * max(0, tens + aces - theirs) * (spare_trumps >= 0)
        surplus += max(0, ours - theirs)
    total += weights[5] * min(surplus, length(other, 0)) + weights[12] * surplus * (spare_trumps > 0)
    return total


@kernel
def estimate(leader: int, other: int, weights: Numbers) -> float:
    """What the last twelve tricks add to the lead of the player who starts them."""
    split_aces = count(leader & other & (1 << 6 + ACE | 1 << 12 + ACE | 1 << 18 + ACE))
    total: float = (
        strength(leader, other, weights) - strength(other, leader, weights) + weights[13] * split_aces
    )
    return total
