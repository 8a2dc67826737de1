"""Pinochle's pack, and the rules of a trick."""

from typing import NamedTuple

from cardkit.cards import SUITS, Card, Cards, read_cards

WEAKEST_FIRST = "9JQKTA"
PACK = read_cards(rank + suit for suit in SUITS for rank in WEAKEST_FIRST for _ in range(2))
STRENGTH = {card: WEAKEST_FIRST.index(card[0]) for card in PACK}
WORTH_BY_STRENGTH = (0, 2, 3, 4, 10, 11)
POINTS = {card: WORTH_BY_STRENGTH[STRENGTH[card]] for card in PACK}


class Trick(NamedTuple):
    leader: int
    led: Card
    reply: Card
    winner: int

    @property
    def points(self) -> int:
        return POINTS[self.led] + POINTS[self.reply]


def beats(reply: Card, led: Card, trump: str) -> bool:
    """Whether the second card takes the trick."""
    return STRENGTH[reply] > STRENGTH[led] if reply.suit == led.suit else reply.suit == trump


def playable(hand: Cards, led: Card | None) -> list[Card]:
    """Follow suit if able, and otherwise play anything. Twins give one move."""
    following = [card for card in hand if card.suit == led.suit] if led else None
    return list(dict.fromkeys(following or hand))


def without(hand: Cards, card: str) -> Cards:
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]
