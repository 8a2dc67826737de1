"""Stopping work that has ceased to make progress, such as a student's endless loop."""

import ctypes
from collections.abc import Callable
from threading import Thread

from cardkit.coach.notices import compiling

TICK = 0.05


class Stalled(Exception):
    pass


def run_watched(work: Callable[[], None], progress: Callable[[], object], seconds: float) -> None:
    """Do the work on another thread. Raises Stalled if `progress` gives one true value for that long."""
    errors: list[BaseException] = []

    def run() -> None:
        try:
            work()
        except BaseException as error:
            errors.append(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    last, waited = None, 0.0
    try:
        while thread.is_alive():
            thread.join(TICK)
            now = progress()
            waited = waited + TICK if now and now == last and not compiling() else 0
            last = now
            if waited >= seconds:
                raise Stalled
    except BaseException:  # the user's own interrupt too
        _interrupt(thread)
        raise
    if errors:
        raise errors[0]


def _interrupt(thread: Thread) -> None:
    # Python has no other way to stop a thread. A process could be killed, but its prints would miss the notebook.
    assert thread.ident
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident), ctypes.py_object(KeyboardInterrupt)
    )
