"""What History, Statistics and the lobby say of a player's games."""

import re
import sqlite3
from contextlib import closing

import pytest

import cardkit
from cardkit.app.dashboard import dashboard
from cardkit.app.setups import in_words
from cardkit.boards.scene import Message
from cardkit.store import history
from cardkit.store.match import COMPUTER, Match
from cardkit.store.players import browser_player
from cardkit.store.stored_record import StoredRecord, setup_of
from tests.boards.driver import Driver
from tests.support import DATA

ANN, BO = browser_player("a" * 64), browser_player("b" * 64)


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")
    boards = []

    def open_page(query="", who="a"):
        boards.append(dashboard())
        return Driver(boards[-1], query, who * 64)

    yield open_page
    for board in boards:
        board.close()


def text(page):
    return " ".join(re.sub("<[^>]*>", " ", page.scene["html"]).split())


def results(store, player=ANN):
    return {
        (setup, kind): dict(counts)
        for (_, setup), tally in history.statistics(store, player).items()
        for kind, counts in tally.results.items()
    }


def played_out(store, name, **options):
    record = StoredRecord.create(store, ANN, cardkit.new_game(name, deal=7, **options))
    while not record.finished:
        record.commit("play", move=record.game.legal_moves()[0])
    return record


def row_of(store, record_id):
    return dict(store.query("SELECT * FROM games WHERE id = ?", record_id)[0])


def test_choosing_the_next_opponent_leaves_the_result(store, visit):
    record = played_out(store, "pinochle", hands=1)
    before = row_of(store, record.id)
    page = visit(f"game=pinochle&id={record.id}").do("strength coach")
    assert "Medium opponent" in page.scene["subtitle"] and "next opponent is Hard" in page.said
    assert "Hard opponent" in page.do("new").scene["subtitle"]
    visit(f"game=pinochle&hands=1&id={record.id}&opponent=greedy")
    record.commit("sort", seat=0, order="SHDC")
    assert row_of(store, record.id) == before


@pytest.mark.parametrize("going_back", ["retry 3", "undo"])
@pytest.mark.parametrize("name", ["betsy-ross", "pyramid"])
def test_going_back_from_a_loss_begins_an_assisted_game(store, visit, name, going_back):
    record = played_out(store, name)
    before = row_of(store, record.id)
    page = visit(f"game={name}&id={record.id}").do("hint", f"retry {len(record.game.steps)}", going_back)
    assert "new, assisted game" in page.said
    page.do("undo", "undo")
    again, earlier = history.past_games(store, ANN, 9)
    assert (again["kind"], earlier["kind"], earlier["result"]) == ("assisted", "own", "lost")
    assert row_of(store, record.id) == before
    assert visit(page.scene["address"]).scene["data"] == page.scene["data"]
    assert history.open_own(store, ANN, record.id).game.dumps() == record.game.dumps()


def test_a_retry_of_the_demos_game_is_the_players(store):
    record = StoredRecord.create(store, ANN, cardkit.new_game("pyramid", deal=7))
    record.commit("demo")
    record.commit("resign")
    record.commit("go_to", step=0)
    assert [each["kind"] for each in history.past_games(store, ANN, 9)] == ["assisted", "demo"]
    assert not history.open_own(store, ANN, record.id).demo


@pytest.mark.parametrize(("advised", "kind"), [(False, "own"), (True, "assisted")])
def test_a_demo_that_made_no_move_does_not_claim_the_game(store, visit, monkeypatch, advised, kind):
    hint = cardkit.hint(cardkit.new_game("pyramid", deal=7)) if advised else None
    monkeypatch.setattr("cardkit.boards.parts.demo.advice", lambda table: hint)
    monkeypatch.setattr("cardkit.boards.thinker.Thinker.waiting", lambda *_: Message(""))
    visit("game=pyramid&deal=7").do("demo", "demo", "resign")
    assert results(store) == {("house rules, riffle shuffle", kind): {"lost": 1}}


def seated(store, other=BO, **terms):
    match = Match.arrange(store, ANN, 1, **terms)
    match.sit("Ann")
    match.sit("<b>Bo", other)
    seats = [Match.find(store, player, match.id) for player in (ANN, other)]
    for each in seats:
        each.mark_present(False)
    return seats


def play(seats, count=60):
    for _ in range(count):
        for each in seats:
            each.catch_up()
        if (game := seats[0].game).status == "playing":
            seats[game.turn].commit("play", move=game.legal_moves()[0])


def test_a_match_is_listed_counted_and_carried_on_from_each_seat(store, visit, monkeypatch):
    monkeypatch.setattr("cardkit.store.match.secret_seed", lambda: "fixed")
    seats = seated(store)
    play(seats, 4)
    for who, other in ("a", "&lt;b&gt;Bo"), ("b", "Ann"):
        lobby = visit(who=who)
        assert f"Pinochle with {other} is unfinished" in text(lobby)
        assert f'go table={seats[0].id}">Carry on' in lobby.scene["html"]
    play(seats)
    first, second = seats[0].game.score
    assert first != second
    for who, player, own, theirs in ("a", ANN, first, second), ("b", BO, second, first):
        result = "won" if own > theirs else "lost"
        assert f"{result.capitalize()} Score {own} to {theirs}" in text(visit("page=history", who))
        assert results(store, player) == {("hands 1, against a person", "own"): {result: 1}}
        assert "1 hand · Against a friend" in text(visit("page=statistics", who))
        assert "Carry on" not in text(visit(who=who))
    assert "will be listed" in text(visit(f"table={seats[0].id}", "c").do("go page=history"))


def test_a_table_with_the_computer_is_not_a_match_with_a_friend(store, visit):
    play(seated(store, COMPUTER))
    assert list(results(store)) == [("hands 1, against tips", "own")]
    assert "Pinochle with the computer 1 hand · Medium opponent" in text(visit("page=history"))


def test_a_match_with_a_hint_is_assisted(store):
    seats = seated(store, practice=True)
    seats[1].commit("help")
    play(seats)
    assert list(results(store)) == [("hands 1, against a person", "assisted")]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [("pyramid", {}, "House rules · Riffle shuffle"),
     ("pyramid", {"redeals": 1}, "1 redeal · Hand card pairs with the waste: no · Riffle shuffle"),
     ("corner-card", {"redeals": None, "any_suit": True}, "Unlimited redeals · Build down in any suit: yes · Riffle shuffle"),
     ("betsy-ross", {"redeals": 0, "shuffle": "random"}, "No redeals · Random shuffle"),
     ("pinochle", {}, "10 hands")],
)  # fmt: skip
def test_rules_are_given_in_a_players_words(name, options, words):
    assert in_words(name, setup_of(cardkit.new_game(name, **options))) == words


def test_games_stored_in_version_3_are_given_in_a_players_words(store, visit):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript((DATA / "database-v3.sql").read_text(encoding="utf-8"))
    store.query("UPDATE games SET player = ? WHERE id = 'own'", ANN)
    assert "Pinochle 1 hand · Hard opponent ·" in text(visit("page=history"))


@pytest.mark.parametrize(
    "harm",
    ["UPDATE commands SET revision = revision + 50 WHERE revision >= 5",
     """UPDATE commands SET command = '{"do": "play", "move": "zz"}' WHERE revision = 5""",
     "UPDATE commands SET command = '{' WHERE revision = 5"],
)  # fmt: skip
def test_a_damaged_log_opens_as_far_as_it_is_sound(store, visit, harm):
    address = visit("game=pyramid&deal=7").do(*["play N"] * 10).scene["address"]
    store.query(harm)
    page = visit(address)
    assert page.scene["data"]["moves"] == 5 and "record is lost" in page.said
    assert not page.board.screen.current.record.behind()
    assert ("Some moves are lost" in text(visit("page=history"))) == ("+ 50" in harm)
    assert len(store.query("SELECT * FROM commands")) == 10
    page.do("play N").do("play N")
    assert visit(address).scene["data"]["moves"] == 7 and not visit(address).said


@pytest.mark.parametrize(
    "harm",
    ["UPDATE games SET start = '{'", "UPDATE games SET game = 'whist', setup = ''",
     """UPDATE commands SET command = '{"do": "teleport"}'""", "UPDATE commands SET revision = revision + 9"],
)  # fmt: skip
def test_one_bad_record_takes_down_no_list(store, visit, harm):
    visit("game=pyramid&deal=7").do("resign", "go game=sir-tommy&deal=7", "play 1")
    visit("game=betsy-ross&deal=7").do("play N")
    store.query(harm)
    visit("game=corner-card&deal=7").do("resign")
    for query in "", "page=history", "page=statistics":
        page = visit(query)
        assert "Corner Card" in text(page) and "bad" not in [each["tone"] for each in page.scene["messages"]]
    assert visit("game=betsy-ross").scene["felt"]
