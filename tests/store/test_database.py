import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import cardkit
from cardkit.errors import StoreError
from cardkit.store import history
from cardkit.store.database import Store
from cardkit.store.match import Match
from cardkit.store.players import Settings, load_settings, save_settings
from cardkit.store.record import Overtaken
from cardkit.store.schema import MIGRATIONS
from cardkit.store.stored_record import StoredRecord


def new_record(store, name="pyramid", deal=7):
    return StoredRecord.create(store, "me", cardkit.new_game(name, deal=deal))


def seated_match(store, **terms):
    match = Match.arrange(store, "ann", 1, **terms)
    match.sit("Ann")
    other = Match.find(Store(store.path.parent), "bo", match.id)
    other.sit("Bo")
    match.catch_up()
    return match, other


def test_a_record_comes_back_with_its_undo_history(store):
    record = new_record(store)
    for _ in range(3):
        record.commit("play", move="N")
    record.commit("go_to", step=1)
    again = StoredRecord.open(Store(store.path.parent), "me", record.id)
    assert (again.game.dumps(), again.game.revision, again.kind) == (record.game.dumps(), 5, "assisted")


def test_a_stale_page_cannot_overwrite_a_move(store):
    first = new_record(store)
    second = StoredRecord.open(store, "me", first.id)
    first.commit("play", move="N")
    with pytest.raises(Overtaken):
        second.commit("resign")
    assert second.game.steps == StoredRecord.open(store, "me", first.id).game.steps == ["N"]


def test_of_racing_moves_exactly_one_is_played(store):
    match, _ = seated_match(store)
    moves = match.game.legal_moves()
    pages = [Match.find(Store(store.path.parent), "ann", match.id) for _ in moves]
    with ThreadPoolExecutor(len(moves)) as pool:
        raced = [pool.submit(page.commit, "play", move=move) for page, move in zip(pages, moves, strict=True)]
    match.catch_up()
    assert [move for move, run in zip(moves, raced, strict=True) if not run.exception()] == match.game.moves
    assert len(match.game.moves) == 1


@pytest.fixture
def full_disk(monkeypatch):
    """Makes every new connection unable to write, until the list that it returns is emptied."""
    full, open_connection = [True], Store._open

    def open_read_only(store):
        connection = open_connection(store)
        connection.execute(f"PRAGMA query_only = {bool(full)}")
        return connection

    def fill(store):
        monkeypatch.setattr(Store, "_open", open_read_only)
        store.close()
        return full

    return fill


def test_free_play_goes_on_unsaved_and_catches_up_later(store, full_disk):
    record = new_record(store)
    full = full_disk(store)
    record.commit("play", move="N")
    assert record.game.moves == ["N"] and "readonly" in record.unsaved
    full.clear()
    record.commit("play", move="N")
    assert not record.unsaved
    assert StoredRecord.open(store, "me", record.id).game.moves == ["N", "N"]


def test_unsaved_play_that_diverges_is_kept_as_a_second_game(store, full_disk):
    record = new_record(store)
    first_id, full = record.id, full_disk(store)
    record.commit("play", move="N")
    full.clear()
    StoredRecord.open(store, "me", first_id).commit("resign")
    record.commit("play", move="N")
    assert [StoredRecord.open(store, "me", each).game.steps for each in (first_id, record.id)] == [
        ["X"],
        ["N", "N"],
    ]


def test_a_shared_game_refuses_a_move_that_cannot_be_stored(store):
    store.query("CREATE TABLE ballast (weight)")
    store.query(
        "CREATE TRIGGER heavy AFTER INSERT ON commands BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
    )
    match, _ = seated_match(store)
    store.query("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match=r"not done.*full"):
        match.commit("play", move=match.game.legal_moves()[0])
    assert (match.game.moves, match.names) == ([], ["Ann", "Bo"])


@pytest.mark.parametrize("damage", ["garbage", "pages", "foreign", "newer"])
def test_a_bad_database_is_reported_and_left_alone(store, damage):
    new_record(store)
    store.close()
    whole = store.path.read_bytes()
    if damage in ("garbage", "pages"):
        store.path.write_bytes(
            b"not a database" * 99 if damage == "garbage" else whole[:4096] + b"\xff" * (len(whole) - 4096)
        )
    else:
        with closing(sqlite3.connect(store.path)) as connection:
            connection.execute(
                "PRAGMA application_id = 1" if damage == "foreign" else "PRAGMA user_version = 99"
            )
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match="newer cardkit" if damage == "newer" else "damaged"):
        store.check()
    assert new_record(store).unsaved
    store.close()
    assert store.path.read_bytes() == before


def test_kernels_that_start_together_share_one_new_database(data_folder):
    with ThreadPoolExecutor(8) as pool:
        versions = list(pool.map(lambda _: Store(data_folder).query("PRAGMA user_version")[0][0], range(8)))
    assert versions == [len(MIGRATIONS)] * 8


def test_start_up_choices_apply_once(store):
    save_settings(store, "me", Settings(deck="four-colour"))
    settings = load_settings(store, "me", "MS")
    assert (settings.deck, settings.sound) == ("monochrome", True)
    settings.sound = False
    save_settings(store, "me", settings)
    assert not load_settings(store, "me", "MS").sound
    assert load_settings(store, "me", "C").deck == "two-colour"


def test_statistics_keep_kinds_apart_and_count_abandoned_games(store):
    scripts = [["resign"], ["play"], ["help", "resign"], ["demo", "resign"], [], ["play"]]
    for deal, script in enumerate(scripts):
        record = new_record(store, deal=deal)
        for do in script:
            record.commit(do, **({"move": "N"} if do == "play" else {}))
    tally = history.statistics(store, "me")["pyramid", "house rules, riffle shuffle"]
    assert tally.results == {"own": {"lost": 1, "abandoned": 1}, "assisted": {"lost": 1}, "demo": {"lost": 1}}
    assert history.statistics(store, "someone else") == {}


def test_a_stuck_game_is_a_loss(store):
    record = new_record(store, deal=7)
    while not record.game.stuck:
        record.commit("play", move=record.game.legal_moves()[0])
    assert history.past_games(store, "me", 1)[0]["result"] == "lost"


def test_a_match_checks_seat_turn_and_aids(store):
    ann, bo = seated_match(store)
    watcher = Match.find(store, "cy", ann.id)
    lead = ann.game.legal_moves()[0]
    refused = {
        "not your turn": lambda: bo.commit("play", move=lead),
        "watching": lambda: watcher.commit("play", move=lead),
        "taken": lambda: watcher.sit("Ann"),
        "practice": lambda: ann.commit("go_to", step=0),
        "Finish this match": ann.arrange_rematch,
        "at most 200": lambda: ann.say("x" * 201),
    }
    for message, attempt in refused.items():
        with pytest.raises(cardkit.CardkitError, match=message):
            attempt()
    assert len(store.query("SELECT * FROM games")) == 1
    assert len(ann.game.start.seed) == 64 and history.open_own(store, "ann", ann.id) is None


def test_chat_is_tidied_and_limited(store):
    ann, bo = seated_match(store)
    for _ in range(5):
        ann.say(" hi\n\u202ethere\x00 ")
    with pytest.raises(cardkit.CardkitError, match="Slow down"):
        Match.find(store, "ann", ann.id).say("a reload does not help")
    bo.say("hello")
    assert [text for _, text, _ in bo.chat] == ["hi there"] * 5 + ["hello"]
