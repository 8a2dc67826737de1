"""The two classic Pinochle players that need no search."""

from cardkit.cards import Card
from cardkit.games.classic_pinochle.melds import NINE
from cardkit.games.classic_pinochle.tips import (
    higher_is_out,
    hopes,
    other_hand,
    ready_melds,
    spoiled_by,
    useful_draws,
)
from cardkit.games.classic_pinochle.tricks import playable
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.players import FAIL_WORTH, TRUMP_WORTH
from cardkit.games.pinochle.tricks import STRENGTH, beats

MELD_NOW = 20
"""What a trick is worth to a player who is waiting to meld."""


def greedy(view: ClassicView, moves: list[str]) -> str:
    """Make the best meld. Lead the strongest card. Take a trick for the most points, or else give the fewest."""
    if view.hand_over or view.declaring:
        return _best_declaration(view, moves)
    led, cards = view.led, playable(view.hand, view.led, view.trump, view.strict)
    if led is None:
        return max(cards, key=STRENGTH.__getitem__)
    return max(cards, key=lambda card: swing(card, led, view))


def by_tips(view: ClassicView, moves: list[str]) -> str:
    """Make the best meld. Win a trick for a meld or for points, and else throw a cheap card that no meld needs."""
    if view.hand_over or view.declaring:
        return _best_declaration(view, moves)
    near, other, points = hopes(view, 1), other_hand(view), view.terms.points
    waiting = not view.strict and (ready_melds(view) or f"9{view.trump}" in view.concealed)

    def trick(card: Card) -> float:
        if other and not view.led:
            return -max(swing(reply, card, view) for reply in playable(other, card, view.trump, True))
        if view.led:
            wins, gain = beats(card, view.led, view.trump), swing(card, view.led, view)
        else:
            wins = not higher_is_out(card, view)
            gain = points[card] if wins else -points[card]
        return gain + (MELD_NOW if ready_melds(view) else 5) * bool(wins and waiting)

    def later(card: Card) -> float:
        worth: float = (TRUMP_WORTH if card.suit == view.trump else FAIL_WORTH)[STRENGTH[card]]
        if view.strict:
            return worth
        worth += sum(meld.points for meld in spoiled_by(card, view))
        worth += 10 * (card == f"9{view.trump}" and card in view.concealed)
        return worth + sum(
            meld.points * min(1, view.unseen.count(missing) * useful_draws(view) / len(view.unseen)) / 2
            for meld, needed, (missing,) in near
            if card in needed
        )

    return max(
        playable(view.hand, view.led, view.trump, view.strict), key=lambda card: trick(card) - later(card)
    )


def _best_declaration(view: ClassicView, moves: list[str]) -> str:
    """The nine comes first, since the card that it takes may make a better meld."""
    melds = [move for move in moves if move in view.declarations]
    return (
        NINE if NINE in moves else max(melds, key=lambda move: view.declarations[move].meld.points, default="N")
    )


def swing(reply: Card, led: Card, view: ClassicView) -> int:
    """What a trick's cards add to the lead of its second player."""
    points = view.terms.points[led] + view.terms.points[reply]
    return points if beats(reply, led, view.trump) else -points
