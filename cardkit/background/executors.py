"""The executors that stay in this process."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


def start_thread(work: Callable[[], object]) -> Thread | None:
    """None where there are no threads. Unlike a `ThreadPoolExecutor`'s, this one never holds up an exit."""
    thread = Thread(target=work, daemon=True)
    try:
        thread.start()
    except RuntimeError:
        return None
    return thread


def settle(future: Future[T], call: Callable[[], T]) -> None:
    try:
        result = call()
    except BaseException as error:
        future.set_exception(error)
    else:
        future.set_result(result)


class Inline(Executor):
    """Makes each call at once, so its future is already done."""

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        self._start(partial(settle, future, partial(function, *args, **kwargs)))
        return future

    def _start(self, work: Callable[[], None]) -> None:
        work()


class Threads(Inline):
    """Makes each call on a thread of its own, or inline if it cannot have one."""

    def _start(self, work: Callable[[], None]) -> None:
        if not start_thread(work):
            work()
