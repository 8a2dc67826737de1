"""The package as users get it, run from an empty folder with the checkout out of reach."""

import os
import subprocess
import sys

import pytest

from tests.browser.harness import Process, free_port
from tests.support import ROOT


def test_the_wheel_holds_every_file(installed):
    def files(folder):
        paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return {path for path in paths if not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)}

    notebooks = {"notebooks" / path for path in files(ROOT / "notebooks")}
    assert files(installed / "cardkit") == files(ROOT / "cardkit") | notebooks


@pytest.mark.journey
def test_the_wheel_serves_in_an_ascii_locale(installed, tmp_path, new_tab):
    env = {"PYTHONPATH": str(installed), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    where = subprocess.check_output(
        [sys.executable, "-c", "import cardkit; print(cardkit.__file__)"],
        cwd=tmp_path,
        env=os.environ | env,
        text=True,
    )
    assert where.startswith(str(installed))
    command = [sys.executable, "-m", "cardkit", "serve", "--no-browser", "--token", "--port", str(free_port())]
    server = Process(command, tmp_path, r"running at (\S+)", env)
    try:
        tab = new_tab().open(server.url).go("game=pyramid&deal=7")
        assert tab.press("n").data("moves") == "1"
        tab.go("page=course").page.get_by_role("link", name="Start here").click()
        tab.page.locator("[data-card]").first.wait_for()
    finally:
        server.kill()


@pytest.mark.journey
def test_plain_voila_serves_the_dashboard(tmp_path, new_tab):
    command = [sys.executable, "-m", "voila", str(ROOT / "notebooks" / "dashboard.ipynb"), "--no-browser"]
    server = Process([*command, "--Voila.ip=127.0.0.1", f"--port={free_port()}"], tmp_path, r"(http://127\S+)")
    try:
        tab = new_tab().offline().open(f"{server.url}?game=pyramid&deal=7")
        assert tab.press("n").data("moves") == "1"
    finally:
        server.kill()
