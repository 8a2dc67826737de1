import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from cardkit import BadOption, CardkitError, new_game
from cardkit.background.pool import KEY, Pool
from cardkit.coach import workers
from cardkit.coach.hints import hint
from cardkit.coach.workers import shared_pool, submit
from tests.support import ROOT

WAIT = 120


def until(condition):
    deadline = time.monotonic() + WAIT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_notebook_uses_a_thread():
    assert submit(os.getpid).result(WAIT) == os.getpid()
    assert submit(threading.get_ident).result(WAIT) != threading.get_ident()
    assert isinstance(submit(new_game, "snap").exception(WAIT), BadOption)
    assert workers.warm_up("pinochle").result(WAIT) is None


def test_the_pool_remembers_answers_but_not_failures(tmp_path):
    with shared_pool(2):
        together = [submit(os.urandom, 16, remember=True) for _ in range(4)]
        assert len({each.result(WAIT) for each in together}) == 1
        assert submit(os.urandom, 16).result(WAIT) != together[0].result()
        assert submit((tmp_path / "late").read_text, remember=True).exception(WAIT)
        (tmp_path / "late").write_text("here")
        assert submit((tmp_path / "late").read_text, remember=True).result(WAIT) == "here"


def test_the_pool_answers_raises_and_recovers():
    with shared_pool(2):
        worker = submit(os.getpid).result(WAIT)
        assert submit(print, "not for the pipe").result(WAIT) is None
        assert isinstance(submit(new_game, "snap").exception(WAIT), BadOption)
        assert submit(os.getpid).result(WAIT) == worker != os.getpid()
        with pytest.raises(CardkitError, match="crashed"):
            submit(os._exit, 1).result(WAIT)
        worker = submit(os.getpid).result(WAIT)
    assert not psutil.pid_exists(worker) and not workers.is_shared()


def test_a_worker_that_died_while_idle_fails_no_job():
    with shared_pool(2):
        for _ in range(3):
            psutil.Process(worker := submit(os.getpid).result(WAIT)).kill()
            assert submit(os.getpid).result(WAIT) != worker


def test_a_job_that_crashes_is_not_run_again(tmp_path):
    def crash():
        with (tmp_path / "runs").open("a") as file:
            file.write("x")
        os._exit(1)

    with Pool(1) as pool:
        assert list(pool.map(abs, [-1, -2])) == [1, 2]
        assert "crashed" in str(pool.submit(crash).exception(WAIT))
    assert (tmp_path / "runs").read_text() == "x"


def test_a_wrong_key_is_refused(monkeypatch):
    with shared_pool(2):
        with monkeypatch.context() as patch:
            patch.setenv(KEY, "wrong")
            with pytest.raises(CardkitError, match="cannot be reached"):
                submit(os.getpid).result(WAIT)
        assert submit(abs, -1).result(WAIT) == 1


def test_slow_jobs_leave_a_worker_for_hints(tmp_path):
    def hold(started):
        started.touch()
        time.sleep(10 * WAIT)

    with shared_pool(2):
        slow = [submit(hold, tmp_path / str(number), slow=True) for number in range(4)]
        until(lambda: any(tmp_path.iterdir()))
        assert submit(abs, -1).result(WAIT) == 1
        assert not any(future.done() for future in slow)
    assert all(isinstance(future.exception(WAIT), CardkitError) for future in slow)


def test_a_page_gets_a_hint_without_loading_numpy():
    page = """
import sys
from cardkit import new_game
from cardkit.coach import hints, workers
print(workers.submit(hints.hint_for, "pinochle", new_game("pinochle", deal=1).view()).result().move)
assert "numpy" not in sys.modules
"""
    expected = hint(new_game("pinochle", deal=1)).move
    with shared_pool():
        assert subprocess.check_output([sys.executable, "-c", page], text=True, cwd=ROOT).strip() == expected


def test_a_busy_worker_ends_when_its_server_is_killed():
    script = """
import os, time
from cardkit.coach.workers import shared_pool, submit
with shared_pool(2):
    submit(lambda: (print(os.getpid(), flush=True), time.sleep(600))).result()
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, cwd=ROOT) as server:
        try:
            assert int(server.stderr.readline()) != server.pid
        finally:
            server.kill()
        server.communicate(timeout=WAIT)  # the worker holds this pipe open for as long as it lives
