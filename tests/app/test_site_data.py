"""The file that carries a browser's data to another, and the list of what a site keeps for use offline."""

import gzip
import json
from contextlib import closing

import pytest

import cardkit
from cardkit import CardkitError, classroom
from cardkit.app.in_browser.data_file import MOST_UNPACKED, holdings, read_data, write_data
from cardkit.app.site.offline import offline_files
from cardkit.app.site.page_files import RUNTIME_FOLDER
from cardkit.store.database import MemoryStore, Store
from cardkit.store.players import LOCAL
from cardkit.store.stored_record import StoredRecord
from tests.support import DATA

NOTEBOOKS = {"mine.ipynb": {"path": "mine.ipynb", "type": "notebook", "content": {"cells": []}}}


@pytest.fixture
def file(store):
    StoredRecord.create(store, LOCAL, cardkit.new_game("pyramid", deal=1))
    return write_data(store, NOTEBOOKS)


def changed(file, sql):
    with closing(MemoryStore(gzip.decompress(file))) as copy:
        copy.query(sql)
        return gzip.compress(copy.content())


def test_the_file_carries_games_and_notebooks_and_is_a_backup(file, store, tmp_path):
    brought = read_data(file)
    assert (brought.notebooks, brought.holdings) == (NOTEBOOKS, "1 game and 1 notebook")
    with closing(Store(tmp_path / "other")) as other:
        for content in brought.backup, file:
            classroom.restore(content, other)
            assert holdings(other) == "1 game"
        assert read_data(write_data(other, {})).notebooks == {}
    assert read_data(classroom.backup(store)).holdings == "1 game"


def test_the_first_version_of_the_file_still_opens():
    brought = read_data((DATA / "site-data-v6.backup").read_bytes())
    assert (brought.notebooks, brought.holdings) == (NOTEBOOKS, "1 game and 1 notebook")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b"", "not a cardkit backup"),
        (lambda file: file[:-20], "or it is damaged"),
        (lambda file: file + bytes(5_000_000), "over 5 MB"),
        (lambda file: file + gzip.compress(bytes(MOST_UNPACKED), 1), "over 50 MB"),
        (lambda file: changed(file, "PRAGMA user_version = 99"), "newer cardkit"),
        (lambda file: changed(file, "UPDATE games SET player = 'a browser'"), "of a cardkit server"),
        (lambda file: changed(file, "UPDATE notebooks SET model = '[]'"), "or it is damaged"),
        (lambda file: changed(file, "UPDATE notebooks SET model = replace(model, '[]', 'NaN')"), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, spoil, cause):
    with pytest.raises(CardkitError, match=f"{cause}.*Nothing was changed"):
        read_data(spoil(file))


def test_what_only_jupyterlite_needs_is_listed_apart():
    files = dict.fromkeys(["index.html", "app-1/page.js", ".nojekyll"], b"") | {
        "lite/lab/index.html": b"</head>"
    }
    files |= {f"{RUNTIME_FOLDER}/{name}": b"" for name in ("runtime.bin", "pyodide.mjs", "pyodide.asm.wasm")}
    added = offline_files(files, "app-1")
    listed = json.loads(added["offline.json"].replace(RUNTIME_FOLDER.encode(), b"pyodide"))
    assert listed == json.loads((DATA / "offline-v1.json").read_text())
    assert [*listed["lite"]] == ["lite/lab/index.html", "pyodide/pyodide.asm.wasm"]
    assert b"../../app-1/offline.js" in added["lite/lab/index.html"]
