"""Each task, read as a learner reads it, and answered from the rules and what the board shows."""

import re
from collections import Counter
from itertools import combinations, permutations

from cardkit.cards import UNSEEN, read_cards
from tests.lessons.independent import rules as r
from tests.lessons.independent.answering import (
    hold,
    numbers,
    one_move,
    picks,
    plays,
    predictions,
    replies,
    rows,
    seen,
    whole_deal,
)

CHECKS = {}


def checks(lesson, names):
    def register(check):
        CHECKS.update({f"{lesson}/{name}": check for name in names.split()})
        return check

    return register


def won(position):
    return position.won


def number_in(exercise, pattern):
    return int(re.search(pattern, exercise.task)[1])


def moves_allowed(exercise):
    found = re.search(r"(?:in|within|after) (\w+) moves", exercise.task)
    return found and int({"three": 3, "four": 4, "five": 5}.get(found[1], found[1]))


def scored(position, cards):
    return set(cards) <= set(r.flat(position.foundations))


def all_seen(exercise, coming=""):
    view = seen(exercise, coming)
    assert UNSEEN not in view.stock
    return view


@checks("betsy-ross", "first-win out-of-order two-passes planning")
@checks("corner-card", "endgame endings")
@checks("pyramid", "stock-and-waste redeal save-a-partner ten-cards endings")
@checks("sir-tommy", "last-round")
def win(exercise):
    plays(exercise, all_seen(exercise), won, moves_allowed(exercise))


@checks("betsy-ross", "hold-back")
@checks("sir-tommy", "which-one")
def the_move_that_wins(exercise):
    view = all_seen(exercise)
    one_move(exercise, lambda move: r.can_win(view.after(move)))


@checks("start-here", "first-move")
def ace_to_a_foundation(exercise):
    one_move(exercise, lambda move: scored(seen(exercise).after(move), r.named(exercise.task)))


@checks("start-here", "suits")
def hearts(exercise):
    (cards,) = rows(exercise)
    picks(exercise, cards, [[card for card in cards if card[1] == "H"]])


@checks("start-here", "ranks")
def the_queen(exercise):
    numbers(exercise, [card[0] for card in rows(exercise)[0]].index("Q") + 1)


@checks("start-here", "one-higher next-rank")
def one_higher(exercise):
    (cards,), (asked,) = rows(exercise), r.named(exercise.task)
    picks(exercise, cards, [[card] for card in cards if card.rank - asked.rank == 1])


@checks("start-here", "top-cards")
def top_cards(exercise):
    view = seen(exercise)
    cards = [view.hand, *r.flat(view.piles)]
    picks(exercise, cards, [[view.hand, *(card for card in cards[1:] if not r.lying_on(view, card))]])


@checks("start-here", "build-up")
def up_to_a_four(exercise):
    plays(exercise, seen(exercise), lambda end: len(end.foundations[0]) == 4, moves_allowed(exercise))


@checks("start-here", "wait-in-the-waste")
def two_then_three(exercise):
    plays(exercise, seen(exercise, "2D"), lambda end: scored(end, ["2D", "3S"]), moves_allowed(exercise))


@checks("betsy-ross", "first-card count-on round-the-clock")
def to_a_foundation(exercise):
    view, (card,) = seen(exercise), r.named(exercise.task)
    one_move(exercise, lambda move: move.isdigit() and r.betsy_order(view, int(move))[0] == card.rank)


@checks("betsy-ross", "past-the-king counting")
def next_rank(exercise):
    numbers(exercise, r.round_13(r.named(exercise.task)[0].rank + number_in(exercise, r"counts in (\d)s")))


@checks("betsy-ross", "use-the-waste")
def five_then_six(exercise):
    plays(exercise, seen(exercise, "5S"), lambda end: scored(end, ["5S", "6D"]), moves_allowed(exercise))


@checks("betsy-ross", "turn-it-over redealing")
def first_back(exercise):
    predictions(exercise, seen(exercise).after("R").stock[0].label)


def in_this_pass(view):
    return r.reachable(view, moves=lambda position: [move for move in position.moves() if move != "R"])


@checks("betsy-ross", "blocked-run")
def how_many_of_three(exercise):
    view = all_seen(exercise)
    most = max(sum(scored(end, [card]) for card in view.stock[:3]) for end in in_this_pass(view))
    predictions(exercise, {1: "One", 2: "Two", 3: "All three"}[most])


@checks("betsy-ross", "spot-the-run spot-it-in-threes spotting")
def middle_last_first(exercise):
    view = all_seen(exercise)
    turn = r.betsy_order(view, number_in(exercise, r"Foundation (\d)")).index
    runs = [(b, c, a) for b, c, a in combinations(view.stock, 3) if turn(a.rank) < turn(b.rank) < turn(c.rank)]
    assert not any(scored(end, run) for end in in_this_pass(view) for run in runs)
    picks(exercise, view.stock, runs)


@checks("betsy-ross", "rescue")
def can_it_be_won(exercise):
    predictions(exercise, "Yes" if r.can_win(all_seen(exercise)) else "No")


@checks("betsy-ross", "which-foundation choosing")
def score_it_and_win(exercise):
    view = all_seen(exercise)
    assert view.pass_number == 3 and sum(move.isdigit() for move in view.moves()) == 2
    one_move(exercise, lambda move: scored(view.after(move), [view.hand]) and r.can_win(view.after(move)))


@checks("betsy-ross", "whole-deal")
@checks("corner-card", "whole-deal")
def whole_patience(exercise):
    whole_deal(exercise, won, lambda position: not r.can_win(position))


@checks("corner-card", "to-the-corner")
def a_seven_scores(exercise):
    view = seen(exercise)
    one_move(exercise, lambda move: any(card.rank == 7 for card in r.flat(view.after(move).foundations)))


@checks("corner-card", "base-rank")
def where_the_nine_goes(exercise):
    assert ("9D",) in seen(exercise, "9D").after("DT").foundations
    predictions(exercise, "In an empty corner")


@checks("corner-card", "round-the-corner")
def three_hearts(exercise):
    view = seen(exercise)
    plays(exercise, view, lambda end: scored(end, r.corner_order(view, "H")[:3]), moves_allowed(exercise))


@checks("corner-card", "long-wait counting")
def the_wait(exercise):
    view, (top, card, _) = seen(exercise), r.named(exercise.task)
    assert top.suit == card.suit and top in [pile[-1] for pile in view.foundations if pile]
    numbers(exercise, len(r.waits_for(view, card)))


@checks("corner-card", "build-down king-on-ace building")
def onto_the_cross(exercise):
    view, (card,) = seen(exercise), r.named(exercise.task)
    one_move(exercise, lambda move: card in r.flat(view.after(move).cross))


@checks("corner-card", "make-spaces move-a-pile spaces")
def spaces(exercise):
    view, wanted = seen(exercise), number_in(exercise, r"have (\d) space")

    def touched(end):
        return len(end.stock) != len(view.stock)

    plays(
        exercise,
        view,
        lambda end: not touched(end) and sum(not pile for pile in end.cross) >= wanted,
        moves_allowed(exercise),
        touched,
    )


@checks("corner-card", "dig-the-talon")
def both_clubs(exercise):
    plays(exercise, seen(exercise), lambda end: scored(end, r.named(exercise.task)), moves_allowed(exercise))


@checks("corner-card", "needed-last")
def needed_latest(exercise):
    view = seen(exercise)
    cards = r.flat(view.cross)
    picks(exercise, cards, [sorted(cards, key=lambda card: len(r.waits_for(view, card)))[-2:]])


@checks("corner-card", "save-the-space")
def where_the_six_goes(exercise):
    view, left = seen(exercise, r.named(exercise.task)[:3]), moves_allowed(exercise) - 1
    one_move(
        exercise,
        lambda move: r.can(view.after(move), lambda end: scored(end, ["8C", "9C"]), within=left),
        within=left,
    )


@checks("pyramid", "thirteen thirteens")
def thirteen(exercise):
    (cards,) = rows(exercise)
    picks(exercise, cards, [(a, b) for a, b in combinations(cards, 2) if a.rank + b.rank == 13])


@checks("pyramid", "first-pair")
def bottom_pair(exercise):
    view = seen(exercise)
    one_move(exercise, lambda move: view.after(move).pyramid[21:].count(None) == 2)


@checks("pyramid", "free-cards freedom")
def free_cards(exercise):
    view = seen(exercise)
    picks(exercise, r.standing(view), [r.free(view)])


@checks("pyramid", "kings")
def kings_that_go(exercise):
    view = seen(exercise)
    kings = len(r.standing(view)) - len(r.standing(view.after("3H+TS"))) - 2
    predictions(exercise, ("Just the pair", "The pair and one king", "The pair and both kings")[kings])


@checks("pyramid", "bonus bonuses")
def bonus(exercise):
    view, pair = seen(exercise), r.named(exercise.task)
    assert sum(card.rank for card in pair) == 13 and set(pair) == {*r.standing(view), view.hand}
    assert not {"Pass", "stock", "waste"} & set(exercise.hide)
    numbers(exercise, 65 - 15 * view.pass_number - (len(view.stock) - 1) - len(view.waste))


@checks("pyramid", "free-the-most freeing")
def frees_the_most(exercise):
    view = seen(exercise)
    freed = {move: r.freed(view, move) for move in view.moves() if "+" in move}
    assert "A king counts" in exercise.task or all(card.rank < 13 for card in r.flat(freed.values()))
    one_move(exercise, lambda move: move in freed and len(freed[move]) == max(map(len, freed.values())))


@checks("pyramid", "count-partners counting")
def partners_in_the_stock(exercise):
    (card,) = r.named(exercise.task)
    count = sum(each.rank + card.rank == 13 for each in exercise.start.position.stock)
    assert count == 4 - sum(each.rank + card.rank == 13 for each in r.standing(seen(exercise)))
    numbers(exercise, count)


@checks("pyramid", "dead-deal dead-deals")
def never_goes(exercise):
    view = all_seen(exercise)
    picks(exercise, r.standing(view), [[card] for card in r.never_discarded(view)])


@checks("pyramid", "whole-deal")
def whole_pyramid(exercise):
    def lost(position):
        """Some card has no partner clear of it, or else no way of playing on wins."""
        for card in (card for card in r.standing(position) if card.rank < 13):
            under = {each for each in r.standing(position) if card in r.covering(position, each)}
            if r.partners_left(position, card) <= under | r.covering(position, card):
                return True
        return not r.can_win(position)

    whole_deal(exercise, won, lost)


@checks("sir-tommy", "build-up")
def four_cards(exercise):
    plays(exercise, seen(exercise), lambda end: len(r.flat(end.foundations)) == 4, moves_allowed(exercise))


@checks("sir-tommy", "how-many")
def without_the_stock(exercise):
    view = seen(exercise)
    ends = r.reachable(view, over=lambda end: end.stock != view.stock)
    numbers(exercise, max(end.score for end in ends if end.stock == view.stock) - view.score)


@checks("sir-tommy", "low-on-high")
def then_a_seven(exercise):
    view = all_seen(exercise, "7C")
    one_move(exercise, lambda move: r.can_win(view.after(move)))


@checks("sir-tommy", "leave-room")
def the_best_pile(exercise):
    views = [all_seen(exercise, order) for order in permutations(read_cards("6C JD QH"))]
    wins = {move: sum(r.can_win(view.after(move)) for view in views) for move in views[0].moves()}
    one_move(exercise, lambda move: wins[move] == max(wins.values()))


@checks("sir-tommy", "buried-cards")
def buried_cards(exercise):
    view = seen(exercise)
    picks(exercise, r.flat(view.piles), [r.buried(view)])


@checks("sir-tommy", "laying")
def bury_nothing(exercise):
    view = seen(exercise)
    one_move(exercise, lambda move: move in "1234" and r.buried(view.after(move)) == r.buried(view))


@checks("sir-tommy", "four-queens")
def how_far(exercise):
    highest = max(len(pile) for end in r.reachable(all_seen(exercise)) for pile in end.foundations)
    predictions(exercise, {11: "To the jacks", 12: "To the queens", 13: "All the way: a win"}[highest])


@checks("sir-tommy", "find-the-rank buried-ranks")
def the_buried_rank(exercise):
    view = seen(exercise)
    cards = r.flat(view.piles)
    picks(exercise, cards, [[card for card in cards if card.rank == rank] for rank in r.buried_ranks(view)])


@checks("sir-tommy", "safe-pile safe-piles")
def a_safe_pile(exercise):
    view = seen(exercise)
    assert all(r.buried(view.after(move)) > r.buried(view) for move in view.moves())
    one_move(exercise, lambda move: not r.buried_ranks(view.after(move)))


@checks("sir-tommy", "one-round rounds")
def a_clean_round(exercise):
    view = seen(exercise)

    def buries(end):
        return r.buried(end) != r.buried(view)

    plays(exercise, view, lambda end: not end.open_piles and not buries(end), 4, buries)


@checks("sir-tommy", "classic-deal house-deal")
def whole_sir_tommy(exercise):
    whole_deal(exercise, won, lambda position: r.buried_ranks(position) or not position.moves())


@checks("pinochle-tricks", "strongest")
def strongest(exercise):
    (cards,) = rows(exercise)
    picks(exercise, cards, [[card] for card in cards if not any(r.takes(each, card, "") for each in cards)])


@checks("pinochle-tricks", "first-trick trump-it")
def take_the_trick(exercise):
    view = seen(exercise)
    one_move(exercise, lambda card: r.takes(card, view.led, view.trump))


@checks("pinochle-tricks", "follow-suit following")
def allowed_cards(exercise):
    view = seen(exercise)
    picks(exercise, view.hand, [r.allowed(view.hand, view.led)])


@checks("pinochle-tricks", "wrong-suit winners")
def the_winner(exercise):
    led, reply = r.named(exercise.task)
    picks(exercise, [led, reply], [[reply if r.takes(reply, led, trump_of(exercise)) else led]])


@checks("pinochle-tricks", "twins")
def twins(exercise):
    led, reply = r.named(exercise.task)
    predictions(exercise, "You" if r.takes(reply, led, seen(exercise).trump) else "The computer")


@checks("pinochle-tricks", "one-trick three-tricks scoring")
def trick_points(exercise):
    numbers(exercise, r.worth(*rows(exercise)[0]))


@checks("pinochle-tricks", "whole-deck")
def all_the_points(exercise):
    numbers(exercise, r.worth(*r.PINOCHLE_PACK))


@checks("pinochle-tricks", "lose-cheaply losing")
def lose_cheaply(exercise):
    view = seen(exercise)
    cards = r.allowed(view.hand, view.led)
    assert "in this trick" in exercise.task and not any(r.takes(card, view.led, view.trump) for card in cards)
    one_move(exercise, lambda card: r.worth(card) == min(map(r.worth, cards)))


@checks("pinochle-tricks", "count-the-suit counting")
def the_rest_of_the_suit(exercise):
    suit = r.SUITS[re.search(r"How many (\w+)", exercise.task)[1]]
    rest = Counter(r.PINOCHLE_PACK) - Counter(r.flat(rows(exercise)))
    numbers(exercise, sum(card.suit == suit for card in rest.elements()))


@checks("pinochle-tricks", "cheapest-winner bank-the-ten draw-trumps endings")
def an_ending(exercise):
    """The learner cannot know how the computer will reply, so the target must stand against any reply."""
    start = exercise.start.position
    assert seen(exercise).hand and sorted(r.named(exercise.task.split(".")[0])) == sorted(start.held[1])
    told = [r.named(trick) for trick in re.findall(f"{r.CARD} with {r.CARD}", exercise.task)]
    assert all(replies(start.after(lead)) == [reply] for lead, reply in told)
    sure = max([r.sure_of(start), *(r.sure_of(start.after(lead).after(reply)) for lead, reply in told)])
    if sure > r.score(start):
        assert f"Take {sure - r.score(start)} more points, to reach {sure}." in exercise.task
        return plays(exercise, start, lambda end: r.score(end) >= sure)
    position, line = start, ()
    while position.moves():
        line += (replies(position)[0],)
        position = position.after(line[-1])
    assert "Take what points you can" in exercise.task
    hold(exercise, True, line)


@checks("pinochle-tricks", "whole-hand")
def over_half(exercise):
    whole_deal(exercise, lambda end: end.trick_points[0] > 120, lambda end: 240 - end.trick_points[1] <= 120)


def trump_of(exercise):
    return r.SUITS[re.search(r"Trump is (\w+)", exercise.task)[1]]


@checks("pinochle-melds", "marriage pinochle four-of-a-rank run")
def one_meld(exercise):
    (hand,), asked = rows(exercise), re.search(r"make (?:a )?(.+),", exercise.task)[1]
    ending = "s" if asked == "four of a rank" else asked  # "forty jacks", or "trump marriage"
    found = r.melds(hand, trump_of(exercise))
    picks(exercise, hand, [read_cards(cards) for name, cards, _ in found if name.endswith(ending)])


@checks("pinochle-melds", "nine-swap")
def the_swap(exercise):
    view = seen(exercise)
    assert view.trump == "D" and r.takes(r.named(exercise.task)[0], view.led, view.trump)
    hand = [card for card in view.hand if card != "TS"]
    assert r.meld_points([*hand, view.turned], "D") == r.meld_points(hand, "D")
    predictions(exercise, f"{view.turned.label} and 10 meld points")


@checks("pinochle-melds", "run-and-marriage shared-queen double-pinochle score-a-hand scoring")
def meld_points(exercise):
    numbers(exercise, r.meld_points(rows(exercise)[0], trump_of(exercise)))


@checks("pinochle-melds", "spotting")
def cards_in_melds(exercise):
    (hand,) = rows(exercise)
    used = r.flat(cards for _, cards, _ in r.melds(hand, trump_of(exercise)))
    picks(exercise, hand, [[card for card in hand if card in used]])


@checks("pinochle-melds", "one-away drawing")
def the_best_draw(exercise):
    hand, offered = rows(exercise)
    points = {card: r.meld_points([*hand, card], trump_of(exercise)) for card in offered}
    picks(exercise, offered, [[card] for card in offered if points[card] == max(points.values())])


@checks("pinochle-melds", "what-to-keep already-paid keeping")
def what_to_keep(exercise):
    """The learner has the hand, and the task's word on which cards cannot come."""
    view, real, gone = seen(exercise), exercise.start.position, r.named(exercise.task)[1:]
    assert not set(gone) & {*real.draw_pile, real.turned} and "one card away" in exercise.task
    assert not any(r.takes(card, view.led, view.trump) for card in r.allowed(view.hand, view.led))
    waiting = [
        cards
        for _, cards, _ in r.recipes(view.trump)
        if len(short := r.short_of(cards, view.hand)) == 1 and short[0] not in gone
    ]
    one_move(exercise, lambda card: all(len(r.short_of(cards, view.hand, card)) == 1 for cards in waiting))


@checks("pinochle-melds", "whole-hand")
def beat_the_computer(exercise):
    whole_deal(
        exercise, lambda end: not end.moves() and end.score[0] > end.score[1], lambda end: not end.moves()
    )
