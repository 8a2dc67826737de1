"""A site's pages: the dashboard, and one for each lesson."""

import re
from collections.abc import Callable
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from cardkit.app.lesson_markdown import UNREADABLE, markdown_in
from cardkit.app.lesson_page import lesson_page
from cardkit.boards.links import site_page
from cardkit.boards.scene import render
from cardkit.errors import CardkitError
from cardkit.lessons.course import lessons_in
from cardkit.lessons.lesson_steps import Cell

NOTEBOOK_LINK = re.compile(r'(?<=href=")(?:\./)?([^"/:?#]+)\.ipynb')


def pages(folder: Path, app: str, runtime: str) -> dict[str, bytes]:
    """`app` and `runtime` are the site's folders of cardkit's files and of Pyodide's."""

    def ended(page: str, lesson: str = "") -> bytes:
        return (
            page + render("site/ending.html", "cardkit.app", app=app, runtime=runtime, lesson=lesson)
        ).encode()

    made = {"index.html": ended(render("served/page.html", "cardkit.app", title="cardkit", on_site=True))}
    lessons = [lesson.file for lesson in lessons_in(folder)]
    markdown = _linked(markdown_in(folder), lessons)
    for file in lessons:
        try:
            page = lesson_page(folder / file, "", False, "./?page=course", markdown, on_site=True)
        except UNREADABLE as error:
            raise CardkitError(f"{file} cannot be read as a notebook. Mend it, or move it away.") from error
        made[site_page(file)] = ended(page, file)
    return made


def _linked(markdown: Callable[[Cell], str], lessons: list[str]) -> Callable[[Cell], str]:
    """With each link to a lesson's notebook turned to its page."""

    def turned(link: re.Match[str]) -> str:
        return site_page(link[0]) if unquote(unescape(link[1])) + ".ipynb" in lessons else link[0]

    return lambda cell: NOTEBOOK_LINK.sub(turned, markdown(cell))
