"""Pinochle's strategy tips. Each takes a view and names the cards that matter."""

from typing import NamedTuple

from cardkit.cards import SUITS, Card, Cards, labels
from cardkit.coach.strategy import Finding
from cardkit.games.pinochle.melds import Meld, all_melds, lacking, served_after_playing
from cardkit.games.pinochle.tricks import POINTS, STRENGTH, beats, playable, without
from cardkit.games.pinochle.view import PinochleView


class NearMeld(NamedTuple):
    meld: Meld
    held: Cards
    missing: Card


def in_order(cards: Cards) -> Cards:
    """By suit, strongest first."""
    return tuple(sorted(cards, key=lambda card: (SUITS.index(card.suit), -STRENGTH[card])))


def meld_title(meld: Meld) -> str:
    article = "" if meld.kind == "four of a rank" else "a "
    return f"{article}{meld.name} ({meld.points} {'more ' * (meld.kind in ('run', 'double pinochle'))}points)"


def near_melds(view: PinochleView) -> list[NearMeld]:
    """The melds that lack one card which may yet be drawn, the most valuable first."""
    if not view.draw_count:
        return []
    to_come = {*view.unseen, view.turned}
    near = []
    for meld in all_melds(view.trump):
        missing = lacking(meld, view.hand, view.served)
        if len(meld.cards) > 1 and len(missing) == 1 and missing[0] in to_come:
            near.append(NearMeld(meld, without(meld.cards, missing[0]), missing[0]))
    return sorted(near, key=lambda each: -each.meld.points)


def broken_by(card: Card, view: PinochleView, near: list[NearMeld]) -> list[NearMeld]:
    """The near melds that playing a card would put two cards away."""
    hand, served = without(view.hand, card), served_after_playing(card, view.served)
    return [each for each in near if card in each.held and len(lacking(each.meld, hand, served)) > 1]


def other_hand(view: PinochleView) -> Cards | None:
    """The other player's cards, once the draw pile is gone."""
    return None if view.draw_count else in_order(view.other_known + view.unseen)


def higher_is_out(card: Card, view: PinochleView) -> bool:
    """Whether a stronger card of the same suit could be in the other hand."""
    return any(
        each.suit == card.suit and beats(each, card, view.trump) for each in view.unseen + view.other_known
    )


def sure_to_win(card: Card, view: PinochleView) -> bool:
    """Whether the other player can be proved unable to beat this lead."""
    follows = any(known.suit == card.suit for known in view.other_known)
    possible = view.other_known + view.unseen
    replies = playable(possible, card) if follows or not view.draw_count else possible
    return not any(beats(reply, card, view.trump) for reply in replies)


def one_card_away(view: PinochleView) -> list[Finding]:
    """Melds that one more card would complete."""
    return [
        Finding("one away", held, f"With {labels(held)}, you need only {missing.label} for {meld_title(meld)}.")
        for meld, held, missing in near_melds(view)
    ]


def breaks_a_meld(view: PinochleView) -> list[Finding]:
    """Cards that can be played now, but which a near meld needs."""
    near = near_melds(view)
    return [
        Finding(
            "keep",
            (card,),
            f"Playing {card.label} breaks up {meld_title(broken[0].meld)} "
            f"that needs only {broken[0].missing.label}.",
        )
        for card in (playable(view.hand, view.led) if view.turn == view.seat else ())
        if (broken := broken_by(card, view, near))
    ]


def takes_the_trick(view: PinochleView) -> list[Finding]:
    """Who takes the trick, and what it is worth."""
    if view.turn != view.seat:
        return []
    led, cards = view.led, playable(view.hand, view.led)
    if led is None:
        return [
            Finding("wins", (card,), f"If you lead {card.label}, the other player cannot beat it.")
            for card in cards
            if sure_to_win(card, view)
        ]
    winners = [
        Finding("wins", (card,), f"{card.label} takes {led.label}, for {POINTS[card] + POINTS[led]} points.")
        for card in cards
        if beats(card, led, view.trump)
    ]
    least = POINTS[led] + min(POINTS[card] for card in cards)
    text = f"No card that you may play beats {led.label}, so the other player scores at least {least} points."
    return winners or [Finding("theirs", (led,), text)]


def other_hand_known(view: PinochleView) -> list[Finding]:
    """Once the draw pile is gone, every card that is not yours or played is in the other hand."""
    cards = other_hand(view)
    if not cards:
        return []
    return [Finding("counted", (), f"The draw pile is gone, so the other player must hold {labels(cards)}.")]


TIPS = (one_card_away, breaks_a_meld, takes_the_trick, other_hand_known)
