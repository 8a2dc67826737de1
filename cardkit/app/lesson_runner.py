"""Runs a served lesson's cells, each when its step is first shown. A browser can only say which step that is."""

import asyncio
import io
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from contextvars import copy_context
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Output

from cardkit.app.lesson_page import static_html
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, Screen, Visitor
from cardkit.boards.widget import Board
from cardkit.errors import CardkitError
from cardkit.lessons.catalogue import exercise_ids
from cardkit.lessons.lesson_steps import Cell, cells_of, read_notebook
from cardkit.lessons.progress import done_by

PAGE_SENT_SECONDS = 0.1
"""Time for the kernel to answer the server, which is holding back the end of the page."""


def lesson_runner(path: str) -> Board:
    """The one widget that a lesson's page starts with. Its other end is static/runner.js."""
    runner = Runner(cells_of(read_notebook(Path(path))), get_ipython())
    asyncio.get_running_loop().call_later(PAGE_SENT_SECONDS, runner.prepare)
    return Board(runner, "lesson")


class Runner(Screen):
    def __init__(self, cells: list[Cell], shell: Any) -> None:
        super().__init__()
        self.cells, self.shell = {cell.index: cell for cell in cells if cell.is_code}, shell
        self.results: dict[int, dict[str, str]] = {}
        """For each cell that has run: its `board` or `output` widget, or its `html`, and why it `failed`."""
        self.asked: int | None = None
        self.exercises: set[str] = set()

    def prepare(self) -> None:
        """Load what the first step needs, while the browser is loading its own scripts."""
        for cell in takewhile(lambda cell: cell.only_imports, self.cells.values()):
            self._run_once(cell)
        if any(cell.is_table for cell in self.cells.values()):
            exercise_ids()

    def greet(self, visitor: Visitor) -> None:
        """Only now is it known whose progress may be shown."""
        super().greet(visitor)
        self.exercises = {name for cell in self.cells.values() for name in cell.exercises}
        self.asked = None

    def scene(self) -> Scene:
        solved = self.exercises and self.exercises & {name for name, _ in done_by(self.visitor)}
        reader = sha256(self.visitor.player.encode()).hexdigest()[:12]
        data = {"runner": True, "solved": sorted(solved), "reader": reader, "cell": self.asked}
        result = None if self.asked is None else self.results[self.asked]
        return Scene(data=data | {"result": result}, messages=self.notes)

    def do_poll(self, action: Action) -> None:
        self.asked = None

    def do_run(self, action: Action) -> None:
        """Run a cell, after all those before it that it might need. None runs twice."""
        wanted = action.number()
        if wanted not in self.cells:
            raise CardkitError("This lesson has been changed since the page was opened. Reload the page.")
        needed = [cell for index, cell in self.cells.items() if index < wanted and not cell.stands_alone]
        for cell in (*needed, self.cells[wanted]):
            self._run_once(cell)
        # An import has no place on the page, so the cell that fails for want of it gives its reason.
        causes = [self.results[cell.index].get("failed") for cell in needed if cell.only_imports]
        if "failed" in self.results[wanted] and any(causes):
            self.results[wanted]["failed"] = next(filter(None, causes))
        self.asked = wanted

    def _run_once(self, cell: Cell) -> None:
        if cell.index not in self.results:
            self.results[cell.index] = self._run(cell)

    def _run(self, cell: Cell) -> dict[str, str]:
        try:
            if cell.only_imports:
                exec(cell.source, self.shell.user_ns)
                return {}
            if not cell.stands_alone:
                return self._run_as_jupyter_would(cell)
            value = eval(cell.source, self.shell.user_ns)
        except Exception as error:
            return _failure(error)
        if isinstance(value, Board):
            return {"board": value.model_id}
        return {"html": static_html(self.shell.display_formatter.format(value)[0])}

    def _run_as_jupyter_would(self, cell: Cell) -> dict[str, str]:
        """With its printing, plots and widgets, but without the warnings and tracebacks that show its code."""
        shell, output = self.shell, Output()
        usual = shell._showtraceback, shell.loop_runner
        shell._showtraceback, shell.loop_runner = lambda *traceback: None, _await_on_a_thread
        try:
            with output, redirect_stderr(io.StringIO()):
                ran = shell.run_cell(cell.source)
        finally:
            shell._showtraceback, shell.loop_runner = usual
        error = ran.error_before_exec or ran.error_in_exec
        return {"output": output.model_id} | (_failure(error) if error else {})


def _await_on_a_thread(cell: Coroutine[Any, Any, Any]) -> Any:
    """A cell that uses `await` cannot have the kernel's own loop, which is busy with the browser's message."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(copy_context().run, asyncio.run, cell).result()


def _failure(error: BaseException) -> dict[str, str]:
    return {"failed": str(error) if isinstance(error, CardkitError) else f"{type(error).__name__}: {error}"}
