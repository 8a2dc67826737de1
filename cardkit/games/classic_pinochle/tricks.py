"""What a classic trick is worth, and which cards may be played to one."""

from typing import NamedTuple

from cardkit.cards import SUIT_NAMES, Card, Cards, labels
from cardkit.games.pinochle.tricks import PACK, POINTS, STRENGTH, beats

HAND_SIZE = 12
LAST_DRAW = 12
"""The last trick after which anyone declares or draws."""
LAST_TRICK_POINTS = 10
COUNTINGS = {"full": POINTS, "simple": {card: (0, 0, 5, 5, 10, 10)[STRENGTH[card]] for card in PACK}}


class Trick(NamedTuple):
    leader: int
    led: Card
    reply: Card
    winner: int
    points: int
    led_from_table: bool = False
    reply_from_table: bool = False


def playable(hand: Cards, led: Card | None, trump: str, strict: bool) -> list[Card]:
    """Any card, until the draw pile is gone and the rules are `strict`. Twins give one move."""
    cards = list(dict.fromkeys(hand))
    if not (strict and led):
        return cards
    following = [card for card in cards if card.suit == led.suit]
    beating = [card for card in following if led.suit == trump and beats(card, led, trump)]
    return beating or following or [card for card in cards if card.suit == trump] or cards


def duty(hand: Cards, led: Card, trump: str) -> str:
    """What the strict rules ask of this hand, or "" if it may play any card."""
    allowed = playable(hand, led, trump, True)
    first, held = allowed[0], labels(allowed)
    if first.suit == led.suit == trump and beats(first, led, trump):
        return f"The draw pile is gone, so you must beat a led trump if you can. You hold {held}."
    if first.suit == led.suit:
        return f"The draw pile is gone, so you must follow suit: {SUIT_NAMES[led.suit]} were led, and you hold {held}."
    if first.suit == trump:
        return (
            f"The draw pile is gone, so with no {SUIT_NAMES[led.suit]} you must play a trump if you can. "
            f"You hold {held}."
        )
    return ""
