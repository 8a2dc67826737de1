"""Pinochle's ideas. Each counts in points, and the expert adds them up."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cardkit.cards import Card, Cards, read_card
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import listed
from cardkit.drawing.wording import Wording
from cardkit.games.pinochle.melds import Meld, all_melds, lacking, served_after_playing
from cardkit.games.pinochle.players import swing
from cardkit.games.pinochle.tips import higher_is_out, in_order, meld_title, other_hand
from cardkit.games.pinochle.tricks import POINTS, beats, playable, without
from cardkit.games.pinochle.view import PinochleView

LESSON = "pinochle-expert"
ENOUGH_DRAWS = 5


class Hope(NamedTuple):
    meld: Meld
    missing: Cards


def draws_left(view: PinochleView) -> int:
    return (view.draw_count + 1) // 2


@lru_cache(maxsize=8)
def hopes(view: PinochleView) -> list[Hope]:
    """The melds that lack one or two cards, all of which may yet be drawn. The most valuable come first."""
    to_come, found = (*view.unseen, view.turned), []
    for meld in all_melds(view.trump)[1:] if view.draw_count else ():
        missing = tuple(lacking(meld, view.hand, view.served))
        if 0 < len(missing) <= 2 and all(missing.count(card) <= to_come.count(card) for card in missing):
            found.append(Hope(meld, missing))
    return sorted(found, key=lambda hope: -hope.meld.points)


def _set_back(view: PinochleView, card: Card, away: int, worth: Callable[[Hope], int]) -> Judgement | None:
    hand, served = without(view.hand, card), served_after_playing(card, view.served)
    hurt = [
        hope
        for hope in hopes(view)
        if len(hope.missing) == away and card in hope.meld.cards and worth(hope)
        if len(lacking(hope.meld, hand, served)) > away
    ]
    if not hurt:
        return None
    meld, missing = max(hurt, key=worth)
    held = tuple(dict.fromkeys(each for each in meld.cards if each in view.hand))
    needed = f"both {missing[0].label}" if len(set(missing)) < len(missing) else listed(missing)
    text = f"{card.label} is part of {meld_title(meld)}, for which you need only {needed}."
    return against(sum(map(worth, hurt)), text, held)


def _ask_trick(view: PinochleView) -> str:
    if view.led:
        return f"Their {view.led.label} is worth {POINTS[view.led]}. Who gets it, and what do you add to it?"
    return f"The other player must hold {listed(other_hand(view) or ())}. How would they answer each of your cards?"


def _ask_melds(view: PinochleView) -> str:
    draws = draws_left(view)
    return f"You have {draws} draw{'s' * (draws > 1)} left. Which melds could they complete, and what must you keep for those?"


def _ask_later(view: PinochleView) -> str:
    return f"There are {len(view.hand) + draws_left(view) - 1} tricks after this one. Which of your cards is sure to win one?"


@idea("Count the trick", lesson=LESSON, weight=1, mark="count", ask=_ask_trick)
def counts_the_trick(view: PinochleView, move: str) -> Judgement | None:
    """Add up the points that the trick wins or loses you, working out the reply once the draw pile is gone."""
    card, other = read_card(move), other_hand(view)
    if led := view.led:
        points = swing(card, led, view.trump)
        text = f"{card.label} takes {led.label}, for {points} points."
        if not beats(card, led, view.trump):
            text = f"{card.label} loses the trick, and gives away {-points} points."
        return Judgement(points, text, (led, card))
    if not other:
        return None
    reply = max(playable(other, card), key=lambda each: swing(each, card, view.trump))
    points = -swing(reply, card, view.trump)
    text = f"Nothing that they may play beats {card.label}, so it wins at least {points} points."
    if beats(reply, card, view.trump):
        text = f"Their {reply.label} would take {card.label}, for {-points} points."
    return Judgement(points, text, (card,), (move, reply))


@idea(
    "Lead your points",
    lesson=LESSON,
    weight=1,
    mark="lead",
    ask=lambda view: (
        f"It is your lead to trick {len(view.tricks) + 1}. Which cards have nothing above them still out?"
    ),
)
def leads_points(view: PinochleView, move: str) -> Judgement | None:
    """While you still draw, lead a card that is worth points, and count them twice if no higher card is out."""
    card = read_card(move)
    if view.led or not view.draw_count or not POINTS[card]:
        return None
    if higher_is_out(card, view):
        return in_favour(
            POINTS[card],
            f"{card.label} could bring home its {POINTS[card]} points, unless a higher card takes it.",
            (card,),
        )
    text = f"{card.label} should bring home its {POINTS[card]} points, as no higher card of its suit is out."
    return in_favour(2 * POINTS[card], text, (card,))


@idea("Keep a meld that is one away", lesson=LESSON, weight=4, mark="keep", ask=_ask_melds)
def keeps_one_away(view: PinochleView, move: str) -> Judgement | None:
    """Keep a meld that lacks one card: for each copy still out, it is worth half its points early on, and less as the draws run out."""

    def worth(hope: Hope) -> int:
        return (hope.meld.points * view.unseen.count(hope.missing[0]) * draws_left(view) + 50) // 100

    return _set_back(view, read_card(move), 1, worth)


@idea("Keep a big meld that is two away", lesson=LESSON, weight=5, mark="keep", ask=_ask_melds)
def keeps_two_away(view: PinochleView, move: str) -> Judgement | None:
    """With five or more draws left, keep a meld that lacks two cards: it is worth about an eighth of its points."""
    if draws_left(view) < ENOUGH_DRAWS:
        return None
    return _set_back(view, read_card(move), 2, lambda hope: hope.meld.points // 40)


@idea("Spend aces dearly", lesson=LESSON, weight=15, mark="save", ask=_ask_later)
def keeps_aces(view: PinochleView, move: str) -> Judgement | None:
    """An ace can win a rich trick later, so play one now only if it gains 15 points more than another card."""
    card = read_card(move)
    return against(1, f"{card.label} could win a richer trick later.", (card,)) if move[0] == "A" else None


@idea("Save the top trumps", lesson=LESSON, weight=15, mark="save", ask=_ask_later)
def keeps_top_trumps(view: PinochleView, move: str) -> Judgement | None:
    """Keep the ace and 10 of trump for a trick that is worth 15 points more than a smaller card would bring."""
    card = read_card(move)
    if card.suit != view.trump or POINTS[card] < 10:
        return None
    return against(1, f"{card.label} is a top trump, which could catch an ace or a 10 later.", (card,))


@idea("Offer a cheap card to their trumps", lesson=LESSON, weight=12, mark="lead", ask=_ask_trick)
def forces_trumps(view: PinochleView, move: str) -> Judgement | None:
    """Once the draw pile is gone, lead a cheap card of a suit that they lack: it wins, or it costs them a trump."""
    card, other = read_card(move), other_hand(view) or ()
    trumps = in_order(tuple(each for each in other if each.suit == view.trump))
    if view.led or not trumps or POINTS[card] >= 10 or any(each.suit == card.suit for each in other):
        return None
    text = f"They cannot follow {card.label}, so they must lose the trick or spend a trump on very little."
    return in_favour(1, text, (card,), (move, trumps[-1]))


EXPERT = Expert(
    (
        counts_the_trick,
        leads_points,
        keeps_one_away,
        keeps_two_away,
        keeps_aces,
        keeps_top_trumps,
        forces_trumps,
    )
)


def wording(view: PinochleView, move: str) -> Wording:
    if view.hand_over:
        return Wording("Deal", "the next hand")
    card = read_card(move)
    return Wording("Play" if view.led else "Lead", card.label, (card,))


def forced(view: PinochleView, move: str) -> str:
    if view.hand_over:
        return "This one is over."
    return (
        "You must follow suit, and have no other card that does."
        if len(set(view.hand)) > 1
        else "You have no other card."
    )
