"""Files as each release wrote them. They never change, and must open whole for ever."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from cardkit import classroom
from cardkit.classroom.work import load_assignment, publish
from cardkit.store import history
from cardkit.store.match import Match
from cardkit.store.players import load_settings
from tests.support import DATA


@pytest.mark.parametrize("from_backup", [False, True])
def test_database_version_3_opens_whole(store, tmp_path, from_backup):
    store.path.parent.mkdir()
    path = tmp_path / "old.sqlite" if from_backup else store.path
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((DATA / "database-v3.sql").read_text(encoding="utf-8"))
    if from_backup:
        classroom.restore(gzip.compress(path.read_bytes()), store)

    own = history.open_own(store, "me", "own")
    assert (own.game.moves, own.game.undone, own.opponent) == (["9C"], ["X", "QC"], "coach")
    assert " ".join(own.hands[0].cards) == "TS 9S KC QH JH AD TD KD QD"
    match = Match.find(store, "two", "5a2f6f9e4b983360")
    assert (match.seat, match.game.moves, match.game.score) == (1, ["KS"], (10, 40))
    assert match.chat[0][:2] == (0, "hello")
    assert load_settings(store, "me").pause == 7

    # The work is marked by replay, so this also pins the exercises and drills that were set.
    group = classroom.find_class("7B", store)
    report = classroom.mark(group, classroom.find_assignment(group, "Week 1"))
    assert [student.id for student in group.students()] == ["007", "008"]
    assert [result.outcome for result in report.progress[0].results] == ["first try"] * 10


def test_version_1_work_keeps_its_marks(store):
    """It sets every exercise, drill, patience and kind of own exercise, and the hand-in solves them all.

    Marks come from replay, so a change to a drill, or to a player that makes or answers one, would alter them.
    """
    group = classroom.make_class("7B", [classroom.Person("007", "Student One")], store)
    work = publish(group, load_assignment((DATA / "assignment-v1.json").read_text(encoding="utf-8")))
    (progress,) = classroom.grade(DATA / "hand-in-v1.json", data=store).progress
    results = zip(work.tasks, progress.results, strict=True)
    assert [task.name for task, result in results if result.outcome != "first try"] == []
    assert {task.kind for task in work.tasks} == {"exercise", "drill", "deal", "own"}
