"""Runs a served lesson's cells, each when its step is first shown. A browser can only say which step that is."""

from abc import abstractmethod
from hashlib import sha256
from itertools import takewhile
from typing import Any

from cardkit.app.lesson_page import static_html
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action, Screen, Visitor
from cardkit.boards.widget import Board
from cardkit.errors import CardkitError
from cardkit.lessons.catalogue import exercise_ids
from cardkit.lessons.lesson_steps import Cell
from cardkit.lessons.progress import done_by


class Runner(Screen):
    def __init__(self, cells: list[Cell], names: dict[str, Any]) -> None:
        super().__init__()
        self.cells, self.names = {cell.index: cell for cell in cells if cell.is_code}, names
        self.results: dict[int, dict[str, str]] = {}
        """For each cell that has run: its `board` or `output` widget, or its `html`, and why it `failed`."""
        self.asked: int | None = None
        self.exercises: set[str] = set()

    def prepare(self) -> None:
        """Load what the first step needs, while the browser is loading its own scripts."""
        for cell in takewhile(lambda cell: cell.only_imports, self.cells.values()):
            self._run_once(cell)
        if next((cell.is_table for cell in self.cells.values() if cell.shows), False):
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
                exec(cell.source, self.names)
                return {}
            if not cell.stands_alone:
                return self.run_whole(cell)
            value = eval(cell.source, self.names)
        except Exception as error:
            return failure(error)
        return self.shown(value)

    def shown(self, value: object) -> dict[str, str]:
        return (
            {"board": value.model_id} if isinstance(value, Board) else {"html": static_html(self.bundle(value))}
        )

    @abstractmethod
    def bundle(self, value: object) -> dict[str, Any]:
        """A value's forms, by media type."""

    @abstractmethod
    def run_whole(self, cell: Cell) -> dict[str, str]:
        """Run a cell that may print, plot or define things."""


def failure(error: BaseException) -> dict[str, str]:
    return {"failed": str(error) if isinstance(error, CardkitError) else f"{type(error).__name__}: {error}"}
