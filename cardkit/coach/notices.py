"""Saying that work is under way, in a line that goes when the work is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

COMPILING = "Preparing the coach. This takes a few seconds, and only the first time."
Progress = Callable[[int, int], object]
"""Told how many deals are done, and how many there are in all."""


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class NotebookLine:
    """A file whose every write replaces the last. Writing blanks leaves nothing in the stored notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        text = text.strip()
        if text and self._handle is None:
            self._handle = sys.modules["IPython.display"].display({}, raw=True, display_id=True)
        if self._handle is not None:
            self._handle.update({"text/plain": text} if text else {}, raw=True)

    def flush(self) -> None:
        pass


@contextmanager
def progress_bar(total: int, unit: str = "deals") -> Iterator[Progress]:
    """A bar in a notebook or a terminal, and nothing in a log."""
    try:
        from tqdm import tqdm
    except ImportError:  # a site's pages have no use for it
        yield lambda done, total: None
        return
    tqdm.monitor_interval = 0  # its thread is not needed, and a browser has none
    file: Any = NotebookLine() if in_notebook() else sys.stderr
    with tqdm(total=total, file=file, unit=f" {unit}", leave=False, disable=None, ncols=80, miniters=1) as bar:
        yield lambda done, _: bar.update(done - bar.n)


def compiling() -> bool:
    """Whether another thread is compiling or loading a kernel."""
    lock = getattr(sys.modules.get("numba.core.compiler_lock"), "global_compiler_lock", None)
    return lock is not None and bool(lock.is_locked())


def announce_compiling() -> None:
    """From now on, show a line in the notebook whenever a kernel is being compiled."""
    if not in_notebook():
        return
    from numba.core import event

    class Announcer(event.Listener):
        line: NotebookLine
        outermost: object = None  # a kernel compiles those that it calls

        def on_start(self, started: Any) -> None:
            kernel = started.data["dispatcher"]
            if self.outermost is None and kernel.py_func.__module__.startswith("cardkit."):
                self.outermost, self.line = kernel, NotebookLine()
                self.line.write(COMPILING)

        def on_end(self, ended: Any) -> None:
            if ended.data["dispatcher"] is self.outermost:
                self.outermost = None
                self.line.write("")

    event.register("numba:compile", Announcer())  # type: ignore[no-untyped-call]
