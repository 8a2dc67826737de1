"""Fetching JupyterLite's wheels, from a folder in place of an index."""

from hashlib import sha256

import pytest

from cardkit.app.site import runtime
from cardkit.app.site.lite import wheels
from cardkit.app.site.python_files import zipped
from cardkit.errors import CardkitError

NAME = "tiny-1.0-py3-none-any.whl"
HELD = {
    "tiny-1.0.dist-info/METADATA": b"Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n",
    "tiny-1.0.dist-info/WHEEL": b"Wheel-Version: 1.0\nTag: py3-none-any\n",
}


@pytest.fixture
def offered(tmp_path, monkeypatch):
    (tmp_path / "pins.txt").write_text(f"tiny==1.0 --hash=sha256:{sha256(zipped(HELD)).hexdigest()}\n")
    monkeypatch.setattr(wheels, "PINS", tmp_path / "pins.txt")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv(runtime.CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / NAME


def test_a_damaged_wheel_is_fetched_again_and_a_sound_one_is_not(offered):
    (kept := runtime.cache_folder() / "wheels").mkdir(parents=True)
    (kept / NAME).write_bytes(zipped(HELD)[:-1])
    (kept / "tiny-0.9-py3-none-any.whl").write_bytes(b"from an older cardkit")
    offered.write_bytes(zipped(HELD))
    said = []
    assert wheels.pinned_wheels(said.append) == wheels.pinned_wheels(said.append) == {NAME: zipped(HELD)}
    assert len(said) == 1


@pytest.mark.parametrize(
    ("held", "cause"), [(None, "No matching"), (HELD | {"more.py": b""}, "Expected sha256")]
)
def test_a_missing_or_changed_wheel_is_refused(offered, held, cause):
    if held:
        offered.write_bytes(zipped(held))
    with pytest.raises(CardkitError, match=f"(?s)JupyterLite could not be fetched.*{cause}"):
        wheels.pinned_wheels()
    assert not runtime.cache_folder().exists()
