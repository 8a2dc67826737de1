"""The manual's examples run, and its links lead somewhere. Golf and the teacher's guide have their own tests."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import cardkit
from cardkit import classroom
from cardkit.cli import main
from cardkit.store.schema import MIGRATIONS
from tests.support import ROOT, blocks, require

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\nOne,11,s1,one,A\nTwo,12,s2,two,A\n"
)


def run_python(page):
    """Run a page's code, and check the output that it shows."""
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    shown = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), names, page, page, 0)
    assert not doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE).run(shown).failed
    return names


@pytest.fixture
def teachers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("canvas.csv").write_text(CANVAS, encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/coach.md"])
def test_the_examples_run(page):
    assert isinstance(run_python(page)["game"], cardkit.Game)


@pytest.mark.parametrize("page", ["docs/coach-methods.md", "docs/adding-a-lesson.md", "docs/authors-guide.md"])
def test_the_output_shown_is_real(page):
    assert blocks(page, "pycon")
    run_python(page)


def test_the_face_down_example_runs():
    assert len(run_python("docs/rules-and-layouts.md")["column"]) == 3


@pytest.mark.usefixtures("teachers_folder")
def test_the_classroom_example_runs():
    assert len(run_python("docs/classroom.md")["report"].progress) == 2


@pytest.mark.usefixtures("teachers_folder")
def test_the_classroom_commands_run(monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "yes")
    for line in "".join(blocks("docs/classroom.md", "sh")).splitlines():
        assert not main(shlex.split(line)[1:]), line
    written = {
        "slips.csv",
        "week1.ipynb",
        "week1-key.html",
        "marks.csv",
        "leaderboard.csv",
        "canvas-marked.csv",
        "school.backup",
    }
    assert written <= {path.name for path in Path().iterdir()}
    assert len(classroom.find_class("Period 2").students()) == 2


@pytest.mark.journey
def test_the_dask_example_runs(tmp_path):
    require("distributed")
    script = tmp_path / "odds.py"
    script.write_text(blocks("docs/deployment.md", "python")[0], encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "-X", "utf8", script], cwd=tmp_path, encoding="utf-8")
    assert str(cardkit.simulate("pyramid", "tips", deals=1000)) in printed


def test_the_documented_save_loads():
    assert cardkit.loads(blocks("docs/api.md", "json")[0]).moves == ["N"]


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[1] in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_is_chained_in_a_way_that_powershell_5_refuses(page):
    assert not re.search(r"&&|\|\||\\$", "".join(blocks(page, "sh") + blocks(page, "powershell")), re.M)


@pytest.mark.parametrize("page", ["README.md", "docs/teachers-guide.md"])
def test_windows_gets_the_same_install(page):
    windows = blocks(page, "sh")[0].replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\")
    assert blocks(page, "powershell")[0] == windows


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    linked = {
        (page.parent / name).resolve()
        for page in PAGES
        for name in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    }
    assert {path.resolve() for path in ROOT.glob("docs/**/*.*")} <= linked


def test_each_format_is_listed_at_its_version():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("cardkit/**/*.py"))
    formats = re.findall(r'Format\(\s*"(cardkit-[\w-]+)",\s*(\d+)', source)
    page = (ROOT / "docs" / "data.md").read_text(encoding="utf-8")
    assert formats and f"now at version {len(MIGRATIONS)}," in page
    for name, version in formats:
        assert re.search(rf"`{name}`[^|]*\| {version} \|", page), name
