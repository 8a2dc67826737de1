"""An executor of worker processes. Unlike the standard one, it loses only one job to a crash."""

import os
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from functools import partial
from threading import Lock, Semaphore
from typing import Any, TypeVar

import cloudpickle

from cardkit.background.child import Child, send, start_child
from cardkit.background.executors import Threads
from cardkit.errors import CardkitError

T = TypeVar("T")
ADDRESS, KEY = "CARDKIT_POOL_ADDRESS", "CARDKIT_POOL_KEY"
"""The environment variables that lead to a shared pool."""


class WorkerError(CardkitError):
    """A worker crashed, or could not be reached."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reply_to(call: Callable[[], object]) -> bytes:
    """A pickled (error, result)."""
    try:
        reply: bytes = cloudpickle.dumps((None, call()))
    except Exception as error:
        try:
            pickle.loads(reply := pickle.dumps((error, None)))
        except Exception:
            reply = pickle.dumps((CardkitError(f"{type(error).__name__}: {error}"), None))
    return reply


def result_of(reply: bytes) -> Any:
    error, result = pickle.loads(reply)
    if error is not None:
        raise error
    return result


class Remote(Threads, ABC):
    """Sends each call to another process, while a thread waits for the reply."""

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # Pickling here fixes the arguments before the caller can change them.
        return super().submit(self._result, cloudpickle.dumps(partial(function, *args, **kwargs)))

    def _result(self, job: bytes) -> Any:
        return result_of(self.run(job))

    @abstractmethod
    def run(self, job: bytes) -> bytes:
        """Turn a pickled call into a pickled (error, result)."""


class Pool(Remote):
    """Starts workers as they are needed. Slow jobs never hold all of them, if there are two or more."""

    def __init__(self, size: int) -> None:
        self._places, self._slow_places = Semaphore(size), Semaphore(max(1, size - 1))
        self._lock = Lock()
        self._workers: set[Child] = set()
        self._idle: list[Child] = []
        self._closed = False

    def run(self, job: bytes, slow: bool = False, wanted: Callable[[], bool] = lambda: True) -> bytes:
        with self._slow_places if slow else nullcontext(), self._places:
            while wanted():
                worker, was_idle = self._take()
                assert worker.stdout
                begun = False
                try:
                    send(worker, job)
                    begun = pickle.load(worker.stdout)
                    reply: bytes = pickle.load(worker.stdout)
                except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                    self._end(worker)
                    if begun or not was_idle:  # otherwise it died while idle, and another can have the job
                        raise WorkerError("A background worker crashed.") from None
                else:
                    self._idle.append(worker)
                    return reply
        raise WorkerError("The job is no longer wanted.")

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the workers at once. Any job that is not done fails."""
        with self._lock:
            self._closed = True
        for worker in list(self._workers):
            self._end(worker)

    def _take(self) -> tuple[Child, bool]:
        with self._lock:
            if self._closed:
                raise WorkerError("The background workers have stopped.")
            if self._idle:
                return self._idle.pop(), True  # the last used has the most loaded already
            environment = {name: value for name, value in os.environ.items() if name not in (ADDRESS, KEY)}
            try:
                worker = start_child("cardkit.background.worker", environment=environment)
            except OSError as error:
                raise WorkerError(f"A background worker could not start: {error}") from error
            self._workers.add(worker)
            return worker, False

    def _end(self, worker: Child) -> None:
        with suppress(OSError, ValueError), worker:  # leaving closes its pipes and waits for it
            worker.kill()
        self._workers.discard(worker)
