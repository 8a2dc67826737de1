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


def less(hand, card):
    return list((Counter(hand) - Counter([card])).elements())


def sure_points(ours, theirs, trump, our_lead=True):
    """What we take from here, with best play by both."""
    if not ours:
        return 0
    if our_lead:
        return max(after_playing(card, ours, theirs, trump) for card in ours)
    return min(
        max(
            after_playing(card, ours, less(theirs, led), trump, led)
            for card in strictly_allowed(ours, led, trump)
        )
        for led in theirs
    )


def after_playing(card, ours, theirs, trump, led=None):
    def ending(their_card, their_hand, we_win):
        trick = r.worth(card, their_card) + 10 * (len(ours) == 1)
        return trick * we_win + sure_points(less(ours, card), their_hand, trump, we_win)

    if led:
        return ending(led, theirs, r.takes(card, led, trump))
    replies = strictly_allowed(theirs, card, trump)
    return min(ending(reply, less(theirs, reply), not r.takes(reply, card, trump)) for reply in replies)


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


@checks(LESSON, "wins-to-meld melds-in-order swap-the-nine")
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


@checks(LESSON, "keeps-meld-cards")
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


def outcomes(task, view):
    """What each card that may be played makes sure of."""
    trump = trump_in(task)
    cards = strictly_allowed(view.hand, view.led, trump) if view.led else view.hand
    return {card: after_playing(card, view.hand, r.named(task), trump, view.led) for card in cards}


def best_of(worth):
    return {card for card in worth if worth[card] == max(worth.values())}


@checks(LESSON, "forces-trumps saves-winners last-trick endings")
def best_card(exercise):
    exercise_moves(exercise, best_of(outcomes(exercise.task, seen(exercise))))


def counts(view):
    return {
        card: r.worth(card, view.led) * (1 if r.takes(card, view.led, view.trump) else -1) for card in view.hand
    }


@checks(LESSON, "counts-the-trick")
def count_the_trick(exercise):
    exercise_moves(exercise, best_of(counts(seen(exercise))))


@checks(LESSON, "leads-long-suit")
def long_suit(exercise):
    view = seen(exercise)
    out = [card for card in Counter(r.PINOCHLE_PACK) - Counter(view.hand) if card.suit != view.trump]
    spare = [card for card in view.hand if card[0] != "A" and card.suit != view.trump]
    exercise_moves(
        exercise, {card for card in spare if not any(r.takes(each, card, view.trump) for each in out)}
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
        n == outcomes(s.task, s.start.view())[s.moves[0]] == r.score(s.along[-1]) - r.score(s.start)
    ),
    "Another card makes sure of {n}.": lambda s, n: n == max(outcomes(s.task, s.start.view()).values()),
    "That counts {n} for you.": lambda s, n: n == counts(s.start.view())[s.moves[0]],
    "That counts {n} against you.": lambda s, n: -n == counts(s.start.view())[s.moves[0]],
    "Another card counts {n} for you.": lambda s, n: n == max(counts(s.start.view()).values()),
    "You cannot see either {card}, and the computer has one.": lambda s, card: (
        card in s.start.held[1] and card not in (*s.start.held[0], s.start.turned)
    ),
    "The cards make {text}.": lambda s, sum_: (
        true_sums(sum_) and sum_.endswith(f"= {in_cards(s.task, s.rows[0])}")
    ),
    "In all, {text}.": lambda s, sum_: true_sums(sum_) and sum_.endswith(f"= {s.answer}"),
}
