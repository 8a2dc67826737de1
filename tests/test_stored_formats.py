"""Files as each release wrote them. They never change, and must open whole for ever."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from cardkit import classroom, exercise
from cardkit.app.classroom.making.drafts import all_drafts
from cardkit.boards.screen import Visitor
from cardkit.classroom.copies import copies_of, copy_from, kept_work
from cardkit.classroom.hand_in_file import read_hand_in
from cardkit.classroom.packing import HOMEWORK, unpack
from cardkit.classroom.site_links import site_address
from cardkit.classroom.work import load_assignment, publish
from cardkit.lessons import labs
from cardkit.practising.mistakes import puzzle, reviewed_games, unreviewed_games
from cardkit.store import history
from cardkit.store.match import Match
from cardkit.store.players import load_settings
from tests.support import DATA


def open_sample(version, store, tmp_path, from_backup):
    store.path.parent.mkdir()
    path = tmp_path / "old.sqlite" if from_backup else store.path
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((DATA / f"database-v{version}.sql").read_text(encoding="utf-8"))
    if from_backup:
        classroom.restore(gzip.compress(path.read_bytes()), store)


@pytest.mark.parametrize("from_backup", [False, True])
def test_database_version_3_opens_whole(store, tmp_path, from_backup):
    open_sample(3, store, tmp_path, from_backup)
    assert reviewed_games(store, "me") == []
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


@pytest.mark.parametrize("from_backup", [False, True])
def test_database_version_4_keeps_its_reviews_and_kinds_of_deal(store, tmp_path, from_backup):
    open_sample(4, store, tmp_path, from_backup)
    assert history.open_own(store, "me", "own").grade == "fair"
    assert [setup.endswith(", graded fair") for _, setup in history.statistics(store, "me")] == [True]
    (game,) = reviewed_games(store, "me")
    made = puzzle(game, game.mistakes[0])
    assert (game.choices, game.costly, unreviewed_games(store, "me")) == (14, 2, [])
    assert (len(made.start.moves), made.right_moves) == (4, ["2", "3", "4"])


@pytest.mark.parametrize("from_backup", [False, True])
def test_database_version_5_opens_whole(store, tmp_path, from_backup):
    open_sample(5, store, tmp_path, from_backup)
    table, form = exercise("betsy-ross/whole-deal").screen, labs.odds_form().screen
    table.greet(Visitor("me", store=store))
    form.greet(Visitor(store=store))  # the same person, in a notebook
    assert table.moves == ("4", "N", "N", "N")
    assert [repr(figure) for figure in form.results] == ["Games won. A caption."]


@pytest.mark.parametrize("from_backup", [False, True])
def test_database_version_6_opens_whole(store, tmp_path, from_backup):
    open_sample(6, store, tmp_path, from_backup)
    (progress,) = classroom.mark(classroom.find_class("7B", store), "Week 1").progress
    assert (progress.mark, progress.hand_in) == (30, "on time")
    assert site_address(store) == "https://example.org/cards/"
    (work,) = kept_work(store).values()
    (copy,) = copies_of(store, work)
    assert (copy.student, copy.began_as, copy.progress().mark, copy.unsaved) == ("007", "070", 30, False)


@pytest.mark.parametrize("from_backup", [False, True])
def test_database_version_7_keeps_a_teachers_exercises_and_drafts(store, tmp_path, from_backup):
    open_sample(7, store, tmp_path, from_backup)
    kept = classroom.kept_exercises(store)
    assert list(kept) == ["Aces", "Early", "Last four", "Late"]
    assert kept["Aces"].markdown and kept["Aces"].judge((), "7.7%").right
    # Whether a played position is searched decides its marks.
    assert [type(kept[name]).__name__ for name in ("Early", "Last four", "Late")] == [
        "WholeDeal",
        "Reach",
        "Reach",
    ]
    (draft,) = all_drafts(store).values()
    assert (draft.form["task"], draft.setup["played"], draft.later) == ("Half writ", "N N", ["N"])
    (progress,) = classroom.mark(classroom.find_class("7B", store), "Week 1").progress
    assert [result.outcome for result in progress.results] == ["first try"] * 4


def test_version_1_homework_and_a_sites_hand_in_open_whole(store):
    work = unpack(HOMEWORK.loads((DATA / "homework-v1.json").read_bytes())["work"])
    copy, damaged = copy_from(store, read_hand_in(DATA / "hand-in-v1-site.json"))
    assert (copy.work, copy.student, copy.progress().mark, damaged) == (work, "007", 30, 0)
    assert copy.save().unfinished == {"1": "N 1"}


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
