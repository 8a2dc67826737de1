import os
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from cardkit import BadOption, CardkitError, new_game
from cardkit.background import spreading
from cardkit.coach import players
from cardkit.coach.odds import simulate, wilson
from cardkit.coach.players import PlayerError, play_out
from cardkit.coach.workers import shared_pool
from tests.support import ROOT

CALLS = []


def first(view, moves):
    return moves[0]


def moody(view, moves):
    CALLS.append(view)
    return random.choice(moves) if len(CALLS) % 7 == 0 else moves[0]


@pytest.fixture
def spread_at_once(monkeypatch):
    monkeypatch.setattr(spreading, "cores", lambda: 2)
    monkeypatch.setattr(spreading, "SAMPLE_SECONDS", 0)
    monkeypatch.setattr(spreading, "WORTH_PROCESSES", 0)


def test_wilson_matches_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20)[1] == 1


def test_outcomes_are_those_of_the_numbered_deals():
    result = simulate("Betsy Ross", first, iter([9, 3, 500]), shuffle="random", redeals=1)
    games = [play_out(new_game("betsy-ross", deal=n, shuffle="random", redeals=1), first) for n in (9, 3, 500)]
    assert result.scores == [game.score for game in games]
    assert [outcome.deal for outcome in result.outcomes] == [9, 3, 500]
    assert repr(result).startswith(f"Betsy Ross: first won {result.wins} of 3 games")


def test_a_stuck_game_is_a_loss():
    result = simulate("pyramid", first, 10)
    assert 0 < result.wins < result.games == 10


def test_the_same_result_however_the_work_is_split(request):
    state = random.getstate()
    alone = simulate("betsy-ross", moody, 12)
    assert random.getstate() == state and not CALLS
    assert simulate("betsy-ross", moody, [7]).outcomes == alone.outcomes[6:7]
    for executor in ThreadPoolExecutor(3), ProcessPoolExecutor(1, get_context("spawn")):
        with executor:
            assert simulate("betsy-ross", moody, 12, executor) == alone
    with shared_pool(2):
        assert simulate("betsy-ross", moody, 12) == alone
    request.getfixturevalue("spread_at_once")
    assert simulate("betsy-ross", moody, 12) == alone


def test_a_players_class_is_left_as_it_was():
    class Counting:
        calls = 0

        def __call__(self, view, moves):
            Counting.calls += 1
            return moves[Counting.calls % len(moves)]

    method = Counting.__call__
    assert len(set(simulate("betsy-ross", Counting(), [5, 5, 5]).outcomes)) == 1
    assert Counting.__call__ is method and Counting.calls == 0


def test_a_player_that_cannot_be_copied_plays_here(spread_at_once):
    lock = threading.Lock()

    def player(view, moves):
        with lock:
            return moves[0]

    assert simulate("betsy-ross", player, 8).scores == simulate("betsy-ross", first, 8).scores
    with ThreadPoolExecutor() as executor, pytest.raises(BadOption, match="cannot be sent"):
        simulate("betsy-ross", player, 8, executor)


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from cardkit.background import spreading\n"
        "from cardkit.coach import odds\n"
        "spreading.SAMPLE_SECONDS, spreading.WORTH_PROCESSES, spreading.cores = 0, 0, lambda: 2\n"
        "print(odds.simulate('betsy-ross', lambda view, moves: moves[0], 20).scores)\n"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert (run.stdout, run.stderr) == (f"{simulate('betsy-ross', first, 20).scores}\n", "")


def spin(view, moves):
    while True:
        pass


@pytest.mark.parametrize(
    ("player", "fault"),
    [
        (lambda view, moves: 1 / 0, "raised ZeroDivisionError"),
        (lambda view, moves: sys.exit(), "raised SystemExit"),
        (lambda view, moves: "banana", "'banana', an illegal move"),
        (lambda view, moves: moves, "illegal move"),
        (lambda view, moves: None, "returned None"),
        (lambda view, moves: moves[-1], "had not finished"),
    ],
)
def test_a_bad_player_is_reported_with_the_deal(player, fault, monkeypatch):
    monkeypatch.setattr(players, "MOVE_LIMIT", 300)
    with pytest.raises(PlayerError, match=f"deal 41.*{fault}"):
        simulate("betsy-ross", player, [41, 42], redeals=None)


def test_a_player_that_hangs_is_reported_and_stopped():
    before = set(threading.enumerate())
    with pytest.raises(PlayerError, match=r"deal 41.*never finished"):
        simulate("betsy-ross", spin, [41], move_seconds=0.2, progress=False)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_a_crash_in_a_worker_names_the_deal():
    with shared_pool(2), pytest.raises(CardkitError, match=r"deal 41.*crashed"):
        simulate("betsy-ross", lambda view, moves: os._exit(1), [41])


@pytest.mark.parametrize(
    "wrong",
    [
        *({"deals": deals} for deals in (0, -1, 2.5, "10", [], [1, "x"], True)),
        *({"player": player} for player in ("wizard", None, 3)),
        {"opponent": "tips"},
        {"executor": 4},
        {"move_seconds": 0},
        {"progress": "yes"},
        {"colour": 1},
    ],
)
def test_bad_arguments(wrong):
    with pytest.raises(BadOption):
        simulate("betsy-ross", **{"player": first, "deals": 1, **wrong})


def test_pinochle_is_played_from_both_seats():
    level = simulate("pinochle", "tips", 3, hands=2)
    assert (level.games, level.lead, level.lead_interval) == (6, 0, (0, 0))
    result = simulate("pinochle", "tips", 30, hands=1, opponent="random")
    assert 0 < result.lead_interval[0] < result.lead < result.lead_interval[1]
    assert "against random" in repr(result)


def test_progress_and_plot():
    import matplotlib

    matplotlib.use("agg")
    reports = []
    result = simulate("betsy-ross", first, 20, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports) and reports[-1] == (20, 20)
    axes = result.plot()
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Score", "Games")
    assert sum(bar.get_height() for bar in axes.patches) == 20
