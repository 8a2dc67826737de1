"""Work that would hold up a page, done through `concurrent.futures.Executor`.

Where there are no threads or child processes, a static site has web workers. Failing those, it runs inline.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from cardkit.background.executors import Threads
from cardkit.background.shared import SharedPool, is_shared
from cardkit.background.web_workers import WebWorkers, has_web_workers

T = TypeVar("T")


def submit(function: Callable[..., T], *args: object, slow: bool = False, remember: bool = False) -> Future[T]:
    """Start a call: in a web worker or the shared pool if there is one, or else on a thread, or else here and now.

    Mark one that takes seconds as `slow`, so that it delays no quick one. With `remember`, the shared pool
    makes a slow call once, and gives every page that asks the same answer.
    """
    if has_web_workers():
        return WebWorkers(slow).submit(function, *args)
    return (SharedPool(slow, remember) if is_shared() else Threads()).submit(function, *args)
