"""Stopping work that has ceased to make progress, such as a student's endless loop."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

from cardkit.background.executors import settle, start_thread

T = TypeVar("T")
TICK = 0.05


class Stalled(BaseException):
    """Not an Exception, which the work might catch."""


def run_watched(work: Callable[[], T], progress: Callable[[], object], seconds: float) -> T:
    """Do the work, but raise Stalled if `progress` gives one true value for that long."""
    last, since = None, monotonic()

    def check() -> None:
        nonlocal last, since
        if not (now := progress()) or now != last:
            last, since = now, monotonic()
        elif monotonic() - since >= seconds:
            raise Stalled

    future: Future[T] = Future()
    if not (thread := start_thread(partial(settle, future, work))):
        return _traced(work, check)
    try:
        while not wait([future], TICK).done:
            check()
    except BaseException:  # the user's own interrupt too
        from ctypes import c_ulong, py_object, pythonapi

        # Python has no other way to stop a thread. A process could be killed, but its prints would be lost.
        pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident or 0), py_object(KeyboardInterrupt))
        raise
    return future.result()


def _traced(work: Callable[[], T], check: Callable[[], None]) -> T:
    """With no thread to watch from, check between the lines of any code but cardkit's own."""
    due, before = 0.0, sys.gettrace()

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + TICK
            check()
        return on_line

    sys.settrace(lambda frame, *_: None if frame.f_globals.get("__name__", "")[:8] == "cardkit." else on_line)
    try:
        return work()
    finally:
        sys.settrace(before)
