"""What the page's worker calls."""

import json
import sys
from collections.abc import Callable

from cardkit.app.in_browser import page_board
from cardkit.app.in_browser.page_board import Board
from cardkit.boards.screen import Screen
from cardkit.lessons.course import lessons_folder
from cardkit.own_games import load_games


def open_page(lesson: str, post: Callable[[str], object]) -> str:
    """Make the dashboard, or a lesson's runner, and return its board's id."""
    Board.post, sys.modules["cardkit.boards.widget"] = post, page_board
    for file in sorted(lessons_folder().parent.glob("games/*/*")):
        load_games(file)
    return Board(_screen(lesson)).model_id


def _screen(lesson: str) -> Screen:
    if lesson:
        from cardkit.app.in_browser.plain_runner import PlainRunner

        return PlainRunner(lessons_folder() / lesson)
    from cardkit.app.dashboard import Dashboard

    return Dashboard()


def receive(board: str, content: str) -> None:
    Board.by_id[board].receive(json.loads(content))
