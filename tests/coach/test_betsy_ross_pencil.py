from itertools import permutations, product

import pytest

from cardkit import new_game
from cardkit.coach.solver import solve_position
from cardkit.games.betsy_ross.pencil import follow_plan, pencil_cards
from cardkit.games.betsy_ross.rules import STEPS
from cardkit.games.betsy_ross.tips import still_needs
from tests.coach.test_betsy_ross_coach import built, ending


def every_plan(view):
    ways = []
    for rank in range(1, 14):
        cards = [card for card in pencil_cards(view) if card.rank == rank]
        steps = [step for step in STEPS if rank in still_needs(view, step)]
        ways.append([list(zip(cards, order, strict=True)) for order in permutations(steps)])
    return (dict(mark for rank in plan for mark in rank) for plan in product(*ways))


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_is_legal_and_some_plan_wins_just_when_the_game_can_be_won(seed):
    view, wins = ending(seed), False
    for marks in every_plan(view):
        moves, stuck = follow_plan(view, marks)
        if wins := stuck is None:
            break
    reached = view
    for move in moves:
        assert move in reached.moves()
        reached = reached.after(move)
    assert reached.won == wins == solve_position(view, 100_000).winnable


@pytest.mark.parametrize(
    ("marks", "moves", "tip", "words"),
    [
        (
            {"QC": 1, "KC": 1, "KD": 2, "JC": 1},
            "N N",
            "stuck",
            "Q♣ is stuck under K♣, which foundation 1 needs later",
        ),
        ({"KC": 1, "KD": 1}, "", "twice", "K♣ and K♦ are both marked 1"),
        ({"QC": 2}, "", "no place", "foundation 2 has no place left for a queen"),
        ({"QC": 7}, "", "no place", "the foundations are 1 to 4"),
        ({"KC": 2}, "N 2", "unmarked", "J♣ has no mark"),
    ],
)
def test_where_a_plan_sticks(marks, moves, tip, words):
    line, stuck = follow_plan(built((9, 11, 12, 12), "QC KC JC KD", pass_number=3), marks)
    assert (line, stuck.tip) == (moves.split(), tip)
    assert words in stuck.text


def test_a_plan_never_turns_an_unseen_card():
    game = new_game("betsy-ross", deal=3)
    for _ in range(30):
        view = game.view()
        assert pencil_cards(view) == (*view.waste, view.stock[0])
        marks = {view.stock[0]: step for step in STEPS if view.needs[step - 1] == view.stock[0].rank}  # noqa: B035
        moves, stuck = follow_plan(view, marks)
        assert moves == []
        assert stuck.tip in ("unseen", "unmarked")
        game.play("N")
