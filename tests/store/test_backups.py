"""A backup, a restore or any other write that fails leaves what was there."""

import gzip
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from cardkit import CardkitError, classroom
from cardkit.app.access import access_token
from cardkit.cli import main
from cardkit.errors import StoreError
from cardkit.lessons.course import copy_lessons
from cardkit.store.database import DamagedStore, MemoryStore, Store
from cardkit.store.sign_ins import has_teacher_key
from cardkit.whole_file import write_whole

resource = pytest.importorskip("resource")
GARBAGE = b"not a database" * 99


@pytest.fixture
def group(store):
    return classroom.make_class("7B", [classroom.Person("007", "Student One")], store)


@contextmanager
def disk_full_at(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_backup_on_a_full_disk_keeps_the_last_one(group, tmp_path, capsys):
    path = tmp_path / "kept" / "school.backup"
    assert main(["backup", str(path)]) == 0
    before = files(path.parent)
    with disk_full_at(200):
        assert main(["backup", str(path)]) == 1
    assert "school.backup cannot be written" in capsys.readouterr().err and files(path.parent) == before


def test_a_full_disk_leaves_no_half_lesson_token_or_database(tmp_path):
    for write in copy_lessons, access_token, lambda folder: Store(folder).check():
        with disk_full_at(10), pytest.raises(CardkitError, match="too large"):
            write(tmp_path / "new")
        assert files(tmp_path / "new") == {}


def test_a_rewritten_file_keeps_its_mode_and_its_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    write_whole(real, b"one", mode=0o600)
    link.symlink_to(real)
    write_whole(link, b"two")
    write_whole(link, b"three", replace=False)
    assert link.is_symlink() and (real.read_bytes(), real.stat().st_mode & 0o777) == (b"two", 0o600)


def test_a_file_is_added_on_a_disk_without_hard_links(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    write_whole(tmp_path / "new", b"one", replace=False)
    assert files(tmp_path) == {"new": b"one"}


@pytest.mark.parametrize("name", ["data/cardkit.sqlite", "data/../data/cardkit.sqlite-wal", "link"])
@pytest.mark.parametrize("command", [["backup"], ["class", "7B", "--slips"]])
def test_no_file_is_written_over_the_database(store, group, tmp_path, capsys, name, command):
    (tmp_path / "link").symlink_to(store.path)
    assert main([*command, str(tmp_path / name)]) == 1
    assert "Choose another name" in capsys.readouterr().err
    store.close()
    assert len(group.students()) == 1


def test_a_mistyped_data_folder_gives_no_backup(tmp_path, capsys):
    command = ["backup", str(tmp_path / "school.backup"), "--data", str(tmp_path / "dta")]
    assert main(command) == 1 and list(tmp_path.iterdir()) == []
    main(["class", "--data", str(tmp_path / "dta")])  # which leaves an empty database there
    assert main(command) == 1 and capsys.readouterr().err.count("No cardkit data was found") == 2


@pytest.mark.parametrize("content", [b"", b"S"])
def test_an_emptied_database_does_not_pass_for_new(store, content):
    store.path.parent.mkdir()
    store.path.write_bytes(content)
    for use in Store.check, classroom.backup:
        with pytest.raises(DamagedStore, match="empty"):
            use(store)
    assert files(store.path.parent) == {"cardkit.sqlite": content}


def test_moving_the_database_out_starts_afresh(store, group, tmp_path):
    store.path.rename(tmp_path / "moved")  # its log stays behind
    with closing(Store(store.path.parent)) as new:
        new.check()
        assert classroom.classes(new) == []


def test_a_refused_or_failed_restore_leaves_a_damaged_database_in_place(store, group):
    kept = classroom.backup(store)
    store.close()
    store.path.write_bytes(GARBAGE)
    with pytest.raises(CardkitError, match=r"damaged\. Nothing was changed"):
        classroom.restore(gzip.compress(gzip.decompress(kept)[:9000]), store)
    with disk_full_at(5000), pytest.raises(StoreError, match="Nothing was changed"):
        classroom.restore(kept, store)
    assert files(store.path.parent) == {"cardkit.sqlite": GARBAGE}


def test_each_damaged_database_is_kept(store, group):
    kept, asides = classroom.backup(store), []
    for content in GARBAGE, b"":
        store.close()
        store.path.write_bytes(content)
        asides.append(classroom.restore(kept, store))
    assert [path.read_bytes() for path in asides] == [GARBAGE, b""] and len(group.students()) == 1


def test_a_page_follows_a_restore_over_a_damaged_database(store, group):
    kept = classroom.backup(store)
    classroom.new_key(store)
    group.delete()
    store.query("PRAGMA writable_schema = ON")
    store.query("UPDATE sqlite_master SET rootpage = 2 WHERE name = 'attempts'")
    before = store.edition()
    with closing(Store(store.path.parent)) as other:
        assert classroom.restore(kept, other).name == "damaged-cardkit.sqlite"
    assert store.edition() != before and len(classroom.classes(store)) == 1 and has_teacher_key(store)


def test_a_restore_on_a_full_disk_changes_nothing(store, group):
    kept = classroom.backup(store)
    classroom.make_class("8C", [classroom.Person("008", "Student Two")], store)
    store.flush()
    with disk_full_at(40_000), pytest.raises(StoreError, match="Nothing was changed"):
        classroom.restore(kept, store)
    assert len(classroom.classes(store)) == 2


def test_a_restore_in_a_read_only_folder_is_explained(store, group, monkeypatch):
    def refuse(*paths):
        raise PermissionError(13, "Permission denied")

    kept = classroom.backup(store)
    store.close()
    store.path.write_bytes(GARBAGE)
    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(StoreError, match=r"Permission denied\. Nothing was changed"):
        classroom.restore(kept, store)


def test_a_database_that_lacks_the_tables_is_no_backup(store, group):
    with closing(sqlite3.connect(":memory:")) as blank, closing(MemoryStore()) as partial:
        blank.execute("PRAGMA user_version = 0")
        partial.query("DROP TABLE attempts")
        for content in blank.serialize(), partial.content():
            with pytest.raises(CardkitError, match="not a cardkit backup"):
                classroom.restore(gzip.compress(content), store)
    assert len(group.students()) == 1


def test_a_killed_backup_leaves_no_copy(store, group):
    before = set(store.path.parent.iterdir())
    script = "import gzip, os, cardkit.classroom as c; gzip.compress = lambda *a, **k: os._exit(9); c.backup()"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert set(store.path.parent.iterdir()) == before


def test_deleting_a_class_removes_a_stray_copy_and_nothing_else(store, group):
    stray, own = (
        store.path.parent / "tmpab_12xyz" / "cardkit.sqlite",
        store.path.parent / "tmplessons1" / "notes",
    )
    for path in stray, own:
        path.parent.mkdir()
        path.write_text("Student One")
    group.delete()
    assert own.exists() and not stray.parent.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_backups_work_under_a_memory_cap(group, tmp_path):
    def capped(*words):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))

        command = [sys.executable, "-m", "cardkit", *words]
        return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, check=False).stderr

    path = tmp_path / "school.backup"
    assert capped("backup", path) == capped("restore", path, "--yes") == ""
    path.write_bytes(path.read_bytes() + gzip.compress(bytes(10_000_000)) * 50)
    assert capped("restore", path, "--yes").startswith("cardkit: There is not enough memory")
