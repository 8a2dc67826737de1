"""A small pool of worker processes."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import lru_cache
from queue import SimpleQueue
from threading import Lock, Semaphore
from typing import Any, BinaryIO

import cloudpickle

from cardkit.child import Child, send, serve_parent, start_child
from cardkit.errors import CardkitError

ADDRESS, KEY = "CARDKIT_POOL_ADDRESS", "CARDKIT_POOL_KEY"
"""The environment variables that lead to a shared pool."""
REMEMBERED = 128


class WorkerError(CardkitError):
    """A worker crashed, or could not be reached."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pack(function: Callable[..., Any], *args: object) -> bytes:
    job: bytes = cloudpickle.dumps((function, args))
    return job


def unpack(reply: bytes) -> Any:
    """Return what a job returned, or raise what it raised."""
    error, result = pickle.loads(reply)
    if error is not None:
        raise error
    return result


def _failure(error: BaseException) -> bytes:
    try:
        reply = pickle.dumps((error, None))
        pickle.loads(reply)
    except Exception:
        return _failure(CardkitError(f"{type(error).__name__}: {error}"))
    return reply


class _Remembered:
    def __init__(self) -> None:
        self.running, self.reply = Lock(), b""


class Pool:
    """Starts workers as they are needed. Slow jobs never hold all of them, if there are two or more."""

    def __init__(self, size: int) -> None:
        self._places, self._slow_places = Semaphore(size), Semaphore(max(1, size - 1))
        self._lock = Lock()
        self._workers: set[Child] = set()
        self._idle: list[Child] = []
        self._closed = False
        self._remembered = lru_cache(REMEMBERED)(lambda job: _Remembered())

    def run(self, job: bytes, slow: bool = False, wanted: Callable[[], bool] = lambda: True) -> bytes:
        """Wait for a worker, then for its reply to a packed job, unless that is no longer wanted."""
        with self._slow_places if slow else nullcontext(), self._places:
            worker = self._take() if wanted() else None
            if worker is None:
                return _failure(WorkerError("The coach's workers have stopped."))
            assert worker.stdout
            try:
                send(worker, job)
                reply: bytes = pickle.load(worker.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._end(worker)
                return _failure(WorkerError("One of the coach's workers crashed."))
            self._idle.append(worker)
            return reply

    def run_once(self, job: bytes) -> bytes:
        """Run a slow job, unless the same one has already succeeded or is running now."""
        with self._lock:
            kept = self._remembered(job)
        with kept.running:
            if kept.reply:
                return kept.reply
            reply = self.run(job, slow=True)
            error, _ = pickle.loads(reply)
            if error is None:
                kept.reply = reply
            return reply

    def call(self, function: Callable[..., Any], *args: object) -> Any:
        return unpack(self.run(pack(function, *args)))

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in list(self._workers):
            self._end(worker)

    def _take(self) -> Child | None:
        with self._lock:
            if self._closed:
                return None
            while self._idle:
                worker = self._idle.pop()  # the last used has the most loaded already
                if worker.poll() is None:
                    return worker
                self._end(worker)
            environment = {name: value for name, value in os.environ.items() if name not in (ADDRESS, KEY)}
            worker = start_child(__name__, environment=environment)
            self._workers.add(worker)
            return worker

    def _end(self, worker: Child) -> None:
        with suppress(OSError, ValueError), worker:  # leaving closes its pipes and waits for it
            worker.kill()
        self._workers.discard(worker)


def _work(jobs: SimpleQueue[bytes], sink: BinaryIO) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    if hasattr(os, "nice"):
        os.nice(10)  # a player's move comes before anyone's simulation
    while True:
        try:
            function, args = pickle.loads(jobs.get())
            reply = cloudpickle.dumps((None, function(*args)))
        except Exception as error:
            reply = _failure(error)
        sys.stdout.flush()
        pickle.dump(reply, sink)
        sink.flush()


if __name__ == "__main__":
    serve_parent(_work)
