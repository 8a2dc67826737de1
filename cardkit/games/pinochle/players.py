"""The two Pinochle players that need no search."""

from cardkit.cards import Card
from cardkit.games.pinochle.tips import broken_by, higher_is_out, near_melds, other_hand
from cardkit.games.pinochle.tricks import POINTS, STRENGTH, beats, playable
from cardkit.games.pinochle.view import PinochleView

FAIL_WORTH = (0, -1, -1, -1, 2, 10)
TRUMP_WORTH = (8, 10, 11, 12, 18, 22)
"""Roughly what a card kept for a later trick adds to its holder's lead: 9, J, Q, K, 10, A."""


def greedy(view: PinochleView, moves: list[str]) -> str:
    """Lead the strongest card. Take a trick for the most points, or else give the fewest."""
    if view.hand_over:
        return moves[0]
    led, cards = view.led, playable(view.hand, view.led)
    if led is None:
        return max(cards, key=STRENGTH.__getitem__)
    return max(cards, key=lambda card: swing(card, led, view.trump))


def by_tips(view: PinochleView, moves: list[str]) -> str:
    """Weigh the trick against what the card is worth later, in tricks and in melds one card away."""
    if view.hand_over:
        return moves[0]
    near, unseen, other = near_melds(view), view.unseen, other_hand(view)
    draws = (view.draw_count + 1) // 2

    def trick(card: Card) -> float:
        if view.led:
            return swing(card, view.led, view.trump)
        if other:
            return -max(swing(reply, card, view.trump) for reply in playable(other, card))
        return -POINTS[card] - 4 if higher_is_out(card, view) else POINTS[card] + 2

    def later(card: Card) -> float:
        worth = (TRUMP_WORTH if card.suit == view.trump else FAIL_WORTH)[STRENGTH[card]]
        return worth + sum(
            meld.points * min(1, unseen.count(missing) * draws / len(unseen)) / 2
            for meld, _, missing in broken_by(card, view, near)
        )

    return max(playable(view.hand, view.led), key=lambda card: trick(card) - later(card))


def swing(reply: Card, led: Card, trump: str) -> int:
    """What a trick adds to the lead of its second player."""
    points = POINTS[led] + POINTS[reply]
    return points if beats(reply, led, trump) else -points
