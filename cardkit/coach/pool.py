"""A small pool of worker processes.

Each is a fresh interpreter on a pair of pipes. Unlike `multiprocessing`, that never runs the user's script
again, a crash costs only one job, and a worker ends when its pipe closes, however its parent died.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import lru_cache
from queue import SimpleQueue
from threading import Lock, Semaphore, Thread
from typing import Any, BinaryIO

import cloudpickle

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


class Pool:
    """Starts workers as they are needed. Slow jobs never hold all of them, if there are two or more."""

    def __init__(self, size: int) -> None:
        self._places, self._slow_places = Semaphore(size), Semaphore(max(1, size - 1))
        self._lock = Lock()
        self._workers: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False
        self._memory: Callable[[bytes], tuple[Any, list[bytes]]] = lru_cache(REMEMBERED)(
            lambda job: (Lock(), [])
        )

    def run(self, job: bytes, slow: bool = False, wanted: Callable[[], bool] = lambda: True) -> bytes:
        """Wait for a worker, then for its reply to a packed job, unless that is no longer wanted."""
        with self._slow_places if slow else nullcontext(), self._places:
            worker = self._take() if wanted() else None
            if worker is None:
                return _failure(WorkerError("The coach's workers have stopped."))
            assert worker.stdin and worker.stdout
            try:
                pickle.dump(job, worker.stdin)
                worker.stdin.flush()
                reply: bytes = pickle.load(worker.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._end(worker)
                return _failure(WorkerError("One of the coach's workers crashed."))
            self._idle.append(worker)
            return reply

    def run_once(self, job: bytes) -> bytes:
        """Run a slow job, unless the same one has already succeeded or is running now."""
        with self._lock:
            running, replies = self._memory(job)
        with running:
            reply = replies[0] if replies else self.run(job, slow=True)
            if not replies and pickle.loads(reply)[0] is None:
                replies.append(reply)
        return reply

    def call(self, function: Callable[..., Any], *args: object) -> Any:
        return unpack(self.run(pack(function, *args)))

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in list(self._workers):
            self._end(worker)

    def _take(self) -> subprocess.Popen[bytes] | None:
        with self._lock:
            if self._closed:
                return None
            while self._idle:
                worker = self._idle.pop()  # the last used has the most loaded already
                if worker.poll() is None:
                    return worker
                self._end(worker)
            worker = _start_worker()
            self._workers.add(worker)
            return worker

    def _end(self, worker: subprocess.Popen[bytes]) -> None:
        with suppress(OSError, ValueError), worker:  # leaving closes its pipes and waits for it
            worker.kill()
        self._workers.discard(worker)


def _start_worker() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in (ADDRESS, KEY)}
    environment["PYTHONPATH"] = os.pathsep.join(str(folder) or os.curdir for folder in sys.path)
    environment["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start idle threads for every core
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    if hasattr(os, "nice"):
        os.nice(10)  # a player's move comes before anyone's simulation
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A job that prints or reads must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(source, jobs), daemon=True).start()
    while True:
        try:
            function, args = pickle.loads(jobs.get())
            reply = cloudpickle.dumps((None, function(*args)))
        except Exception as error:
            reply = _failure(error)
        sys.stdout.flush()
        pickle.dump(reply, sink)
        sink.flush()


def _listen(source: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    try:
        while True:
            jobs.put(pickle.load(source))
    finally:
        os._exit(0)  # the parent has gone, so stop even in the middle of a job


if __name__ == "__main__":
    try:
        _work()
    finally:
        os._exit(1)  # an ordinary exit would wait on the pipe that is being read
