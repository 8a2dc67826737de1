"""A served lesson's cells, run by the page's kernel."""

import asyncio
import io
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from contextvars import copy_context
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Output

from cardkit.app.cell_runner import Runner, failure
from cardkit.boards.widget import Board
from cardkit.lessons.lesson_steps import Cell, cells_of, read_notebook

PAGE_SENT_SECONDS = 0.1
"""Time for the kernel to answer the server, which is holding back the end of the page."""


def lesson_runner(path: str) -> Board:
    """The one widget that a lesson's page starts with. Its other end is static/runner.js."""
    runner = KernelRunner(cells_of(read_notebook(Path(path))), get_ipython())
    asyncio.get_running_loop().call_later(PAGE_SENT_SECONDS, runner.prepare)
    return Board(runner, "lesson")


class KernelRunner(Runner):
    def __init__(self, cells: list[Cell], shell: Any) -> None:
        super().__init__(cells, shell.user_ns)
        self.shell = shell

    def bundle(self, value: object) -> dict[str, Any]:
        return dict(self.shell.display_formatter.format(value)[0])

    def run_whole(self, cell: Cell) -> dict[str, str]:
        """With its printing, plots and widgets, but without the warnings and tracebacks that show its code."""
        shell, output = self.shell, Output()
        usual = shell._showtraceback, shell.loop_runner
        shell._showtraceback, shell.loop_runner = lambda *traceback: None, _await_on_a_thread
        try:
            with output, redirect_stderr(io.StringIO()):
                # IPython finds a closing semicolon in its history, which this run is not in.
                ran = shell.run_cell(cell.source + "\npass" * cell.source.rstrip().endswith(";"))
        finally:
            shell._showtraceback, shell.loop_runner = usual
        error = ran.error_before_exec or ran.error_in_exec
        return {"output": output.model_id} | (failure(error) if error else {})


def _await_on_a_thread(cell: Coroutine[Any, Any, Any]) -> Any:
    """A cell that uses `await` cannot have the kernel's own loop, which is busy with the browser's message."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(copy_context().run, asyncio.run, cell).result()
