"""Classic Pinochle's lesson, answered from the rules as the lesson words them."""

import re
from collections import Counter

from tests.lessons.independent import rules as r
from tests.lessons.independent.answering import numbers, one_move, picks, plays, predictions, rows, seen
from tests.lessons.independent.sentences import CLAIMS, true_sums
from tests.lessons.independent.tasks import beat_the_computer, checks, number_in

LESSON = "classic-pinochle"
SIMPLE = {"A": 10, "T": 10, "K": 5, "Q": 5, "J": 0, "9": 0}
PAYS = {"nine of trump": 10, "marriage": 20, "trump marriage": 40, "run": 150}
PAYS |= {"forty jacks": 40, "sixty queens": 60, "eighty kings": 80, "hundred aces": 100}
PAYS |= {"pinochle": 40, "double pinochle": 300}


def class_of(name):
    return "sequence" if name.endswith(("marriage", "run")) else "pinochle" if "pinochle" in name else "group"


def melded(text):
    """The name and cards of each meld that a text lists."""
    return [(name, r.named(cards)) for name, cards in re.findall(rf"({'|'.join(PAYS)}) \((.+?)\)", text)]


def legal_melds(hand, trump, earlier):
    """Each by name and cards. An earlier meld is taken to have used a face-up card wherever it could."""
    face_up = []

    def free(name, cards):
        barred = [each for each in face_up if each[1].get(class_of(name), 0) >= PAYS[name]]
        return [each for each in face_up if each[0] in cards and each not in barred]

    for name, cards in earlier:
        face_up += [(card, {}) for card in cards if card not in [each[0] for each in free(name, cards)]]
        for _, served in free(name, cards):
            served[class_of(name)] = PAYS[name]
    hidden = Counter(hand) - Counter(card for card, _ in face_up)
    return [
        (name, cards)
        for name, cards, _ in r.recipes(trump)[1:]
        if Counter(cards) <= hidden + Counter(card for card, _ in free(name, cards))
        and set(cards) & set(hidden)
    ]


def strictly_allowed(hand, led, trump):
    suited = [card for card in hand if card.suit == led.suit]
    if suited and led.suit == trump:
        return [card for card in suited if r.takes(card, led, trump)] or suited
    return suited or [card for card in hand if card.suit == trump] or list(hand)


def sure_points(ours, theirs, trump, first=None, our_lead=True):
    """What we take from here, with best play by both."""
    if not ours:
        return 0
    leader, follower = (ours, theirs) if our_lead else (theirs, ours)
    for_leader, for_follower = (max, min) if our_lead else (min, max)

    def trick(led, reply):
        we_win = our_lead != r.takes(reply, led, trump)
        left = [
            list((Counter(hand) - Counter([card])).elements())
            for hand, card in ((leader, led), (follower, reply))
        ]
        rest = sure_points(*left[:: 1 if our_lead else -1], trump, our_lead=we_win)
        return rest + we_win * (r.worth(led, reply) + 10 * (len(ours) == 1))

    return for_leader(
        for_follower(trick(led, reply) for reply in strictly_allowed(follower, led, trump))
        for led in ([first] if first else leader)
    )


def trump_in(task):
    return r.SUITS[re.match(r"Trump is (\w+)", task)[1]]


def cheapest(exercise, cards):
    """The right moves are the least of these."""
    view, least = seen(exercise), min(map(r.worth, cards))
    assert not any(r.takes(card, view.led, view.trump) for card in cards)
    exercise_moves(exercise, {card for card in cards if r.worth(card) == least})


def exercise_moves(exercise, right):
    assert set(exercise.right_moves) == set(right) < set(exercise.verdicts)
    one_move(exercise, lambda move: move in right)


@checks(LESSON, "throw-any-card")
def throw_any_card(exercise):
    cheapest(exercise, seen(exercise).hand)


@checks(LESSON, "trump-any-time")
def trump_any_time(exercise):
    view = seen(exercise)
    assert view.led.suit in {card.suit for card in view.hand}
    exercise_moves(exercise, {card for card in view.hand if r.takes(card, view.led, view.trump)})


@checks(LESSON, "first-meld last-chance")
def biggest_meld(exercise):
    view, start = seen(exercise), exercise.start.position
    most = max(PAYS[name] for name, _ in legal_melds(view.hand, view.trump, []))
    exercise_moves(exercise, {move for move in start.moves() if start.after(move).meld_points[0] == most})


@checks(LESSON, "win-to-meld marriage-before-run swap-the-nine")
def meld_in_time(exercise):
    total = 80 if "eighty kings" in exercise.task else number_in(exercise, r"Score (\d+)")
    start, view = exercise.start.position, seen(exercise)

    def done(end):
        return end.meld_points[0] >= total

    plays(exercise, start, done, over=lambda end: not end.turned)
    # The answer shown needs no luck: whatever is led back or replied, its last meld is still made.
    ends = [start]
    for move in exercise.solution().moves:
        ends = [end.after(each) for end in ends for each in (end.moves() if end.turn else [move])]
    assert all(map(done, ends)) and view.turned


@checks(LESSON, "play-from-the-table")
def play_from_the_table(exercise):
    view = seen(exercise)
    waiting = legal_melds(view.hand, view.trump, [("marriage", [laid.card for laid in view.spread])])
    assert len(waiting) == 2
    cheapest(exercise, set(view.hand) - set(r.flat(cards for _, cards in waiting)))


@checks(LESSON, "last-draw")
def last_draw(exercise):
    view = seen(exercise)
    assert len(view.tricks) == 11 and "9S" not in view.unseen and not legal_melds(view.hand, view.trump, [])
    cheapest(exercise, [card for card in view.hand if not r.takes(card, view.led, view.trump)])


@checks(LESSON, "queen-again legal-melds")
def find_a_meld(exercise):
    view = seen(exercise)
    legal = legal_melds(view.hand, view.trump, melded(exercise.task))
    assert f"9{view.trump}" not in view.hand
    picks(exercise, view.hand, [cards for _, cards in legal] or [()])


@checks(LESSON, "one-new-card")
def one_new_card(exercise):
    view = seen(exercise)
    earlier = [("eighty kings", r.named("K♣ K♦ K♥ K♠")), ("pinochle", r.named("Q♠ J♦"))]
    assert {laid.card for laid in view.spread} == set(r.flat(cards for _, cards in earlier))
    predictions(exercise, "Yes" if legal_melds(view.hand, view.trump, earlier) else "No")


@checks(LESSON, "must-trump must-beat strict-rules")
def strict_rules(exercise):
    hand = seen(exercise).hand
    picks(exercise, hand, [strictly_allowed(hand, r.named(exercise.task)[0], trump_in(exercise.task))])


def after_leading(task, hand, card=None):
    return sure_points(hand, r.named(task), trump_in(task), card)


@checks(LESSON, "force-a-trump last-trick endings")
def best_lead(exercise):
    hand, task = seen(exercise).hand, exercise.task
    exercise_moves(
        exercise, {card for card in hand if after_leading(task, hand, card) == after_leading(task, hand)}
    )


def in_cards(task, cards):
    return sum(SIMPLE[card[0]] for card in cards) if "simple counting" in task else r.worth(*cards)


def extras(task):
    return 10 * ("You took the last trick" in task), sum(PAYS[name] for name, _ in melded(task))


@checks(LESSON, "count-tricks count-a-hand simple-counting counting")
def count_a_hand(exercise):
    [won] = rows(exercise)
    assert len(won) % 2 == 0 and Counter(won) <= Counter(r.PINOCHLE_PACK)
    numbers(exercise, in_cards(exercise.task, won) + sum(extras(exercise.task)))
    assert not exercise.judge(*exercise.blunder()).right


@checks(LESSON, "rising-target")
def rising_target(exercise):
    target, *totals = (int(each.replace(",", "")) for each in re.findall(r"\d,\d+", exercise.task))
    while min(totals) >= target:
        target += 250
    predictions(exercise, "You win" if totals[0] >= target else f"Play on to {target:,}")


checks(LESSON, "whole-hand")(beat_the_computer)


def legal_here(s):
    view = s.start.view()
    return legal_melds(view.hand, view.trump, melded(s.task))


def is_refused(s):
    return sorted(s.picked) not in [sorted(cards) for _, cards in legal_here(s)]


def allowed_here(s):
    return set(strictly_allowed(s.start.held[0], s.start.led, s.start.trump))


def suits_held(s):
    return {card.suit for card in s.start.held[0]}


CLAIMS |= {
    "The computer takes {n} points, and {n} would have done.": lambda s, given, least: (
        given == r.worth(s.start.led, s.moves[0]) > least and s.end.tricks[-1].winner == 1
    ),
    "{card} is not a trump or a stronger club, so the computer keeps its 10.": lambda s, card: (
        card == s.moves[0] and not r.takes(card, s.start.led, s.start.trump)
    ),
    "Your melds end at {n}.": lambda s, n: n == s.along[-1].meld_points[0] and not s.along[-1].turned,
    "Without {card} you cannot meld {text}.": lambda s, card, name: (
        card == s.moves[0] and name not in [each[0] for each in r.melds(s.end.held[0], s.end.trump)]
    ),
    "You would draw, and miss {n} points.": lambda s, n: n in [PAYS[name] for name, _ in legal_here(s)],
    "You may meld {text} for {n}.": lambda s, text, n: (
        not is_refused(s)
        and [(PAYS[name], sorted(cards)) for name, cards in melded(text)] == [(n, sorted(s.picked))]
    ),
    "{card} has served in your {text}.": lambda s, card, name: (
        is_refused(s) and any(name == each and card in cards for each, cards in melded(s.task))
    ),
    "Among the {text}, a card serves again only in a meld that is worth more.": lambda s, kind: is_refused(s),
    "A meld needs at least one card that is not yet on the table, and {cards} are all there.": lambda s, cards: (
        set(cards) <= set(r.flat(each for _, each in melded(s.task)))
    ),
    "The draw pile is gone, so you must beat a led trump if you can.": lambda s: (
        s.start.led.suit == s.start.trump
        and all(r.takes(card, s.start.led, s.start.trump) for card in allowed_here(s))
    ),
    "The draw pile is gone, so you must follow suit: {suit} were led, and you hold {cards}.": lambda s, suit, cards: (
        suit == s.start.led.suit and set(cards) == allowed_here(s)
    ),
    "The draw pile is gone, so with no {suit} you must play a trump if you can.": lambda s, suit: (
        suit == s.start.led.suit and suit not in suits_held(s) and s.start.trump in suits_held(s)
    ),
    "You hold {cards}.": lambda s, cards: set(cards) == allowed_here(s),
    "With best play on both sides, that takes {n} more points.": lambda s, n: (
        n == after_leading(s.task, s.start.held[0], s.moves[0]) == r.score(s.along[-1]) - r.score(s.start)
    ),
    "Another lead makes sure of {n}.": lambda s, n: n == after_leading(s.task, s.start.held[0]),
    "The cards make {text}.": lambda s, sum_: (
        true_sums(sum_) and sum_.endswith(f"= {in_cards(s.task, s.rows[0])}")
    ),
    "In all, {text}.": lambda s, sum_: true_sums(sum_) and sum_.endswith(f"= {s.answer}"),
}
