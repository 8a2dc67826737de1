"""Betsy Ross's expert lesson, answered by playing moves on the rules alone."""

import re
from itertools import combinations

from tests.lessons.independent import rules as r
from tests.lessons.independent.tasks import all_seen, checks, number_in, whole_patience

LESSON = "betsy-ross-expert"


def played(position, wanted):
    """The end of the game, when each move that is `wanted` is made at the first chance."""
    while True:
        plays = [move for move in position.moves() if move[-1].isdigit() and wanted(position, move)]
        if not (moves := plays + [move for move in position.moves() if move in "NR"]):
            return position
        position = position.after(min(moves, key=lambda move: (move in "NR", move[0] != "W")))


def card_of(position, move):
    return position.waste[-1] if move[0] == "W" else position.stock[0]


def alone(position, step):
    return played(position, lambda _, move: move[-1] == str(step)).score - position.score


@checks(LESSON, "six-cards two-passes natural-plan natural-plan-drill second-pass")
@checks(LESSON, "mend-the-plan mend-another mend-the-plan-drill")
def a_plan_is_right_if_it_wins(exercise):
    view, plan = all_seen(exercise), dict(exercise.plan)
    swaps = [plan | {a: plan[b], b: plan[a]} for a, b in combinations(plan, 2) if a.rank == b.rank]
    for marks in (plan, *swaps):
        verdict = exercise.judge((), " ".join(f"{card}{step}" for card, step in marks.items()))
        end = played(view, lambda at, move: marks[card_of(at, move)] == int(move[-1]))  # noqa: B023
        assert verdict.right == end.won
        if not verdict.right:
            under, over = verdict.cards[:2]
            order = r.betsy_order(view, marks[over])
            assert marks[under] == marks[over] and order.index(under.rank) < order.index(over.rank)
            assert end.waste.index(under) < end.waste.index(over)


@checks(LESSON, "count-ahead count-ahead-drill")
def counting_ahead(exercise):
    taken = alone(all_seen(exercise), number_in(exercise, r"foundation (\d)"))
    assert [number for number in range(13) if exercise.judge((), str(number)).right] == [taken]


@checks(LESSON, "last-chance save-a-copy keep-the-rescue")
def the_one_move_that_wins(exercise):
    view = all_seen(exercise)
    assert exercise.right_moves == [move for move in view.moves() if r.can_win(view.after(move))]
    assert len(exercise.right_moves) == 1


@checks(LESSON, "last-chance-drill save-a-copy-drill")
def the_count_that_is_given_is_true(exercise):
    view = all_seen(exercise)
    idea = exercise.title.lower()
    move, verdict = next((move, each) for move, each in exercise.verdicts.items() if each.mistake == idea)
    step, (card, *_) = int(verdict.text.partition("foundation ")[2][0]), r.named(verdict.text)
    shorts = [int(each) for each in re.findall(r"(\d+) short", verdict.text)]
    if move in "NR":
        reached = view.after(move)
        without = played(reached, lambda at, each: each[-1] == str(step) and not passed_over(view, at, each, card))
    else:
        without = played(view.after(move), lambda _, each: each[-1] == str(step))
    short_with = 12 - len(view.foundations[step - 1]) - alone(view, step)
    assert [0, *shorts][-2:] == [short_with, 12 - len(without.foundations[step - 1])]


def passed_over(view, position, move, card):
    """Whether a move takes back a card that was left, before any other card has gone up."""
    same = (position.score, position.pass_number) == (view.score, view.pass_number)
    return same and card_of(position, move) == card


@checks(LESSON, "keep-the-rescue-drill")
def the_run_that_is_named_is_blocked(exercise):
    view = all_seen(exercise)
    text = next(each.text for each in exercise.verdicts.values() if each.mistake == "keep the rescue")
    gone, first, middle, last = r.named(text)[:4]
    ranks = [card.rank for card in view.waste + view.stock if card != gone]
    order = r.betsy_order(view, int(text.partition("foundation ")[2][0]))
    assert order.index(first.rank) < order.index(middle.rank) < order.index(last.rank)
    run = [middle.rank, last.rank, first.rank]
    coming = [rank for rank in ranks if rank in run]
    assert coming == sorted(coming, key=run.index)


checks(LESSON, "whole-deal")(whole_patience)
