import os
import sys
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from cardkit.registry import GAMES
from cardkit.store.database import Store
from tests.support import blocks

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=25,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

JOURNEYS = (
    "test_classroom.py::test_from_a_canvas_file",
    "test_classroom.py::test_the_door",
    "test_controls.py::test_every_",
    "test_hub.py",
    "test_labs_served.py",
    "test_later_lessons.py",
    "test_lessons.py",
    "test_play.py::test_a_patience_is_won",
    "test_play.py::test_pinochle_is_played_out",
    "test_play.py::test_two_boards_in_jupyterlab",
    "test_steps.py",
    "test_server.py::test_a_full_server",
    "test_server.py::test_a_rush",
    "test_server.py::test_kernels_use_socket_files",
    "test_two_players.py",
)
"""Browser tests whose ids start so are journeys, as is any test marked `journey`."""
JOURNEY_SECONDS = 900


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(tuple(f"tests/browser/{start}" for start in JOURNEYS)):
            item.add_marker("journey")
        if item.get_closest_marker("journey"):
            item.add_marker(pytest.mark.timeout(JOURNEY_SECONDS))


def pytest_configure(config):
    """The notebooks' kernels get no fixtures, and must not touch the user's own data either."""
    folder = TemporaryDirectory(ignore_cleanup_errors=True)
    os.environ["CARDKIT_DATA"] = folder.name
    config.add_cleanup(folder.cleanup)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own data."""
    monkeypatch.setenv("CARDKIT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """A test gets the same random and secret deals on every run."""
    luck = Random(request.node.nodeid)
    for module in "cardkit.game", "cardkit.shuffle", "cardkit.coach.fair_deals":
        monkeypatch.setattr(f"{module}.SystemRandom", lambda: luck)


@pytest.fixture
def unload(monkeypatch):
    """Forgets the games that the test has loaded, when it is called and when the test ends."""
    games = dict(GAMES)
    monkeypatch.setenv("CARDKIT_GAMES", "")
    monkeypatch.setattr(sys, "path", sys.path[:])

    def forget():
        GAMES.clear()
        GAMES.update(games)
        os.environ["CARDKIT_GAMES"] = ""
        for name in [name for name in sys.modules if name.startswith("cardkit_games_")]:
            del sys.modules[name]

    yield forget
    forget()


@pytest.fixture
def golf_file(tmp_path, unload):
    """The manual's Golf, as a teacher would save it."""
    path = tmp_path / "golf.py"
    path.write_text("\n".join(blocks("docs/adding-a-game.md", "python")[:-1]), encoding="utf-8")
    return path


@pytest.fixture
def store(data_folder):
    store = Store(data_folder)
    yield store
    store.close()
