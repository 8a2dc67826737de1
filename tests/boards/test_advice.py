"""What the coach says on a board promises no more than it has."""

import pytest

import cardkit
from cardkit.boards.parts.look import change
from cardkit.coach.explain import grounds
from cardkit.coach.hints import costly
from cardkit.coach.review import _figures
from cardkit.coach.strategy import Outlook
from cardkit.games.calculation.strategy import RULES
from tests.boards.driver import Driver


def test_asking_for_tips_where_there_are_none_says_so_and_is_not_help():
    game = cardkit.new_game("klondike", deal=5)
    driver = Driver(cardkit.board(game))
    assert "Klondike has no tips" in driver.do("tips").said
    driver.do("play N")
    assert game.moves == ["N"] and not game.assisted


@pytest.mark.parametrize(("name", "move", "helped"), [("klondike", "N", False), ("calculation", "1", True)])
def test_tips_left_on_are_help_only_in_a_game_that_has_some(name, move, helped):
    game = cardkit.new_game(name, deal=5)
    driver = Driver(cardkit.board(game))
    change(driver.board.screen.visitor, tips=True)
    driver.do(f"play {move}")
    assert game.moves == [move] and game.assisted == helped


@pytest.mark.parametrize("rough", [True, False])
def test_the_tutor_and_the_review_quote_no_odds_from_a_few_games(rough):
    hint = Outlook(["1"], {"1": 0.5, "2": 0.0}, sampled=True, rough=rough).hint("", "")
    for text in costly(hint, "2"), _figures(cardkit.new_game("calculation", deal=2).position, hint, "2"):
        assert ("few trial games" in text, "50%" in text) == (rough, not rough)


@pytest.mark.parametrize("rule", RULES)
def test_a_nudge_does_not_point_at_a_move_that_is_yet_to_be_shown(rule):
    assert rule.__doc__.split()[0] not in ("It", "That", "There") and "this card" not in rule.__doc__


@pytest.mark.parametrize("rough", [True, False])
def test_a_hint_speaks_of_figures_only_if_it_played_enough_games(rough):
    outlook = Outlook(["1"], {"1": 0.0, "2": 0.0}, [(["2"], 0.0)], sampled=True, rough=rough)
    said = grounds(outlook, str)
    assert "plays for the score" in said and ("These figures" in said) != rough


def test_a_hint_that_has_no_move_offers_no_next_step():
    columns = ["? 9H 8S", "? 9D", "? 9C", "? 9S", "? 5H", "KS"]
    game = cardkit.new_game("klondike", position={"columns": columns, "waste": "... 5C"}, redeals=0)
    assert game.stuck
    driver = Driver(cardkit.board(game)).do("hint")
    driver.until(lambda scene: "No card can be scored again" in driver.said)
    assert [button["label"] for button in driver.scene["buttons"] if button["action"] == "hint"] == ["Hint"]
