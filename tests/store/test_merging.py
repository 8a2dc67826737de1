"""Two copies of a database, each changed since they parted, are joined with nothing lost."""

import shutil

import pytest

import cardkit
from cardkit.store.database import Store
from cardkit.store.merging import merge
from cardkit.store.players import LOCAL, Settings, load_settings, save_settings
from cardkit.store.progress import LabResult, TryKey, keep_lab_result, keep_moves, kept_moves, lab_results
from cardkit.store.stored_record import StoredRecord

TRY = TryKey(LOCAL, "start-here/suits", None, None)


@pytest.fixture
def copies(tmp_path):
    """Base, ours and theirs, each with a game of one move."""
    base = Store(tmp_path / "base")
    StoredRecord.create(base, LOCAL, cardkit.new_game("klondike", deal=1)).commit("play", move="N")
    base.query("INSERT INTO reviews SELECT id, '{}' FROM games")
    keep_moves(base, TRY, "start", ["A"])
    base.close()
    stores = [
        base,
        *(Store(shutil.copytree(tmp_path / "base", tmp_path / name)) for name in ("ours", "theirs")),
    ]
    yield stores
    for store in stores:
        store.close()


def play(store, moves):
    """N turns a card, and U goes back to the start."""
    record = StoredRecord.open(store, LOCAL, store.query("SELECT id FROM games")[0][0])
    for move in moves:
        record.commit("play", move="N") if move == "N" else record.commit("go_to", step=0)


def logs(store):
    records = [StoredRecord.open(store, LOCAL, row["id"]) for row in store.query("SELECT id FROM games")]
    assert not any(record.damaged for record in records) and not store.query("PRAGMA foreign_key_check")
    return sorted("".join(command.get("move", "U") for command in record.log) for record in records)


@pytest.mark.parametrize(
    ("ours", "theirs", "joined"),
    [
        ("N", "", ["NN"]),
        ("", "N", ["NN"]),
        ("N", "N", ["NN"]),
        ("NN", "N", ["NNN"]),
        ("N", "NN", ["NNN"]),
        ("UN", "N", ["NN", "NUN"]),
    ],
)
def test_a_game_is_never_a_mixture_of_two(copies, ours, theirs, joined):
    play(copies[1], ours)
    play(copies[2], theirs)
    assert merge(*copies) == (len(joined) > 1)
    assert logs(copies[2]) == joined and copies[2].query("SELECT * FROM reviews")


def test_each_keeps_its_new_rows_and_ours_has_the_last_word(copies):
    _, ours, theirs = copies
    for store, name in (theirs, "theirs"), (ours, "ours"):
        keep_lab_result(store, LOCAL, "lab", LabResult("", 1.0, "", name))
        keep_moves(store, TRY, "start", ["A", name])
        save_settings(store, LOCAL, Settings(deck=name))
        StoredRecord.create(store, LOCAL, cardkit.new_game("pyramid", deal=1))
    merge(*copies)
    assert [result.caption for result in lab_results(theirs, [LOCAL], "lab")] == ["ours", "theirs"]
    assert kept_moves(theirs, TRY, "start") == ("A", "ours") and load_settings(theirs, LOCAL).deck == "ours"
    assert logs(theirs) == ["", "", "N"]


@pytest.mark.parametrize("deleter", [1, 2])
@pytest.mark.parametrize(("moves", "joined"), [("", []), ("N", ["NN"])])
def test_a_deleted_game_stays_so_unless_the_other_played_on(copies, deleter, moves, joined):
    copies[deleter].query("DELETE FROM games")
    play(copies[3 - deleter], moves)
    merge(*copies)
    assert logs(copies[2]) == joined
