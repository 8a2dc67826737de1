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
        return _monitored(work, check) if hasattr(sys, "monitoring") else _traced(work, check)
    try:
        while not wait([future], TICK).done:
            check()
    except BaseException:  # the user's own interrupt too
        from ctypes import c_ulong, py_object, pythonapi

        # Python has no other way to stop a thread. A process could be killed, but its prints would be lost.
        pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident or 0), py_object(KeyboardInterrupt))
        raise
    return future.result()


def _is_trusted(frame: FrameType) -> bool:
    """cardkit's code and Python's own, which run unwatched and so at full speed."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package == "cardkit" or package in sys.stdlib_module_names


def _monitored(work: Callable[[], T], check: Callable[[], None]) -> T:
    """With no thread to watch from, check at each turn of a loop in the user's code."""
    monitoring: Any = vars(sys)["monitoring"]
    tool = next((tool for tool in reversed(range(6)) if not monitoring.get_tool(tool)), None)
    if tool is None:
        return _traced(work, check)
    due = 0.0

    def on_jump(*_: object) -> Any:
        nonlocal due
        if _is_trusted(sys._getframe(1)):
            return monitoring.DISABLE
        if monotonic() >= due:
            check()  # once this raises it does so at every jump, which gets it past a bare `except`
            due = monotonic() + TICK

    monitoring.use_tool_id(tool, "cardkit")
    monitoring.register_callback(tool, monitoring.events.JUMP, on_jump)
    try:
        monitoring.set_events(tool, monitoring.events.JUMP)
        return work()
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)


def _traced(work: Callable[[], T], check: Callable[[], None]) -> T:
    """The same before Python 3.12, and slower."""
    due, before = 0.0, sys.gettrace()

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + TICK
            check()
        return on_line

    sys.settrace(lambda frame, *_: None if _is_trusted(frame) else on_line)
    try:
        return work()
    finally:
        sys.settrace(before)
