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
