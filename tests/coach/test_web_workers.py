"""Python's side of a site's web workers, with a stand-in for the script that runs them."""

import pytest

from cardkit.background import submit
from cardkit.background.pool import WorkerError
from cardkit.background.web_workers import WebWorkers, hear, think
from cardkit.boards.thinker import Thinker


class Thinkers:
    def __init__(self):
        self.jobs, self.cancelled = [], []

    def submit(self, number, job, slow):
        self.jobs.append((number, job))

    def cancel(self, number):
        self.cancelled.append(number)

    def work(self):
        for number, job in self.jobs:
            hear(
                "answered", number, think(job, lambda *counts, number=number: hear("progress", number, *counts))
            )


@pytest.fixture
def thinkers(monkeypatch):
    monkeypatch.setattr(WebWorkers, "thinkers", Thinkers())
    yield WebWorkers.thinkers
    assert not WebWorkers.waiting


def test_a_new_question_cancels_the_old_whose_late_answer_is_ignored(thinkers):
    answers = []
    thinker = Thinker(lambda: answers.append(thinker.ask("hint", 2, abs, -2)))
    assert thinker.ask("hint", 1, abs, -1) is None and thinker.ask("hint", 2, abs, -2) is None
    assert thinkers.cancelled == [thinkers.jobs[0][0]] and thinker.waiting("hint").tone == "busy"
    thinkers.work()
    assert answers == [2]


def test_progress_and_errors_come_back(thinkers):
    heard = []
    job = WebWorkers(progress=lambda *counts: heard.append(counts)).submit(lambda report: report(1, 2) or 1 / 0)
    thinkers.work()
    assert heard == [(1, 2)] and isinstance(job.exception(), ZeroDivisionError)


def test_a_caller_that_waits_does_the_work_itself(thinkers):
    assert submit(abs, -3).result() == 3
    assert thinkers.cancelled == [thinkers.jobs[0][0]]


def test_with_no_worker_a_job_runs_here_but_one_that_crashed_a_worker_does_not(thinkers):
    refused, crashed = submit(abs, -4), submit(abs, -5)
    for news, (number, _) in zip(("refused", "crashed"), thinkers.jobs, strict=True):
        hear(news, number)
    assert refused.done() and refused.result() == 4
    assert isinstance(crashed.exception(), WorkerError)
