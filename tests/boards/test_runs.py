"""Runs, face-down cards and the one-click finish, as a browser asks for them."""

from itertools import pairwise

import pytest

import cardkit
from cardkit.boards import felt
from cardkit.cards import face_down, read_cards
from cardkit.drawing.art import HEIGHT
from cardkit.drawing.layout import Layout, Spot
from cardkit.lessons.exercise_layout import layout_for, pickable
from tests.boards.driver import Driver

COLUMNS = ["? ? 9H 8S 7D", "? TC", "? 8C", "? AS", "? 6H", "? 5C 4H", "? KD"]
LONGEST = "? ? ? ? ? ? KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
NEARLY_WON = {
    "foundations": "TC TD TH TS",
    "columns": ["KS QH JS", "KH QS JH", "KC QD", "KD QC"],
    "waste": "JC JD",
}


def klondike(**position):
    game = cardkit.new_game("klondike", position=position or {"columns": COLUMNS})
    return game, Driver(cardkit.board(game))


def spot(driver, name):
    return next(each for each in driver.scene["felt"]["spots"] if each["id"] == name)


def test_each_run_has_its_own_legal_places():
    column = spot(klondike()[1], "c1")
    assert column["lifts"] == {"1": ["c3"], "2": [], "3": ["c2"]}
    assert column["description"].startswith(
        "Column 1: 5 cards, from the top: 7 of diamonds, 8 of spades, 9 of hearts, 2 face-down cards"
    )


@pytest.mark.parametrize(
    ("action", "move"),
    [
        ("drop c1*3 c2", "12"),
        ("drop c1 c3", "13"),
        ("drop c1 c2", "12"),  # too few cards
        ("drop c1*2 c3", "13"),  # too many
        ("drop c4 fc", "4F"),  # the wrong suit's foundation
        ("obvious c1*3", "12"),
        ("obvious c1", "12"),  # not from one black 8 to the other
        ("obvious c6*2", "65"),
        ("obvious c4", "4F"),
    ],
)
def test_a_gesture_that_can_mean_one_thing_makes_that_move(action, move):
    game, driver = klondike()
    driver.do(action)
    assert game.moves == [move], driver.said


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("drop c1*3 c5", "6♥ needs a black 5"),
        ("drop c1*2 fd", "Only one card at a time"),
        ("drop c1 fc", "needs A♦, not 7♦"),
        ("drop c1*3 stock", "9♥ cannot go there"),
        ("drop c1*4 c2", "no such place"),
        ("obvious c1*x", "no such place"),
        ("obvious c7", "K♦ has no move now"),
        ("tap c1", "A face-down card cannot be picked up"),
    ],
)
def test_a_wrong_gesture_is_explained(action, words):
    game, driver = klondike()
    assert words in driver.do(action).said and not game.moves


@pytest.mark.parametrize(("foundations", "held", "move"), [("", "c1", "13"), ("7S", "c1*3", "13")])
def test_a_double_click_goes_sideways_when_nothing_is_better(foundations, held, move):
    game, driver = klondike(columns=["? 9H 8S 7D", "? 2H", "? 8C"], foundations=foundations)
    driver.do(f"obvious {held}")
    assert game.moves == [move]


def test_a_run_that_could_go_in_two_ways_is_not_guessed():
    source = Spot("a", "A", 0, 0, read_cards("9H 8S 7D"), runs={2: {"b": "two"}, 3: {"b": "three"}})
    layout = Layout(300, 200, [source, Spot("b", "B", 150, 0)])
    assert felt.dropped(layout, "a*3", "b", ["two", "three"]) == "three"
    with pytest.raises(cardkit.errors.IllegalMove):
        felt.dropped(layout, "a", "b", ["two", "three"])


def test_a_layout_that_is_handed_a_face_down_card_gives_nothing_away():
    cards = face_down(read_cards("QH 4C")) + read_cards("9S 8D")
    column = Spot("a", "A", 20, 20, cards, down=300, runs={2: {"a": "two"}, 3: {"a": "three"}})
    sent = felt.describe(Layout(400, 500, [column]), ["two", "three"])
    assert list(sent["spots"][0]["lifts"]) == [2]
    assert not [word for word in ("QH", "4C", "hearts", "clubs", "??") if word in str(sent)]


def test_the_longest_column_is_spread_on_a_felt_of_the_usual_size():
    layout = layout_for(klondike(columns=[LONGEST])[0].position, fanned=False)
    column = felt.spot_named(layout, "c1")
    tops = [y for _, _, y in column.placed()]
    assert [lower - upper for upper, lower in pairwise(tops)] == [6] * 6 + [28] * 12
    assert column.spread == 19 and tops[-1] + HEIGHT <= layout.height
    assert layout.height == layout_for(cardkit.new_game("klondike", deal=1).position).height


def test_fanning_out_lists_only_the_face_up_cards():
    cards = face_down(read_cards("QH 4C")) + read_cards("9S 8D 7C")
    layout = Layout(400, 300, [Spot("a", "A", 20, 20, cards, down=32, readable=True)])
    layout.fan_out()
    assert layout.spots[1].cards == read_cards("7C 8D 9S")


def test_an_exercise_can_pick_the_face_up_cards_where_they_lie():
    layout = layout_for(klondike()[0].position)
    before = felt.spot_named(layout, "c1").placed()
    found = pickable(layout)
    assert [card for name, card in found.items() if name.startswith("c1")] == ["9H", "8S", "7D"]
    assert [each for spot in layout.spots if spot.id.startswith("c1") for each in spot.placed()] == before


def test_finish_is_offered_only_when_it_wins():
    game, driver = klondike()
    assert "A" not in driver.scene["keys"]
    assert "cannot be finished" in driver.do("finish").said and not game.moves


def test_finish_plays_move_by_move_and_is_not_help():
    game, driver = klondike(**NEARLY_WON)
    assert driver.scene["moves"][0]["label"] == "Finish" and not driver.scene["auto"]
    driver.do(driver.scene["keys"]["A"])
    for score in range(41, 52):
        assert game.score == score
        driver.auto()
    assert game.status == "won" and not game.assisted and not driver.scene["auto"]


def test_undo_stops_a_finish():
    game, driver = klondike(**NEARLY_WON)
    driver.do("finish").auto().do("undo")
    assert game.score == 41 and not driver.scene["auto"]
