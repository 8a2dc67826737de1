"""Betsy Ross's expert lesson, answered by playing moves on the rules alone."""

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


@checks(LESSON, "last-chance last-chance-drill save-a-copy save-a-copy-drill")
def the_one_move_that_wins(exercise):
    view = all_seen(exercise)
    assert exercise.right_moves == [move for move in view.moves() if r.can_win(view.after(move))]
    assert len(exercise.right_moves) == 1


checks(LESSON, "whole-deal")(whole_patience)
