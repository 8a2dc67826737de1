"""A database as each release wrote it. These files never change: they must open whole for ever."""

import sqlite3
from contextlib import closing

from cardkit import classroom
from cardkit.store import history
from cardkit.store.match import Match
from cardkit.store.players import load_settings
from tests.support import DATA


def test_version_3_opens_whole(store):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript((DATA / "database-v3.sql").read_text(encoding="utf-8"))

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
