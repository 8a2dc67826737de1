"""Filling in a described Pinochle position. Seat 0 is always the one to play."""

from typing import Any

from cardkit.cards import SUIT_NAMES, SUITS, Card, Cards
from cardkit.games.pinochle.tricks import PACK, Trick, beats
from cardkit.games.pinochle.view import TRICKS
from cardkit.rules.description import Described, Description, require
from cardkit.rules.places import Place, choice_place

PARTS = ("hand", "other", "led", "trump", "turned", "draw", "tricks")


def described_fields(described: Described, hand_size: int) -> dict[str, Any]:
    return fields_of(Description(described, PACK, PARTS), hand_size)


def places_of(position: Any) -> list[Place]:
    """Under either rules. A description holds no score, so they leave out what has been melded."""
    led, turned = ((card,) if card else () for card in (position.led, position.turned))
    return [
        choice_place("tricks", "Tricks played", len(position.tricks), range(TRICKS)),
        choice_place("trump", "Trump", position.trump, SUIT_NAMES),
        Place("hand", "The student's hand", position.held[0], filled=True),
        Place("other", "The computer's hand", position.held[1], filled=True),
        Place("led", "The computer's lead", led, note="With none, the student leads.", most=1),
        Place("turned", "Turned-up card", turned, most=1, filled=True),
        Place("draw", "Draw pile", position.draw_pile, note="The first card is on top.", filled=True),
    ]


def fields_of(parts: Description, hand_size: int, undrawn: bool = False) -> dict[str, Any]:
    """`undrawn` is for the moment between a trick and its draw."""
    played = parts.number("tricks", 0, TRICKS - 1)
    last_draw, draws = TRICKS - hand_size, played - undrawn
    hand, other, led, turned, draw = (
        parts.cards(parts.words(name)) for name in ("hand", "other", "led", "turned", "draw")
    )
    require(len(led) < 2 and len(turned) < 2, "only one card can be led, and only one turned up.")
    trump = "".join(parts.words("trump"))[:1] or (turned[0].suit if turned else "")
    require(trump and trump in SUITS, 'it needs a trump suit, such as trump="H", or a turned card.')
    require(not turned or turned[0].suit == trump, "the turned-up card sets trump, so their suits must agree.")
    parts.spare.sort(key=lambda card: card == f"9{trump}")  # it would add a meld that nobody asked for
    if draws >= last_draw:
        require(not turned and not draw, f"every card has been drawn after {last_draw} tricks.")
    elif not turned:
        turned = (parts.take(lambda card: card.suit == trump, "no trump is left to turn up."),)

    def filled(name: str, cards: Cards, size: int) -> Cards:
        require(len(cards) <= size, f"after {played} tricks, {name} holds {size} cards, not {len(cards)}.")
        return cards + tuple(parts.take(bool, "too many cards are named.") for _ in range(size - len(cards)))

    size, leader = min(hand_size - undrawn, TRICKS - played), len(led)
    held = filled("hand", hand, size), filled("other", other, size - leader)
    draw = filled("draw", draw, max(0, 2 * (last_draw - draws) - 1))
    tricks = _tricks(parts.spare, trump, leader)
    return {
        "held": held,
        "turned": turned[0] if turned else None,
        "trump": trump,
        "draw_pile": draw,
        "leader": leader,
        "led": led[0] if led else None,
        "tricks": tricks,
        "trick_points": tuple(sum(each.points for each in tricks if each.winner == seat) for seat in (0, 1)),
    }


def _tricks(cards: list[Card], trump: str, winner: int) -> tuple[Trick, ...]:
    """The cards already played, as tricks that follow suit where they can, the last won by `winner`."""
    pairs, odd = [], []
    for suit in SUITS:
        same = [card for card in cards if card.suit == suit]
        pairs += list(zip(same[::2], same[1::2], strict=False))
        odd += same[-1:] * (len(same) % 2)
    tricks = []
    for led, reply in [*pairs, *zip(odd[::2], odd[1::2], strict=True)]:
        leader = 1 - winner if beats(reply, led, trump) else winner
        tricks.append(Trick(leader, led, reply, winner))
        winner = leader
    return tuple(reversed(tricks))
