"""What the page's workers call."""

import gc
import json
import random
import sys
from collections.abc import Callable

from cardkit.app.in_browser import page_board
from cardkit.app.in_browser.page_board import Board
from cardkit.app.pages import Page
from cardkit.background.web_workers import Thinkers, WebWorkers
from cardkit.background.web_workers import hear as hear
from cardkit.background.web_workers import think as think
from cardkit.boards.screen import Screen
from cardkit.lessons.course import lessons_folder
from cardkit.own_games import load_games


def prepare(lesson: str) -> bool:
    """Load what a page needs, and say if any of it is new. Later pages start from here, so it opens no store."""
    before = len(sys.modules)
    gc.disable()
    sys.modules["cardkit.boards.widget"] = page_board
    for file in sorted(lessons_folder().parent.glob("games/*/*")):
        load_games(file)
    if prepare_screen := getattr(_screen(lesson), "prepare", None):
        prepare_screen()
    return len(sys.modules) > before


def wake(thinkers: Thinkers | None = None) -> None:
    """Carry on from `prepare`, which may have run in another worker or on another day."""
    random.seed()
    gc.freeze()
    gc.enable()
    WebWorkers.thinkers = thinkers


def open_page(lesson: str, post: Callable[[str], object]) -> str:
    """Make the dashboard, or a lesson's runner, and return its board's id."""
    Board.post = post
    return Board(_screen(lesson)).model_id


def _screen(lesson: str) -> Screen:
    if lesson:
        from cardkit.app.in_browser.plain_runner import PlainRunner

        return PlainRunner(lessons_folder() / lesson)
    from cardkit.app.dashboard import Dashboard

    return Dashboard(data=_your_data)


def _your_data() -> Page:
    from cardkit.app.in_browser.data_page import YourData  # it loads the classroom's backups

    return YourData()


def receive(board: str, content: str) -> None:
    Board.by_id[board].receive(json.loads(content))
