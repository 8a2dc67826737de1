"""One click in the lobby deals a game that can be won."""

import re
from html import unescape

import pytest

import cardkit
from cardkit.app.dashboard import dashboard
from cardkit.coach import fair_deals
from cardkit.coach.fair_deals import Survey, model_player, survey_of
from cardkit.coach.players import play_out
from cardkit.registry import GAMES
from tests.boards.driver import Driver
from tests.support import PATIENCES


def table(driver):
    return driver.board.screen.current


def links(driver, name):
    return [
        unescape(each)
        for each in re.findall(f'<a [^>]*data-action="(go game={name}.*?)"', driver.scene["html"])
    ]


def is_fair(game):
    return play_out(game.restarted(), model_player(game.name)).status == "won"


@pytest.mark.parametrize("name", PATIENCES)
def test_the_survey_is_of_todays_player(name):
    """If this fails, run `python -m tests.benchmarks.fair_deals`."""
    survey = survey_of(name)
    assert survey.player == model_player(name)
    for deal in {survey.first, survey.first + 1, *survey.won[:2]}:
        assert is_fair(cardkit.new_game(name, deal=deal)) == (deal in survey.won)


@pytest.mark.parametrize("name", PATIENCES)
def test_one_click_deals_at_once_and_any_deal_shows_its_odds(name):
    driver = Driver(dashboard())
    picture, any_deal = links(driver, name)
    assert f"An expert wins {survey_of(name).odds}" in driver.scene["html"]
    driver.do(picture)
    assert table(driver).game.deal in survey_of(name).won and not table(driver).game.assisted
    assert "can be won without peeking" in driver.said and not driver.scene["dialog"]
    assert "can be won" not in driver.do(any_deal).scene["subtitle"]


def test_the_kind_of_deal_lasts_and_is_counted_apart():
    driver = Driver(dashboard(), "game=pyramid&grade=fair").do("resign")
    driver = Driver(dashboard(), driver.scene["address"]).do("new")
    assert table(driver).game.deal in survey_of("pyramid").won and "can be won" in driver.scene["subtitle"]
    driver.do("resign", "any_deal")
    assert survey_of("pyramid").odds in driver.said
    assert "can be won" not in driver.do("new").scene["subtitle"]
    page = driver.do("resign", "go page=statistics").scene["html"]
    counts = re.findall(r"<p>(House[^<]*)</p>.*?You, unaided</th><td>0 of (\d)", page, re.S)
    assert [(setup.endswith("Can be won"), played) for setup, played in counts] == [(False, "1"), (True, "2")]
    driver.do("go game=pyramid&grade=fair", "restart", "switch sir-tommy")
    assert table(driver).game.deal in survey_of("sir-tommy").won
    assert not table(driver.do("switch pinochle")).record.grade


def test_no_deal_comes_twice_and_a_search_takes_over(monkeypatch):
    few = survey_of("pyramid").won[:3]
    monkeypatch.setitem(fair_deals._surveys(), "pyramid", Survey("tips", few[0], 9, few))
    driver, dealt = Driver(dashboard(), "game=pyramid&grade=fair"), []
    for _ in few:
        dealt.append(table(driver).game.deal)
        driver.do("resign", "new")
    assert sorted(dealt) == few
    assert "grade=fair" in driver.scene["address"] and "deal=" not in driver.scene["address"]
    assert is_fair(table(driver.auto()).game) and "can be won" in driver.scene["subtitle"]


def test_other_rules_and_a_replaced_game_are_searched(unload):
    game = table(Driver(dashboard(), "game=pyramid&rules=classic&grade=fair").auto()).game
    assert game.rule_set == "classic" and is_fair(game)
    with pytest.warns(UserWarning):
        cardkit.register(type("Mine", (game.rules,), {}), GAMES["pyramid"].layout)
    assert survey_of("pyramid") is None


def test_a_search_that_finds_nothing_says_so_and_offers_any_deal(monkeypatch):
    monkeypatch.setattr(fair_deals, "MOST_MOVES", 1)
    monkeypatch.setattr(fair_deals, "model_player", lambda name: "random")
    driver = Driver(dashboard(), "game=sir-tommy&shuffle=random&grade=fair")
    driver.until(lambda scene: "wins are rare" in driver.said)
    driver.do(driver.scene["dialog"]["buttons"][0]["action"])
    assert "may be no way to win" in driver.said and not driver.scene["dialog"]
