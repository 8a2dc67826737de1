"""What the Betsy Ross and Sir Tommy lessons say in their prose, checked against the engine."""

import json
import re

import pytest

from cardkit import new_game, simulate
from cardkit.cards import rank_label
from cardkit.coach.players import play_out
from cardkit.games.betsy_ross.rules import ORDERS
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.goals import search, win
from cardkit.notebook_files import notebooks_folder


def prose(name):
    cells = json.loads((notebooks_folder() / name).read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells).replace("*", "")


def test_the_table_of_foundations():
    for step, order in enumerate(ORDERS, 1):
        assert f"| {step} | {' '.join(map(rank_label, order))} |" in prose("02-betsy-ross.ipynb")


def test_the_table_of_six_orders():
    found = re.findall(r"\| ([\d ]+) \| (yes|no) \|", prose("02-betsy-ross.ipynb"))
    assert len({order for order, _ in found}) == 6
    for order, claim in found:
        game = new_game("betsy-ross", position={"foundations": "7 K K K", "stock": f"{order} J Q K", "pass": 3})
        assert search(game.position, win()).reaches == (claim == "yes")


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("start-here/first-move", "F1 F2 F3 F4"),
        ("betsy-ross/count-on", "3 4"),
        ("betsy-ross/which-foundation", "1"),
        ("betsy-ross/hold-back", "N"),
        ("sir-tommy/low-on-high", "3"),
        ("sir-tommy/leave-room", "3"),
        ("sir-tommy/safe-pile", "1 3 4"),
        ("sir-tommy/which-one", "33"),
    ],
)
def test_the_right_moves_are_the_ones_that_the_text_explains(name, right):
    assert find_exercise(name).right_moves == right.split()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("betsy-ross/past-the-king", "1"),
        ("betsy-ross/blocked-run", "One"),
        ("betsy-ross/rescue", "Yes"),
        ("sir-tommy/how-many", "3"),
        ("sir-tommy/four-queens", "To the jacks"),
    ],
)
def test_the_answers_are_the_ones_that_the_text_explains(name, answer):
    assert find_exercise(name).judge((), answer).right


def test_the_plan_needs_more_than_greed():
    assert play_out(find_exercise("betsy-ross/two-passes").replay(), "greedy").status == "lost"


@pytest.mark.parametrize(
    ("lesson", "rules", "player", "one_in"),
    [
        ("02-betsy-ross", "house", "tips", 4),
        ("02-betsy-ross", "house", "greedy", 8),
        ("05-sir-tommy", "classic", "tips", 20),
        ("05-sir-tommy", "house", "tips", 100),
    ],
)
def test_the_win_rates(lesson, rules, player, one_in):
    assert re.search(rf"about 1 (game )?in {one_in}\b", prose(f"{lesson}.ipynb"))
    low, high = simulate(lesson[3:], player, 300, rules=rules).interval
    assert low < 1 / one_in < high
