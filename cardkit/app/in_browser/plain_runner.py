"""A lesson's cells, run with no IPython."""

import ast
from contextlib import redirect_stdout
from html import escape
from io import StringIO
from pathlib import Path
from typing import Any

from cardkit.app.cell_runner import Runner, failure
from cardkit.lessons.lesson_steps import MAGIC, Cell, cells_of, read_notebook

FORMS = {"text/html": "_repr_html_", "image/svg+xml": "_repr_svg_"}


class PlainRunner(Runner):
    def __init__(self, path: Path) -> None:
        super().__init__(cells_of(read_notebook(path)), {"__name__": "__main__"})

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
