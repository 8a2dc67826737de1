import pytest

import cardkit
from cardkit import classroom
from cardkit.app.dashboard import dashboard
from cardkit.store.database import default_store
from tests.boards.driver import Driver
from tests.classroom.lists import CANVAS


@pytest.fixture
def group(store):
    return classroom.make_class("7B", cardkit.read_roster(CANVAS), store)


@pytest.fixture
def browse(monkeypatch):
    """Opens the dashboard as a served page. The same name is the same browser."""
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")
    boards = []

    def open_page(browser, query="", board=None):
        boards.append(board or dashboard())
        return Driver(boards[-1], query, browser.ljust(64, "-"))

    yield open_page
    for board in boards:
        board.close()
    default_store().close()


@pytest.fixture
def teacher(browse, store):
    return browse("teacher", "page=teach").do("unlock", key=classroom.new_key(store))


@pytest.fixture
def pupil(browse, group):
    return lambda at: browse(f"pupil {at}", "page=work").do("join", code=group.students()[at].code)
