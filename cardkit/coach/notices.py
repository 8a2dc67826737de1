"""Saying that work is under way, in a line that goes when the work is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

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
def progress_bar(total: int) -> Iterator[Progress]:
    """A bar in a notebook or a terminal, and nothing in a log."""
    from tqdm import tqdm

    file: Any = NotebookLine() if in_notebook() else sys.stderr
    with tqdm(total=total, file=file, unit=" deals", leave=False, disable=None, ncols=80, miniters=1) as bar:
        yield lambda done, _: bar.update(done - bar.n)


def compiling() -> bool:
    """Whether another thread is compiling or loading a kernel."""
    lock = getattr(sys.modules.get("numba.core.compiler_lock"), "global_compiler_lock", None)
    return lock is not None and bool(lock.is_locked())
