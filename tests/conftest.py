import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from cardkit.store.database import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=25,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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


@pytest.fixture
def store(data_folder):
    store = Store(data_folder)
    yield store
    store.close()
