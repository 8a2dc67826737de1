"""Background work where there are no threads or child processes, as in a browser."""

import subprocess
import sys
import threading
import traceback

import pytest

import cardkit
from cardkit.background import spreading, submit
from cardkit.coach.players import PlayerError
from tests.boards.driver import Driver
from tests.support import ROOT


def first(view, moves):
    return moves[0]


@pytest.fixture
def alone(monkeypatch):
    def no_thread(thread):
        raise RuntimeError("can't start new thread")

    def no_process(*arguments, **options):
        raise OSError("emscripten does not support processes.")

    monkeypatch.setattr(threading.Thread, "start", no_thread)
    monkeypatch.setattr(subprocess.Popen, "__init__", no_process)
    monkeypatch.setattr(spreading, "cores", lambda: 2)
    monkeypatch.setattr(spreading, "SAMPLE_SECONDS", 0)
    monkeypatch.setattr(spreading, "WORTH_PROCESSES", 0)


def test_a_call_is_done_when_it_is_submitted(alone):
    assert submit(threading.get_ident, slow=True).result(0) == threading.get_ident()
    assert isinstance(submit(cardkit.new_game, "snap").exception(0), cardkit.BadOption)


def test_a_board_has_its_hint_in_the_next_scene(alone):
    game = cardkit.new_game("betsy-ross", deal=1)
    assert cardkit.hint(game).nudge in Driver(cardkit.board(game)).do("hint").said


def test_the_computer_has_its_reply_in_the_next_scene(alone):
    page = Driver(cardkit.board(game := cardkit.new_game("pinochle", deal=1)))
    while game.turn == 0:
        page.do(f"play {game.legal_moves()[0]}")
    played = len(game.moves)
    page.do(page.scene["auto"][0])
    assert len(game.moves) == played + 1


def test_a_simulation_gives_the_same_result(request):
    usual = cardkit.simulate("betsy-ross", first, 12)
    request.getfixturevalue("alone")
    assert cardkit.simulate("betsy-ross", first, 12, progress=False) == usual


def test_a_player_keeps_its_prints_and_its_traceback(alone, capsys):
    def careless(view, moves):
        print("my turn")
        return 1 / 0

    with pytest.raises(PlayerError, match="deal 41") as raised:
        cardkit.simulate("betsy-ross", careless, [41], progress=False)
    assert "return 1 / 0" in "".join(traceback.format_exception(raised.value))
    assert capsys.readouterr().out == "my turn\n"


def test_an_endless_loop_is_stopped(alone):
    def stubborn(view, moves):
        while True:
            try:
                view.moves()
            except Exception:
                continue

    tracer = sys.gettrace()
    with pytest.raises(PlayerError, match=r"deal 41.*never finished"):
        cardkit.simulate("betsy-ross", stubborn, [41], move_seconds=0.2, progress=False)
    assert sys.gettrace() is tracer


def test_nothing_that_a_browser_lacks_is_imported():
    script = """
import sys
sys.modules.update(dict.fromkeys(["_multiprocessing", "psutil", "numpy", "numba"]))
import cardkit, cardkit.boards.shared_table, cardkit.coach.workers
cardkit.board(cardkit.new_game("pyramid"))
assert cardkit.simulate("pyramid", lambda view, moves: moves[0], 3).games == 3
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)
