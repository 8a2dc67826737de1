"""On a static site, jobs go to other Pythons in the browser. Their replies come between one action and the next."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, ClassVar, Protocol, TypeVar

import cloudpickle

from cardkit.background.executors import settle
from cardkit.background.pool import WorkerError, reply_to, result_of

T = TypeVar("T")
Progress = Callable[[int, int], object]
_numbers = count()


class Thinkers(Protocol):
    """The class in `app/site/static/thinkers.js`."""

    def submit(self, number: int, job: str, slow: bool, /) -> None: ...
    def cancel(self, number: int, /) -> None: ...


class Job(Future[T]):
    """It can be cancelled until it is done."""

    def __init__(self, pickled: bytes, progress: Progress | None) -> None:
        super().__init__()
        self.pickled, self.progress = pickled, progress

    def run_here(self) -> None:
        if not self.done():
            settle(self, partial(_call, self.pickled, self.progress))

    # With one thread, no reply could come during a wait.
    def result(self, timeout: float | None = None) -> T:
        self.run_here()
        return super().result()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        self.run_here()
        return super().exception()


@dataclass
class WebWorkers(Executor):
    slow: bool = False
    progress: Progress | None = None
    """If given, each function gets one more argument, whose calls are passed on to this."""

    thinkers: ClassVar[Thinkers | None] = None
    waiting: ClassVar[dict[int, Job[Any]]] = {}

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        thinkers, number = self.thinkers, next(_numbers)
        assert thinkers
        pickled = cloudpickle.dumps((partial(function, *args, **kwargs), self.progress is not None))
        job = self.waiting[number] = Job[T](pickled, self.progress)

        def drop(_: object) -> None:
            if self.waiting.pop(number, None):  # it was cancelled, or done here
                thinkers.cancel(number)

        job.add_done_callback(drop)
        thinkers.submit(number, b64encode(pickled).decode(), self.slow)
        return job


def has_web_workers() -> bool:
    return WebWorkers.thinkers is not None


def hear(news: str, number: int, *details: Any) -> None:
    """Take in what became of a job."""
    if not (job := WebWorkers.waiting.get(number)):
        return
    if news == "progress":
        if job.progress:
            job.progress(*details)
        return
    del WebWorkers.waiting[number]
    if news == "answered":
        settle(job, partial(result_of, b64decode(details[0])))
    elif news == "refused":  # no worker could start
        job.run_here()
    else:
        job.set_exception(WorkerError("A background worker crashed."))


def think(job: str, progress: Progress) -> str:
    """A worker's reply to a job."""
    return b64encode(reply_to(partial(_call, b64decode(job), progress))).decode()


def _call(pickled: bytes, progress: Progress | None) -> Any:
    call, reports = pickle.loads(pickled)
    return call(progress) if reports else call()
