"""A board as an ipywidget: its callbacks, its traits, and what a browser can do to them."""

import json
import re

import pytest
from traitlets import TraitError

import cardkit
from cardkit import BadOption, new_game
from cardkit.boards.aside import Showing
from cardkit.errors import StoreError
from cardkit.store.attempts import find_attempts
from cardkit.store.database import default_store
from tests.boards.driver import Driver
from tests.support import blocks, won_trace


def listened(board):
    heard = []
    board.on_move(lambda game, move: heard.append(move))
    return Driver(board), heard


def observed(board, *names):
    changes = []
    board.observe(lambda change: changes.append((change.name, change.new)), list(names))
    return changes


@pytest.fixture
def board():
    return cardkit.board(new_game("betsy-ross", deal=7))


def test_each_real_move_is_heard_once_and_nothing_else_is(board):
    page, heard = listened(board)
    page.do("play N")
    board.game.play("n")
    assert heard == ["N", "N"]
    page.do("undo", "redo", "play R", "resign", "undo", "seek 0", "redraw")
    board.game.undo()
    board.game.redo()
    assert heard == ["N", "N"]
    page.do("restart", "try", "play N")
    assert heard == ["N", "N"] and "tried 1 move" in page.scene["prompt"]
    page.do("real")
    assert heard == ["N"] * 3
    board.screen.aside = ghosts = Showing(board.screen, ["N"], [])
    board.screen.refresh()
    page.auto()
    assert ghosts.at == 1 and heard == ["N"] * 3


def test_callbacks_last_through_new_game_and_leave_the_old_one(board):
    (page, heard), old, changes = listened(board), board.game, observed(board, "game")
    page.do("new", "play N")
    old.play("N")
    assert heard == ["N"] and board.game is not old and changes == [("game", board.game)]


def test_the_opponents_moves_are_heard():
    page, heard = listened(cardkit.board(game := new_game("pinochle", deal=1), seat=1, opponent="greedy"))
    page.auto()
    assert heard == game.moves and len(heard) == 1 and page.board.score == game.score


def test_a_callback_is_added_once_and_may_remove_itself(board):
    def once(game, move):
        calls.append((game, json.loads(board.scene)["data"]["moves"]))
        board.on_move(once, remove=True)

    calls = []
    board.on_move(once)
    board.on_move(once)
    page, heard = listened(board)
    page.do("play N", "play N")
    board.on_move(once, remove=True)
    assert calls == [(board.game, 1)] and len(heard) == 2


def test_an_error_is_shown_and_stops_nothing(board, caplog):
    board.on_move(lambda game, move: 1 / 0)
    board.observe(lambda change: [][0], "status")
    page, heard = listened(board)
    assert "on_move function raised ZeroDivisionError" in page.do("play N").said
    board.game.play("N")
    assert heard == board.game.moves == ["N", "N"] and "Traceback" in caplog.text
    assert "observer of status raised IndexError" in page.do("resign").said and board.status == "lost"


def test_a_callback_may_play_a_whole_game_and_all_hear_it_in_order():
    game, moves = won_trace("betsy-ross")
    board = cardkit.board(game)
    board.on_move(lambda game, move: game.status == "playing" and game.play(moves[len(game.moves)]))
    (page, heard), scores = listened(board), observed(board, "score")
    page.do(f"play {moves[0]}")
    assert heard == game.moves and board.status == page.scene["data"]["status"] == "won"
    assert scores == sorted(scores) and scores[-1] == ("score", game.score)


def test_traits_follow_the_game_and_are_read_only():
    game = new_game("betsy-ross", position={"foundations": "Q K K K", "stock": "K", "pass": 3})
    page, seen = Driver(board := cardkit.board(game)), []
    board.observe(lambda change: seen.append((board.score, board.status)), "score")
    start = game.score
    game.play("1")
    page.do("undo", "redo", "restart")
    assert seen == [(start + 1, "won"), (start, "playing")] * 2
    for name in ("score", "status", "result", "solved"):
        with pytest.raises(TraitError, match="read-only"):
            setattr(board, name, getattr(board, name))


def test_any_game_can_be_put_on_a_board(board):
    (page, heard), old, changes = listened(board), board.game, observed(board, "game")
    stale = page.do("help").scene["revision"]
    board.game = board.game = other = new_game("pinochle", deal=1)
    assert changes == [("game", other)] and board.score == other.score and "Pinochle" in repr(board)
    assert page.scene["title"] == "Pinochle" and not page.scene["dialog"] and not old.watchers
    page.do(f"play {other.legal_moves()[0]}", revision=stale)
    assert not other.moves
    old.play("N")
    board.game = old
    page.do("play N")
    assert heard == ["N"] and old.moves == ["N", "N"]
    with pytest.raises(BadOption, match="needs a game"):
        board.game = "pyramid"
    assert board.game is old


def test_what_a_board_cannot_do_is_refused(board):
    with pytest.raises(BadOption, match="cannot be changed"):
        cardkit.exercise("betsy-ross/count-on").game = board.game
    with pytest.raises(BadOption, match="needs a function"):
        board.on_move(None)
    with pytest.raises(BadOption, match="for an exercise or a drill"):
        board.on_result(print)


def test_a_shared_table_tells_of_both_players_stored_moves_only(monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    first = cardkit.open_table("Ann")
    second = cardkit.join_table(re.search(r"table (\w+)", repr(first))[1], "Bo")
    try:
        (ann, heard), bo = listened(first), Driver(second)
        with monkeypatch.context() as patch:
            patch.setattr(first.screen.record, "_write", full)
            assert "not done" in ann.do(f"play {first.game.legal_moves()[0]}").said and not heard
        ann.do(f"play {first.game.legal_moves()[0]}")
        bo.do("redraw").do(f"play {second.game.legal_moves()[0]}")
        ann.do("redraw")
        assert heard == second.game.moves and len(heard) == 2
        with pytest.raises(BadOption, match="shared table"):
            first.game = new_game("pinochle")
    finally:
        first.close()
        second.close()


def test_an_exercise_tells_of_each_try_once_it_is_stored():
    board, results = cardkit.exercise("betsy-ross/hold-back"), []
    board.on_result(lambda exercise, result: results.append((result, len(find_attempts(default_store())))))
    (page, heard), changes = listened(board), observed(board, "result", "solved")
    page.do("play 4", "skip", "rewatch", "step", "again", "play N", "skip", "again")
    assert results == [("wrong", 1), ("right", 2)] and heard == ["4", "N"]
    assert [new for _, new in changes] == ["wrong", None, "right", True, None]
    assert Driver(cardkit.exercise("betsy-ross/hold-back")).board.solved


def test_a_try_that_is_refused_for_want_of_a_store_is_not_heard():
    def full(*_):
        raise StoreError("The disk is full.")

    board, results = cardkit.exercise("betsy-ross/hold-back"), []
    board.screen.keepers.insert(0, full)
    board.on_result(lambda exercise, result: results.append(result))
    page, heard = listened(board)
    assert "not done" in page.do("play N").said
    assert (results, heard, board.result, board.solved) == ([], [], None, False)


def test_a_browser_can_set_no_trait_and_is_sent_none_of_pythons(board, monkeypatch):
    sent, changes, true = [], [], board.get_state()
    board.observe(changes.append)
    monkeypatch.setattr(board.comm, "send", lambda data, buffers: sent.append(data))
    own = {"game": None, "score": 48, "status": "won", "result": "right", "solved": True}
    for state in (own, {"scene": "{}"}, dict.fromkeys(true, "forged")):
        board.comm.handle_msg({"content": {"data": {"method": "update", "state": state}}, "buffers": []})
    assert not changes and board.get_state() == true and not own.keys() & true.keys()
    assert (board.score, board.status) == (board.game.score, "playing")
    assert [each["state"] for each in sent] == [{"scene": true["scene"]}, true]


def test_the_manuals_examples_run():
    exec("\n".join(blocks("docs/widgets.md", "python")), names := {})
    page = Driver(names["question"])
    exercise = page.board.screen.exercise
    assert names["onward"].disabled
    page.board.screen.answer(exercise.solution().text)
    page.do("redraw")
    assert names["results"] == [(exercise.number, "right")] and not names["onward"].disabled
    page.do("onward")
    assert names["onward"].disabled
    assert list(names["scores"]) == pytest.approx([sum(odds.scores) / 20 for odds in names["runs"]])
    assert list(names["summary"].wins) == [odds.wins for odds in names["runs"]]
