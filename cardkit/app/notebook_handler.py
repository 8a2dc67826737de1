"""Serves a notebook: its page at once, and then the one widget that Voila brings to life in it."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote

from nbformat.v4 import new_code_cell, new_notebook
from voila.tornado.handler import TornadoVoilaHandler

from cardkit.app.lesson_markdown import UNREADABLE, markdown_in
from cardkit.app.lesson_page import lesson_page
from cardkit.boards.scene import render
from cardkit.errors import CardkitError
from cardkit.notebook_files import DASHBOARD

TEMPLATES = Path(__file__).parent / "voila"
STEP_COOKIE = "cardkit-step"
"""The step at which this browser left a lesson. templates/served/steps.js sets it, for that lesson's path."""


class NotebookHandler(TornadoVoilaHandler):  # type: ignore[misc]
    course_map = f"{DASHBOARD}?page=course"
    code = ""
    """All that Voila is given to run."""

    @property
    def contents_manager(self) -> Any:
        return SimpleNamespace(
            get=lambda path: {"type": "notebook", "path": path, "content": _notebook(self.code)}
        )

    async def serve(self, path: str) -> None:
        """`path` is that of a notebook which exists. Raises CardkitError, with nothing sent, if it is damaged."""
        file = Path(self.settings["contents_manager"].root_dir, path)
        if file.name == DASHBOARD:  # always the package's own
            self.code = "from cardkit.app.dashboard import dashboard; dashboard()"
            page = render("served/page.html", "cardkit.app", title="cardkit", on_site=False)
        else:
            self.code = f"from cardkit.app.lesson_runner import lesson_runner; lesson_runner({str(file)!r})"
            page = self._lesson(file)
        _ = self.xsrf_token  # sets the cookie that a closing page needs to end its kernel
        self.set_header("Cache-Control", "no-store")
        self.write(page)
        self.flush()
        await super().get(path)

    def _lesson(self, file: Path) -> str:
        address = self.get_argument("step", None) or unquote(self.get_cookie(STEP_COOKIE, ""))
        markdown = markdown_in(file.parent)
        try:
            return lesson_page(file, address, "all" in self.request.arguments, self.course_map, markdown)
        except UNREADABLE as error:
            raise CardkitError(f"{file.name} cannot be read as a notebook.") from error


def _notebook(code: str) -> Any:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=[new_code_cell(code)], metadata={"kernelspec": kernel})
