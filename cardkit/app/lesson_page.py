"""A lesson's page, made from its notebook alone. Its tables come to life later: see `lesson_runner`."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from cardkit.boards.links import site_page
from cardkit.boards.scene import render
from cardkit.lessons.course import LAB, lessons_in
from cardkit.lessons.lesson_steps import Cell, addresses, find_step, read_notebook, steps_of

INVITATION = re.compile(r"<text[^>]*>[^<]*Run this cell[^<]*</text>")
"""What a stored picture says to someone who is reading the notebook itself."""
STILL = re.compile(r'<div class="ck-still .*?(?:base64,([\w+/=]+)|</div>)', re.DOTALL)
"""A board as JupyterLab saves it, with its picture if it has one."""
WIDGET = re.compile(r"<cardkit |\w+\(children=")
"""How the text starts that is stored for a board, or for a box of widgets."""


def lesson_page(
    path: Path,
    address: str,
    show_all: bool,
    course_map: str,
    markdown: Callable[[Cell], str],
    on_site: bool = False,
) -> str:
    """The page, open at the step with this address, or else at the first. Its body is left open."""
    notebook = read_notebook(path)
    steps = steps_of(notebook)
    opening = find_step(steps, address) or next(iter(steps), None)
    lessons = [lesson for lesson in lessons_in(path.parent) if lesson.readable]
    place = next((index for index, lesson in enumerate(lessons) if lesson.file == path.name), None)
    return render(
        "served/lesson.html",
        "cardkit.app",
        title=path.stem if place is None else lessons[place].title,
        following=None if place is None else next(iter(lessons[place + 1 :]), None),
        file=path.name,
        steps=steps,
        addresses=addresses(steps),
        opening=opening,
        show_all=show_all,
        show_code=notebook["metadata"].get("cardkit", {}).get("show_code"),
        is_lab=place is not None and lessons[place].level == LAB,
        course_map=course_map,
        markdown=markdown,
        stored_html=stored_html,
        on_site=on_site,
        page_of=site_page if on_site else str,
    )


def stored_html(cell: Cell) -> str:
    """What a cell showed when the notebook was saved, which stands in until it has run again."""
    shown = [each.get("data", {}) for each in cell.stored.get("outputs", [])]
    return "".join(static_html({kind: "".join(data[kind]) for kind in data}) for data in shown)


def static_html(bundle: dict[str, Any]) -> str:
    """An output as HTML that runs no script, or "" if it has no such form."""
    text = bundle.get("text/plain", "")
    is_widget = WIDGET.match(text) or "application/vnd.jupyter.widget-view+json" in bundle
    html, svg = bundle.get("text/html", ""), bundle.get("image/svg+xml")
    if still := STILL.match(html):
        svg, text = b64decode(still[1] or "").decode(), ""
    elif html:
        return "" if "<script" in html.lower() else str(html)
    if svg:
        return _image("image/svg+xml", b64encode(INVITATION.sub("", svg).encode()).decode(), svg, text)
    if png := bundle.get("image/png"):
        return _image("image/png", png, "", text)
    return "" if is_widget or not text else f"<pre>{escape(text)}</pre>"


def _image(kind: str, base64: str, svg: str, text: str) -> str:
    described = re.search(r"<desc>([^<\"]*)</desc>", svg)
    alt = re.sub(r"\W*Run this cell to \w+", "", described[1]) if described else escape(text)
    return f'<img src="data:{kind};base64,{escape(base64)}" alt="{alt}">'
