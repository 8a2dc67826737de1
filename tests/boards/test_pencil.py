"""Pencil marks on the board, and the check of a plan."""

import pytest

import cardkit
from cardkit.boards.parts.pencil import Pencil
from cardkit.boards.widget import Board
from cardkit.lessons.exercise_table import ExerciseTable
from tests.boards.driver import Driver
from tests.boards.test_planning import board_of, offered


def ending(stock, passes=3):
    """Foundation 1 needs a jack, a queen and a king, and foundation 2 a jack and a king."""
    return cardkit.new_game("betsy-ross", position={"foundations": "T 9 K K", "stock": stock, "pass": passes})


def test_cards_are_marked_in_the_order_that_they_come_and_the_marks_stay_in_play():
    game = ending("KS JH QC KD JC")
    driver = board_of(game).do("play N", "pencil")
    assert driver.cards() == ["KS", "JH", "QC", "KD", "JC"]
    driver.do("mark 2", "tap pencil-QC", "mark 1", "mark 1", "next -1", "mark 0", "return")
    assert driver.scene["pencil"] == {"KS": 2, "QC": 1}
    assert driver.do("play 1", "play 1").scene["pencil"] == {"KS": 2} and not game.assisted
    assert driver.do("undo").scene["pencil"] == {"KS": 2, "QC": 1}
    assert driver.do("new").scene["pencil"] == {}


def test_a_foundation_takes_one_card_of_a_rank_and_only_if_it_needs_one():
    driver = board_of(ending("KS KD QC JH JC")).do("pencil", "mark 1", "mark 1")
    assert driver.scene["pencil"] == {"KD": 1} and "K♠ has lost its mark" in driver.said
    assert offered(driver) & set("1234") == {"1"}
    assert "no place left for a queen" in driver.do("mark 2").said
    assert "1 to 4" in driver.do("mark 9").said


def test_a_plan_is_played_out_to_where_it_sticks():
    game = ending("QC KS JH JC KD")
    driver = board_of(game).do("pencil", "mark 1", "mark 1", "mark 1", "mark 2", "mark 2", "check")
    while driver.scene["auto"]:
        driver.auto()
    assert "Q♣ is stuck under K♠" in driver.said and driver.cards("waste") == ["QC", "KS"]
    assert set(driver.scene["marks"]) == {"QC", "KS", "JH"} and "Play for real" not in offered(driver)
    assert "Q♣" in driver.do("pick 0").scene["prompt"]
    driver.do("next 1", "mark 2", "next 2", "mark 1", "check")
    assert "Your plan wins" in driver.said and (game.revision, game.assisted) == (0, False)


def test_a_plan_that_wins_can_be_played_for_real_unaided():
    game = ending("KS JH QC KD JC")
    driver = board_of(game).do("pencil", "mark 2", "mark 1", "mark 1", "mark 1", "mark 2", "check")
    assert "Your plan wins" in driver.said
    driver.do("pick 1")
    while driver.scene["auto"]:
        driver.auto()
    assert (game.status, game.assisted) == ("won", False)


def test_the_browser_keeps_the_marks_and_what_it_sends_back_is_checked():
    name, text = board_of(ending("KS JH QC KD JC")).do("pencil", "mark 2", "mark 1").scene["memo"]
    driver = board_of(ending("KS JH QC KD JC"))
    assert driver.scene["memo"] == [name, None]
    assert driver.do(f"recall {text} QC2 KD9 <b> 5").scene["pencil"] == {"KS": 2, "JH": 1}
    assert driver.do("recall KS1").scene["pencil"] == {"KS": 2, "JH": 1}


@pytest.mark.parametrize(("name", "has"), [("betsy-ross", True), ("calculation", True), ("pyramid", False)])
def test_only_seen_cards_can_be_marked_in_the_games_that_have_a_pencil(name, has):
    game = cardkit.new_game(name, deal=3)
    driver = board_of(game)
    assert ("Pencil" in offered(driver)) == has
    assert (driver.do("pencil").cards() == [game.view().hand]) == has


def test_an_exercise_can_be_given_a_pencil_whose_marks_outlast_a_try():
    position = {"foundations": "T 9 K K", "stock": "KS JH QC KD JC", "pass": 3}
    table = ExerciseTable(cardkit.new_exercise("Plan", "betsy-ross", "Win.", position=position))
    table.add(Pencil(table))
    driver = Driver(Board(table)).do("pencil", "mark 2", "return", "play N", "again")
    assert driver.scene["pencil"] == {"KS": 2} and table.most_help == 0
