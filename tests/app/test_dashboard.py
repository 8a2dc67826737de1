import base64
import socket

import pytest

import cardkit
from cardkit.app.access import access_token
from cardkit.app.dashboard import dashboard
from cardkit.cli import main
from tests.boards.driver import Driver
from tests.support import wander


@pytest.fixture(autouse=True)
def served(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")


def visit(query="", secret="a" * 64):
    return Driver(dashboard(), query, secret)


def game_at(driver):
    return driver.board.screen.current.game


def test_a_link_sets_every_choice():
    game = game_at(visit("?game=Four+Seasons&deal=1,234&rules=Classic&shuffle=random&redeals=unlimited&utm=x"))
    assert (game.name, game.deal, game.shuffle) == ("corner-card", 1234, "random")
    assert game.options == {"redeals": None, "any_suit": True}


@pytest.mark.parametrize(
    ("query", "message"),
    [("game=<b>", "no game called '<b>'"), ("game=pyramid&deal=x", "whole number"), ("table=1", "no such table"),
     ("page=x", "no page"), ("game=pinochle&opponent=x", "greedy"), ("game=pyramid&grade=x", "no grade")],
)  # fmt: skip
def test_a_bad_link_shows_the_lobby_and_the_reason(query, message):
    driver = visit(query)
    assert message in driver.said and "Pick a game" in driver.scene["html"]


@pytest.mark.parametrize("query", ["game=pyramid&rules=classic&redeals=1", "game=pinochle&hands=3"])
def test_an_address_leads_its_owner_back_and_no_one_else(query):
    first = visit(query)
    first.do(f"play {game_at(first).legal_moves()[0]}")
    address = first.scene["address"]
    assert game_at(visit(address)).dumps() == game_at(first).dumps() == game_at(visit(query)).dumps()
    assert game_at(visit(address, "b" * 64)).moves == []
    assert ("deal=" in address) == ("pyramid" in query)


def test_editing_the_deal_in_the_address_deals_it():
    address = visit("game=pyramid&deal=7").do("play N").scene["address"]
    game = game_at(visit(address.replace("deal=7", "deal=8")))
    assert (game.deal, game.moves) == (8, [])


def test_a_deal_played_before_counts_as_assisted():
    driver = visit("game=pyramid&deal=7").do("play N", "restart")
    assert game_at(driver).assisted and game_at(driver).moves == []


def test_uploads_open_and_bad_ones_are_explained():
    game = wander(cardkit.new_game("sir-tommy", rules="classic"), 9)
    driver = visit("page=history")
    assert "damaged" in driver.do("upload", save=base64.b64encode(b"{").decode()).said
    driver.do("upload", save=base64.b64encode(game.dumps().encode("utf-16")).decode())
    assert game_at(driver).position == game_at(visit(driver.scene["address"])).position == game.position


def test_statistics_set_the_coach_beside_the_player():
    driver = visit("game=pyramid&deal=7").do("resign", "go page=statistics")
    assert "0 of 1 (0%)" in driver.scene["html"]
    driver.until(lambda scene: "The coach, on those deals" in scene["html"] and not scene["messages"])


def test_play_goes_on_where_nothing_can_be_saved(data_folder):
    data_folder.write_text("a file is in the folder's place")
    driver = visit("game=pyramid&deal=7").do("play N")
    assert "Not saving" in driver.said and driver.scene["data"]["moves"] == 1
    assert "cannot be used" in driver.do("go").do("open_table", name="Ann", hands="1").said


def test_a_port_in_use_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_the_server_will_not_start_on_a_damaged_database(data_folder, capsys):
    data_folder.mkdir()
    (data_folder / "cardkit.sqlite").write_text("garbage " * 99)
    assert main([]) == 1
    assert "damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "start_up"),
    [(["MS"], "MS"), (["serve", "s", "*", "--color"], "*CS"), (["--no-show", "--mono"], "*M")],
)
def test_start_up_choices(monkeypatch, words, start_up):
    calls = []
    monkeypatch.setattr(
        "cardkit.app.server.serve", lambda *arguments, **named: calls.append([*arguments, *named.values()])
    )
    assert main(words) == 0 and start_up in calls[0]
    assert main(["MC"]) == 1


def test_the_access_token_outlives_a_restart(tmp_path):
    assert access_token(tmp_path / "a") == access_token(tmp_path / "a") != access_token(tmp_path / "b")


@pytest.mark.parametrize("pages", ["0", "-1", "many"])
def test_a_server_with_room_for_no_one_is_refused(pages, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--max-pages", pages])
    assert "1 or more" in capsys.readouterr().err
