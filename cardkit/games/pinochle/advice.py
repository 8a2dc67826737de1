"""The reason for the coach's card in Pinochle."""

from cardkit.cards import Card, labels, read_card
from cardkit.coach.explain import lead_grounds
from cardkit.coach.strategy import Hint, Outlook
from cardkit.games.pinochle.tips import (
    broken_by,
    higher_is_out,
    meld_title,
    near_melds,
    sure_to_win,
)
from cardkit.games.pinochle.tricks import POINTS, beats, playable
from cardkit.games.pinochle.view import PinochleView


def explain(view: PinochleView, outlook: Outlook) -> Hint:
    if view.hand_over:
        return Hint("N", "This hand is over, so deal the next one.", "Are there any cards left to play?")
    cards = playable(view.hand, view.led)
    if len(cards) == 1:
        reason = f"{cards[0].label} is the only card that you may play."
        return Hint(cards[0], reason, "Which cards do the rules let you play?", (cards[0],))
    card, near = read_card(outlook.move), near_melds(view)
    # A meld is only a reason if this card keeps it, and another card would not.
    at_risk = [each for rival in cards for each in broken_by(rival, view, near)]
    kept = next((each for each in near if each in at_risk and each not in broken_by(card, view, near)), None)
    reason = what_it_does(card, view)
    if kept:
        reason += f", and keep {labels(kept.held)} for {meld_title(kept.meld)}"
    reason += f". {lead_grounds(outlook, lambda path: read_card(path[0]).label)}"
    if not view.draw_count:
        nudge = "The draw pile is gone. Can you work out the other hand, and what it must play?"
    elif view.led:
        nudge = "What is this trick worth, and what would each of your cards be worth later?"
    else:
        nudge = "Which of your cards could be beaten, and which might a meld still need?"
    shown = (*filter(None, [view.led]), card, *(kept.held if kept else ()))
    return outlook.hint(reason, nudge, tuple(dict.fromkeys(shown)), in_points=True)


def what_it_does(card: Card, view: PinochleView) -> str:
    led = view.led
    if led:
        points = POINTS[led] + POINTS[card]
        if beats(card, led, view.trump):
            verb = "Take" if card.suit == led.suit else "Trump"
            return f"{verb} {led.label} with {card.label} for {points} points"
        return f"Play {card.label}, giving up a trick worth {points} points"
    if sure_to_win(card, view):
        return f"Lead {card.label}, which the other player cannot beat"
    if not higher_is_out(card, view):
        return f"Lead {card.label}, which only a trump can beat"
    if POINTS[card] < 10:
        return f"Lead {card.label}, which puts {POINTS[card] or 'none'} of your points at risk"
    return f"Lead {card.label}"
