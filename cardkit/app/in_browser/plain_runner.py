"""A lesson's cells, run with no IPython."""

import ast
from contextlib import redirect_stdout
from dataclasses import replace
from html import escape
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cardkit.app.cell_runner import Runner, failure
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action
from cardkit.boards.thinker import Thinker
from cardkit.lessons.lesson_steps import MAGIC, Cell, cells_of, read_notebook

FORMS = {"text/html": "_repr_html_", "image/svg+xml": "_repr_svg_"}
ASK_AGAIN_MS = 200
NEEDS_A_NOTEBOOK = (
    '<p class="ck-edit">This step uses widgets, which only a notebook can show. '
    '<a href="lite/lab/index.html?path={}">Open the notebook</a></p>'
)


class PlainRunner(Runner):
    def __init__(self, path: Path) -> None:
        super().__init__(cells_of(read_notebook(path)), {"__name__": "__main__"})
        self.path, self.thinker, self.drawing = path, Thinker(lambda: None), False

    def do_run(self, action: Action) -> None:
        """A lab's chart plays hundreds of games, so another worker draws it while the browser asks again."""
        cell, self.drawing = self.cells.get(action.number()), False
        if cell and cell.index not in self.results and _is_chart(cell):
            result = self.thinker.ask("chart", cell.index, _run_apart, self.path, cell.index, slow=True)
            if result is None and self.thinker.waiting("chart").tone == "busy":
                self.asked, self.drawing = None, True
                return
            if result and "html" in result:
                self.results[cell.index] = result
        self.thinker.forget()
        super().do_run(action)

    def scene(self) -> Scene:
        return replace(super().scene(), auto=("poll", ASK_AGAIN_MS) if self.drawing else None)

    def do_poll(self, action: Action) -> None:
        self.drawing = False
        super().do_poll(action)

    def bundle(self, value: object) -> dict[str, Any]:
        if value is None:
            return {}
        forms = {kind: getattr(value, method)() for kind, method in FORMS.items() if hasattr(value, method)}
        return {"text/plain": repr(value)} | {kind: form for kind, form in forms.items() if form}

    def run_whole(self, cell: Cell) -> dict[str, str]:
        try:
            with redirect_stdout(printed := StringIO()):
                result = self.shown(self._value_of(MAGIC.sub(r"\1pass", cell.source)))
        except Exception as error:
            result = failure(error)
            if isinstance(error, ModuleNotFoundError) and error.name == "ipywidgets":
                result = {"html": NEEDS_A_NOTEBOOK.format(quote(self.path.name))}
        if text := printed.getvalue():
            result["html"] = f"<pre>{escape(text)}</pre>{result.get('html', '')}"
        return result

    def _value_of(self, source: str) -> object:
        tree = ast.parse(source)
        last = tree.body[-1] if tree.body and not source.rstrip().endswith(";") else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, "<cell>", "exec"), self.names)
        return (
            eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.names)
            if isinstance(last, ast.Expr)
            else None
        )


def _is_chart(cell: Cell) -> bool:
    return cell.stands_alone and cell.source.startswith("labs.") and not (cell.is_table or cell.exercises)


def _run_apart(path: Path, index: int) -> dict[str, str]:
    runner = PlainRunner(path)
    runner.prepare()
    return runner._run(runner.cells[index])
