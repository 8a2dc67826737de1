"""A quick estimate of the last twelve tricks, at which the trial hands stop."""

from cardkit.coach.portable import Numbers, array, count, kernel
from cardkit.games.pinochle.bits import KINDS

KINGS, TENS, ACES, SUIT = (cards | cards << KINDS for cards in (8, 16, 32, 63))
"""Both twins, in the first suit."""
ENDING = array([2.6, 10.4, 16.5, -12.6, -7.9, -11.5, 1.5, -5.4, 12.0, 9.7, 11.1, 8.9, 5.9, 5.2])
"""Fitted to the exact search by tests/benchmarks/classic_pinochle_weights.py."""


@kernel
def strength(own: int, other: int, weights: Numbers) -> float:
    """Trumps count, as do high cards that must be followed, and suits that are longer than the other's."""
    their_trumps, surplus = count(other & SUIT), 0
    spare_trumps = count(own & SUIT) - their_trumps
    total: float = (
        weights[0] * count(own & KINGS) + weights[1] * count(own & TENS) + weights[2] * count(own & ACES)
    )
    total += weights[3] * (spare_trumps > 0) + weights[4] * max(0, spare_trumps - 3)
    for suit in (6, 12, 18):
        ours, theirs = count(own >> suit & SUIT), count(other >> suit & SUIT)
        tens, aces, their_aces = (
            count(own >> suit & TENS),
            count(own >> suit & ACES),
            count(other >> suit & ACES),
        )
        followed = min(aces + tens * (their_aces == 0), theirs)
        guarded = min(tens, max(0, min(ours, theirs) - aces - their_aces))
        total += weights[6] * count(own >> suit & KINGS) + weights[7] * (tens + aces)
        total += weights[8] * min(aces, theirs) + weights[9] * followed + weights[10] * guarded
        total += weights[11] * max(0, tens + aces - theirs) * (spare_trumps >= 0)
        surplus += max(0, ours - theirs)
    return float(total + weights[5] * min(surplus, their_trumps) + weights[12] * surplus * (spare_trumps > 0))


@kernel
def estimate(leader: int, other: int, weights: Numbers) -> float:
    """What the last twelve tricks add to the lead of the player who starts them."""
    split_aces = count(leader & other & (ACES << 6 | ACES << 12 | ACES << 18))
    total: float = (
        strength(leader, other, weights) - strength(other, leader, weights) + weights[13] * split_aces
    )
    return total
