import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import LAPTOP, QUIET, Tab, find_chromium, start_dashboard
from tests.browser.site import Site
from tests.support import ROOT, absent


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            absent("Chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = start_dashboard(tmp_path_factory.mktemp("dashboard"))
    yield server
    server.kill()
    assert "Traceback" not in server.log(), server.log()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with the wheel unpacked in it, as an installer would."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    yield folder / "site"
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def site(tmp_path_factory, installed):
    site = Site(tmp_path_factory.mktemp("site"), installed).build().start()
    yield site
    site.stop()


@pytest.fixture
def own_server(tmp_path):
    """Starts servers that a test may kill, or give options."""
    started = []

    def start(*options):
        started.append(start_dashboard(tmp_path / f"server{len(started)}", *options))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture
def new_tab(browser):
    """Each tab is a new browser profile, and so a new player, unless it is opened `beside` another."""
    tabs = []

    def make(beside=None, **options):
        options = {"viewport": LAPTOP, "reduced_motion": "reduce"} | options
        tabs.append(Tab((beside.page.context if beside else browser.new_context(**options)).new_page()))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors if "blob:" in error] == []


@pytest.fixture
def tab(new_tab, server):
    return new_tab().open(server.url)
