"""Fetching JupyterLite's wheels, from a folder in place of an index."""

import shutil
import subprocess
from hashlib import sha256
from urllib.parse import quote

import pytest

from cardkit.app.site import runtime
from cardkit.app.site.lite import wheels
from cardkit.app.site.lite.files import STATIC
from cardkit.app.site.python_files import zipped
from cardkit.errors import CardkitError
from tests.support import absent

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


SLOW_SAVES = """
const anything = new Proxy(function () {}, { get: (_, name) => name === "then" ? undefined : anything, apply: () => anything });
globalThis.document = globalThis.indexedDB = anything;
const log = [], pause = () => new Promise(setImmediate);
const context = { async save() { log.push("begin"); await pause(); log.push("end"); throw Error("cancelled"); } };
globalThis.window = { jupyterapp: { shell: { widgets: () => [{}, { context }], layoutModified: anything } } };
globalThis.setInterval = (check) => setImmediate(check);
globalThis.clearInterval = () => {};
await import(process.argv[1]);
await pause();
await Promise.allSettled([context.save(), context.save()]);
console.log(log.join(" "));
"""


def test_a_save_waits_for_the_last_even_if_that_fails():
    node = shutil.which("node") or absent("Node")
    script = "data:text/javascript," + quote((STATIC / "bar.js").read_text(encoding="utf-8"))
    said = subprocess.check_output([node, "--input-type=module", "-e", SLOW_SAVES, script], text=True)
    assert said.split() == ["begin", "end", "begin", "end"]
