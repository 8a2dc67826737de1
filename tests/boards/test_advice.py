"""What the coach says on a board promises no more than it has."""

from dataclasses import replace
from functools import partial

import pytest

import cardkit
from cardkit.boards.parts.look import change
from cardkit.coach.coach import coach_of
from cardkit.coach.comparing import Comparison
from cardkit.coach.hints import costly
from cardkit.coach.strategy import Outlook
from cardkit.registry import GAMES, strategy_of
from tests.boards.driver import Driver


@pytest.fixture
def plain_klondike(monkeypatch):
    """As a teacher's game might be: rules of thumb, and no ideas or tips."""
    entry = GAMES["klondike"]
    monkeypatch.setitem(GAMES, "klondike", replace(entry, strategy=strategy_of("klondike").rules_of_thumb))


def test_asking_for_tips_where_there_are_none_says_so_and_is_not_help(plain_klondike):
    game = cardkit.new_game("klondike", deal=5)
    driver = Driver(cardkit.board(game))
    assert "Klondike has no tips" in driver.do("tips").said
    driver.do("play N")
    assert game.moves == ["N"] and not game.assisted


@pytest.mark.parametrize(("name", "move", "helped"), [("klondike", "N", False), ("calculation", "1", True)])
def test_tips_left_on_are_help_only_in_a_game_that_has_some(name, move, helped, plain_klondike):
    game = cardkit.new_game(name, deal=5)
    driver = Driver(cardkit.board(game))
    change(driver.board.screen.visitor, tips=True)
    driver.do(f"play {move}")
    assert game.moves == [move] and game.assisted == helped


@pytest.mark.parametrize("rough", [True, False])
def test_the_tutor_and_the_review_quote_no_odds_from_a_few_games(rough):
    outlook = Outlook(["1"], {"1": 0.5, "2": 0.0}, sampled=True, rough=rough)
    view, coach = cardkit.new_game("calculation", deal=2).view(), coach_of("calculation")
    comparison = Comparison(view, outlook, coach.expert, partial(coach.words, view))
    for text in costly(outlook.hint("", ""), "2"), comparison.grounds("2"):
        assert ("few trial games" in text, "50%" in text) == (rough, not rough)


def test_a_hint_that_has_no_move_offers_no_next_step():
    columns = ["? 9H 8S", "? 9D", "? 9C", "? 9S", "? 5H", "KS"]
    game = cardkit.new_game("klondike", position={"columns": columns, "waste": "... 5C"}, redeals=0)
    assert game.stuck
    driver = Driver(cardkit.board(game)).do("hint")
    driver.until(lambda scene: "No card can be scored again" in driver.said)
    assert [button["label"] for button in driver.scene["buttons"] if button["action"] == "hint"] == ["Hint"]


@pytest.mark.parametrize(
    ("other", "rough", "small"), [(0.49, False, True), (0.49, True, False), (0.35, False, False)]
)
def test_a_gap_that_noise_hides_is_not_called_small(other, rough, small):
    outlook = Outlook(["1"], {"1": 0.5, "2": other}, sampled=True, noise=0.2, rough=rough)
    view, coach = cardkit.new_game("calculation", deal=2).view(), coach_of("calculation")
    assert Comparison(view, outlook, coach.expert, partial(coach.words, view)).small_matter("2") == small


def test_a_narrow_lead_that_only_search_sees_is_called_close():
    outlook = Outlook(["1"], {"1": 0.501, "2": 0.5}, sampled=True)
    view, coach = cardkit.new_game("calculation", deal=2).view(), coach_of("calculation")
    assert "nearly as well" in Comparison(view, outlook, coach.expert, partial(coach.words, view)).why("2")
