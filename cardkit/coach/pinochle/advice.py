"""The Pinochle coach's choice of card, and the reason for it."""

from math import sqrt
from typing import NamedTuple

from cardkit.cards import Card, labels, read_card
from cardkit.coach.explain import runner_up
from cardkit.coach.pinochle.tips import (
    broken_by,
    higher_is_out,
    meld_title,
    near_melds,
    other_hand,
    sure_to_win,
)
from cardkit.coach.strategy import Hint
from cardkit.games.pinochle_view import PinochleView
from cardkit.games.tricks import POINTS, beats, playable

TRIALS = 250


class Leads(NamedTuple):
    values: dict[str, float]
    """For each card, this seat's lead over the whole hand."""
    noise: float

    @property
    def best(self) -> Card:
        """Of equally good cards, the cheapest."""
        return max(map(read_card, self.values), key=lambda card: (self.values[card], -POINTS[card]))


def leads_of(view: PinochleView) -> Leads:
    from cardkit.coach.pinochle.endgame import exact_leads
    from cardkit.coach.pinochle.trials import trial_leads

    so_far = view.hand_points[view.seat] - view.hand_points[1 - view.seat]
    other = other_hand(view)
    if other is not None:
        leads = exact_leads(view.hand, other, view.led, view.trump)
        return Leads({card: so_far + lead for card, lead in leads.items()}, 0)
    trials = trial_leads(view, TRIALS)
    means = trials.mean(axis=0)
    # Every card meets the same guesses, so the noise that matters is in the differences.
    spread = (trials - trials[:, [means.argmax()]]).std(axis=0).max()
    values = {card: so_far + mean for card, mean in zip(view.moves(), means.tolist(), strict=True)}
    return Leads(values, 2 * float(spread) / sqrt(len(trials)))


def coach(view: PinochleView, moves: list[str]) -> str:
    return moves[0] if len(moves) == 1 else leads_of(view).best


def advise(view: PinochleView) -> Hint:
    if view.hand_over:
        return Hint("N", "This hand is over, so deal the next one.", "Are there any cards left to play?")
    cards = playable(view.hand, view.led)
    if len(cards) == 1:
        reason = f"{cards[0].label} is the only card that you may play."
        return Hint(cards[0], reason, "Which cards do the rules let you play?", (cards[0],))
    leads = leads_of(view)
    card, exact = leads.best, not view.draw_count
    other = read_card(runner_up(leads.values, card))
    near = near_melds(view)
    # A meld is only a reason if this card keeps it, and another card would not.
    at_risk = [each for rival in cards for each in broken_by(rival, view, near)]
    kept = next((each for each in near if each in at_risk and each not in broken_by(card, view, near)), None)
    reason = what_it_does(card, view)
    if kept:
        reason += f", and keep {labels(kept.held)} for {meld_title(kept.meld)}"
    reason += f". {_comparison(leads, other, exact)}"
    if exact:
        nudge = "The draw pile is gone. Can you work out the other hand, and what it must play?"
    elif view.led:
        nudge = "What is this trick worth, and what would each of your cards be worth later?"
    else:
        nudge = "Which of your cards could be beaten, and which might a meld still need?"
    shown = (*filter(None, [view.led]), card, *(kept.held if kept else ()))
    return Hint(card, reason, nudge, tuple(dict.fromkeys(shown)), leads.values, exact, leads.noise, True)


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


def _comparison(leads: Leads, other: Card, exact: bool) -> str:
    gap = leads.values[leads.best] - leads.values[other]
    if exact:
        verdict = f"your lead ends {gap:.0f} points higher than with" if gap else "it is just as good as"
        return f"With the other hand worked out and best play on both sides, {verdict} {other.label}."
    verdict = "Only the odds favour it" if gap > leads.noise else "It is a close call"
    return (
        f"{verdict}: in my trial hands it did {gap:.1f} points better on average than {other.label}, "
        "taking every unseen card as equally likely wherever it fits the play so far."
    )
