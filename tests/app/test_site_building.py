"""`cardkit site`, with a runtime of a few bytes on loopback."""

import json
import re
import shlex
import sys
import tarfile
from hashlib import sha256
from io import BytesIO

import pytest

import cardkit
from cardkit.app.site import building, runtime
from cardkit.app.site.folder import LIST_NAME, write_folder
from cardkit.app.site.game_files import teachers_games
from cardkit.app.site.pages import pages
from cardkit.cli import main
from cardkit.errors import CardkitError
from cardkit.notebook_files import notebooks_folder
from tests.browser.site import Site
from tests.support import DATA, ROOT

FILES = {"pyodide.mjs": b"script", "pyodide.asm.wasm": b"machine"}


def archive(files, kind="bz2"):
    with tarfile.open(fileobj=(packed := BytesIO()), mode=f"w:{kind}") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"pyodide/{name}")
            entry.size = len(content)
            tar.addfile(entry, BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """The file that the makers' address serves, on a machine with no Node."""
    host = Site(tmp_path / "host").start()
    host.folder.mkdir(parents=True)
    monkeypatch.setattr(runtime, "RELEASE", host.url + "core.tar.bz2")
    monkeypatch.setattr(runtime, "SHA256", {name: sha256(each).hexdigest() for name, each in FILES.items()})
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(runtime.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.delenv(runtime.SOURCE_VARIABLE, raising=False)
    yield host.folder / "core.tar.bz2"
    host.stop()


def test_the_runtime_is_fetched_once_and_again_if_its_copy_is_damaged(release):
    release.write_bytes(archive(FILES | {"../../elsewhere": b"no"}))
    said = []
    assert runtime.runtime_files(said.append) == runtime.runtime_files(said.append) == FILES
    assert len(said) == 1
    next(runtime.cache_folder().rglob("pyodide.mjs")).write_bytes(b"scr")
    assert runtime.runtime_files(said.append) == FILES and len(said) == 2


@pytest.mark.parametrize(
    ("served", "cause"),
    [
        (None, "not found"),
        (b"<html>Blocked by your school</html>", "not an archive"),
        (archive(FILES)[:-30], "not an archive"),
        (archive(FILES | {"pyodide.mjs": b"other"}), "pyodide.mjs is not the one that was released"),
    ],
    ids=["missing", "a filter's page", "cut short", "changed"],
)
def test_a_failed_download_says_why_and_writes_nothing(release, served, cause, tmp_path, capsys):
    if served:
        release.write_bytes(served)
    assert main(["site", str(tmp_path / "out")]) == 1
    said = capsys.readouterr().err
    assert cause in said and runtime.SOURCE_VARIABLE in said
    assert not (tmp_path / "out").exists() and not runtime.cache_folder().exists()


def test_an_archive_brought_by_hand_serves(release, tmp_path, monkeypatch):
    (tmp_path / "brought.tgz").write_bytes(archive(FILES, "gz"))
    monkeypatch.setenv(runtime.SOURCE_VARIABLE, str(tmp_path / "brought.tgz"))
    assert runtime.runtime_files() == FILES


@pytest.mark.parametrize("name", ["index.html", "marks/7B.csv"])
def test_a_folder_that_is_not_a_site_is_left_alone(tmp_path, name, capsys):
    (tmp_path / "out" / name).parent.mkdir(parents=True)
    (tmp_path / "out" / name).write_text("mine")
    for target in tmp_path / "out", tmp_path / "out" / name:
        assert main(["site", str(target)]) == 1
        assert "is not a cardkit site" in capsys.readouterr().err
    assert [path.read_text() for path in (tmp_path / "out").rglob("*.*")] == ["mine"]


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    folder = tmp_path / "out"
    (folder / ".git").mkdir(parents=True)
    write_folder(folder, {"index.html": b"1", "app-1/deep/a.js": b"1"})
    (folder / "CNAME").write_text("cards.example")
    (tmp_path / "outside").write_text("mine")
    listed = json.loads((folder / LIST_NAME).read_text())
    assert listed == json.loads((DATA / "site-v1.json").read_text())
    (folder / LIST_NAME).write_text(json.dumps(listed | {"files": [*listed["files"], "../outside"]}))
    write_folder(folder, {"index.html": b"2", "app-2/a.js": b"2"})
    assert sorted(path.name for path in folder.iterdir()) == [".git", "CNAME", "app-2", LIST_NAME, "index.html"]
    assert (folder / "index.html").read_text() == "2" and (tmp_path / "outside").exists()


def test_every_link_in_the_pages_is_relative_and_leads_to_a_page():
    made = pages(notebooks_folder(), "app", "runtime")
    for name, page in made.items():
        links = re.findall(r'(?:href|src)="(?!data:|[?#])(?:\./)?+([^"?#]+)', page.decode())
        assert [each for each in links if each not in made and not each.startswith(("app/", "lite/"))] == [], (
            name
        )
        if b"Open the notebook" in page or b"cardkit learn" in page:  # a visitor has no such command
            assert f'href="lite/lab/index.html?path={name.removesuffix(".html")}.ipynb"' in page.decode()


def test_a_damaged_lesson_is_named(tmp_path):
    (tmp_path / "1-broken.ipynb").write_text("{")
    with pytest.raises(CardkitError, match=r"1-broken\.ipynb cannot be read"):
        pages(tmp_path, "app", "runtime")


def test_a_teachers_game_takes_what_it_imports_and_nothing_else(golf_file, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    for name in "golf_words.py", "answers.py", "7B.csv":
        golf_file.with_name(name).write_text("")
    golf_file.write_text("import golf_words\n" + golf_file.read_text("utf-8"), "utf-8")
    cardkit.load_games(golf_file)
    assert sorted(teachers_games()) == [f"games/00/{golf_file.name}", "golf_words.py"]
    del sys.modules["golf_words"]


def test_the_workflow_builds_into_the_folder_that_pages_uploads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(building, "site_files", lambda *_: {"index.html": b""})
    command = re.search(r"run: cardkit (.*)", (ROOT / "deploy" / "github-pages.yml").read_text("utf-8"))[1]
    assert main(shlex.split(command)) == 0 and (tmp_path / "_site" / "index.html").exists()
