import gzip
import sqlite3
from contextlib import closing

import pytest

import cardkit
from cardkit.classroom.backups import backup, restore
from cardkit.classroom.groups import classes, find_class, make_class
from cardkit.classroom.roster import Person
from cardkit.store import sign_ins
from cardkit.store.database import Store
from cardkit.store.match import Match
from cardkit.store.sign_ins import Refused, TooManyTries, identify, sign_in
from cardkit.store.stored_record import StoredRecord
from tests.classroom.lists import CANVAS


def on_disk(store):
    return b"".join(path.read_bytes() for path in store.path.parent.iterdir())


def test_importing_again_keeps_everyone_and_their_codes(store, group):
    before = group.students()
    changes = find_class(" 7b", store).update([Person("42", "Renée Bell"), Person("0099", "Ada King")])
    after = group.students()
    assert [(each.player, each.code) for each in after[:3]] == [(each.player, each.code) for each in before]
    assert (after[0].id, after[0].name, after[0].email) == ("0042", "Renée Bell", "rb@school.example")
    assert ([each.name for each in changes.new], len(changes.unlisted), len(after)) == (["Ada King"], 2, 4)


def test_namesakes_without_ids_are_not_doubled(store):
    for _ in range(2):
        group = make_class("7B", ["Kim Lee", "Kim Lee", "Ada King"], store)
    assert (len(group.students()), len(classes(store))) == (3, 1)
    with pytest.raises(cardkit.CardkitError, match="more than one"):
        group.student("Kim Lee")


def test_a_code_works_on_any_device_until_it_is_replaced(store, group):
    student = group.student("0042")
    sign_in(store, "laptop", student.code)
    sign_in(store, "phone", " " + student.code.lower().replace("-", " "))
    assert identify(store, "laptop") == identify(store, "phone") == (student.player, "Renée Brontë")
    assert student.code not in repr(group.students())
    code = group.replace_code("0042")
    assert identify(store, "laptop") == ("laptop", "")
    with pytest.raises(Refused):
        sign_in(store, "laptop", student.code)
    sign_in(store, "laptop", code)
    assert group.arrived() == {student.player}


def test_ending_a_class_signs_out_only_its_students(store, group):
    other = make_class("8A", ["Ada King"], store)
    sign_in(store, "one", group.students()[0].code)
    sign_in(store, "two", other.students()[0].code)
    group.end()
    assert (len(group.arrived()), len(other.arrived())) == (0, 1)


def test_wrong_codes_are_limited_in_the_store(store, group, monkeypatch):
    now, code = [1e9], group.students()[0].code
    monkeypatch.setattr(sign_ins.time, "time", lambda: now[0])
    monkeypatch.setattr(sign_ins, "MOST_WRONG_IN_ALL", sign_ins.MOST_WRONG + 2)
    key = sign_ins.new_teacher_key(store)
    for _ in range(sign_ins.MOST_WRONG):
        with pytest.raises(Refused, match="not known"):
            sign_in(store, "guesser", "AAAA")
    with closing(Store(store.path.parent)) as reloaded, pytest.raises(TooManyTries):
        sign_in(reloaded, "guesser", code)
    for browser in "second", "third":
        with pytest.raises(Refused, match="not known"):
            sign_in(store, browser, "")
    with pytest.raises(TooManyTries):
        sign_in(store, "fourth", code)
    sign_ins.sign_in_teacher(store, "teacher", key)
    now[0] += sign_ins.WRONG_SECONDS + 1
    sign_in(store, "guesser", code)


def test_the_teachers_key(store, group, monkeypatch):
    with pytest.raises(Refused):
        sign_ins.sign_in_teacher(store, "first visitor", "")
    key = sign_ins.new_teacher_key(store)
    assert key.encode() not in on_disk(store)
    for ending in (
        lambda: sign_in(store, "desk", group.students()[0].code),
        lambda: monkeypatch.setattr(sign_ins.time, "time", lambda: 1e12),
        lambda: sign_ins.new_teacher_key(store),
    ):
        sign_ins.sign_in_teacher(store, "desk", key)
        assert sign_ins.is_teacher(store, "desk")
        ending()
        assert not sign_ins.is_teacher(store, "desk")


def test_a_deleted_student_leaves_no_trace_but_their_partners_match(store, group):
    gone, partner = group.students()[:2]
    StoredRecord.create(store, gone.player, cardkit.new_game("pyramid", deal=987654)).commit("play", move="N")
    match = Match.arrange(store, gone.player, 1)
    match.sit(gone.name)
    match.sit(partner.name, partner.player)
    match.say("my secret")
    traces = [b"Bront", b"my secret", b"987654", gone.code.encode(), gone.email.encode()]
    assert all(trace in on_disk(store) for trace in traces)
    group.delete_student("0042")
    assert not any(trace in on_disk(store) for trace in traces)
    assert Match.find(store, partner.player, match.id).names == ["(deleted)", "Kim Lee"]
    group.delete()
    assert classes(store) == store.query("SELECT * FROM games") == [] and b"Kim Lee" not in on_disk(store)


def test_restoring_brings_back_the_data_but_not_the_way_in(store, group, tmp_path):
    students, key = group.students(), sign_ins.new_teacher_key(store)
    sign_in(store, "laptop", students[0].code)
    kept = backup(store)
    group.delete()
    with closing(Store(store.path.parent)) as open_page:
        assert classes(open_page) == []
        restore(kept, store)
        assert find_class("7B", open_page).students() == students
    assert group.arrived() == set()
    sign_ins.sign_in_teacher(store, "desk", key)
    with closing(Store(tmp_path / "elsewhere")) as other:
        other.path.parent.mkdir()
        other.path.write_bytes(b"not a database" * 99)
        restore(kept, other)
        assert len(classes(other)) == 1 and not sign_ins.has_teacher_key(other)


def test_a_bad_backup_changes_nothing(store, group, tmp_path):
    kept, newer = backup(store), tmp_path / "newer.sqlite"
    content = gzip.decompress(kept)
    newer.write_bytes(content)
    with closing(sqlite3.connect(newer)) as connection:
        connection.execute("PRAGMA user_version = 999")
    for bad, cause in [
        (b"", "not a cardkit backup"),
        (CANVAS, "not a cardkit backup"),
        (kept[:-50], "damaged"),
        (gzip.compress(content[: len(content) // 2]), "damaged"),
        (gzip.compress(newer.read_bytes()), "newer cardkit"),
    ]:
        with pytest.raises(cardkit.CardkitError, match=cause):
            restore(bad, store)
    assert len(group.students()) == 3
