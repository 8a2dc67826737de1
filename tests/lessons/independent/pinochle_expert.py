"""Pinochle's expert lesson, answered by the prices that the lesson puts on a card."""

from collections import Counter

from tests.lessons.independent import rules as r
from tests.lessons.independent.tasks import beat_the_computer, checks

LESSON = "pinochle-expert"
KINDS = {"marriage": "marriage", "run": "run", "double pinochle": "double pinochle", "pinochle": "pinochle"}


def still_out(view):
    return [*view.unseen, *view.other_known]


def swing(reply, led, trump):
    return r.worth(reply, led) * (1 if r.takes(reply, led, trump) else -1)


def counts_the_trick(view, card):
    if view.led:
        return swing(card, view.led, view.trump)
    return (
        0
        if view.draw_count
        else -max(swing(each, card, view.trump) for each in r.allowed(still_out(view), card))
    )


def leads_points(view, card):
    beaten = any(each.suit == card.suit and r.worth(each) > r.worth(card) for each in still_out(view))
    return r.worth(card) * (1 if beaten else 2) if view.draw_count and not view.led else 0


def keeps_aces(view, card):
    return -15 * (card[0] == "A")


def keeps_top_trumps(view, card):
    return -15 * (card.suit == view.trump and card[0] in "AT")


def hurt(view, card, away):
    """The points and the missing cards of each meld that is so many away, and needs this card."""
    for name, cards, points in r.recipes(view.trump)[1:] if view.draw_count else ():
        kind = KINDS.get(name.removeprefix("trump "), "four of a rank")
        used = Counter(each for each, served in view.served if served == kind)
        fresh, needed = Counter(view.hand) - used, Counter(cards)
        missing = needed - fresh
        spare = used[card] or fresh[card] > needed[card]
        if (
            card in cards
            and not spare
            and missing.total() == away
            and missing <= Counter([*view.unseen, view.turned])
        ):
            yield points, list(missing)


def keeps_one_away(view, card):
    draws = (view.draw_count + 1) // 2
    return -4 * sum(
        int(points * view.unseen.count(lacks[0]) * draws / 100 + 0.5) for points, lacks in hurt(view, card, 1)
    )


def keeps_two_away(view, card):
    return -5 * sum(points // 40 for points, _ in hurt(view, card, 2)) * (view.draw_count >= 9)


def forces_trumps(view, card):
    suits = {each.suit for each in still_out(view)}
    cheap_lead = not (view.led or view.draw_count) and r.worth(card) < 10
    return 12 * (cheap_lead and view.trump in suits and card.suit not in suits)


def by_prices(prices):
    def check(exercise):
        view = exercise.start.view()
        totals = {card: sum(price(view, card) for price in prices) for card in view.moves()}
        assert exercise.right_moves == [card for card in totals if totals[card] == max(totals.values())]
        assert len(exercise.right_moves) < len(totals)
        if exercise.number is not None:  # a drill asks for no card that the learner was never shown
            assert len(view.tricks) < 2 or sorted(r.named(exercise.task)) == sorted(still_out(view))

    return check


TAUGHT = (
    counts_the_trick,
    leads_points,
    keeps_aces,
    keeps_top_trumps,
    keeps_one_away,
    keeps_two_away,
    forces_trumps,
)
for count, price in enumerate(TAUGHT, 1):
    name = price.__name__.replace("_", "-")
    checks(LESSON, f"{name} {name}-drill")(by_prices(TAUGHT[:count]))
checks(LESSON, "whole-hand")(beat_the_computer)
