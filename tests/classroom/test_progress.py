"""Nothing is lost at a reload, no mark changes, and nobody sees another's progress."""

import re

import pytest

import cardkit
from cardkit import classroom
from cardkit.boards.links import TOKEN_VARIABLE
from cardkit.lessons import labs
from cardkit.lessons.catalogue import find_exercise
from cardkit.notebook_files import LESSONS_VARIABLE, notebooks_folder
from cardkit.store.attempts import Attempt, find_attempts, save_attempt
from cardkit.store.erasing import erase_players
from tests.classroom.doing import LAST_FOUR, LOSE, WIN, last_four, outcomes, play, task

NAME, DRILL = "betsy-ross/first-win", "betsy-ross/planning"


@pytest.fixture
def visit(browse):
    """A new page with one exercise on it."""

    def opened(who="ada", position=LAST_FOUR):
        return browse(
            who, board=cardkit.exercise(cardkit.new_exercise("Mine", "betsy-ross", "Win.", position=position))
        )

    return opened


def moves(page):
    return page.scene["data"]["moves"]


def on_the_map(page, lesson):
    return int(re.search(rf'data-lesson="{lesson}[^>]*data-solved="(\d+)"', page.scene["html"])[1])


def test_moves_survive_a_reload_and_make_one_try(store, visit):
    for done, move in enumerate(WIN):
        page = visit()
        assert (moves(page), moves(visit("bob")), find_attempts(store)) == (done, 0, [])
        play(page, [move])
    assert [(each.moves, each.result) for each in find_attempts(store)] == [(tuple(WIN), "right")]
    assert moves(visit()) == 0 and visit().scene["data"]["solved"]


def test_a_lost_try_comes_back_uncounted_and_can_be_taken_back(store, visit):
    page = visit()
    while not page.scene["data"]["verdict"]:
        play(page, LOSE[:1])
    made, again = moves(page), visit()
    assert again.scene["data"]["verdict"] == "wrong" and len(find_attempts(store)) == 1
    again.do("undo")
    assert moves(visit()) == made - 1 > 0
    again.do("again")
    assert moves(visit()) == 0


@pytest.mark.parametrize("late", ["play 1", "undo", "again"])
def test_a_stale_tab_catches_up_and_spoils_nothing(visit, late):
    stale = play(visit(), WIN[:1])
    play(visit(), WIN[1:3])
    assert "another window" in stale.do(late).said
    assert moves(stale) == moves(visit()) == 3


def test_a_stale_tab_cannot_undo_set_work(group, pupil):
    work = classroom.set_work(group, "Week 1", last_four())
    stale = play(task(pupil(0), work, 1), WIN[:1])
    play(task(pupil(0), work, 1), WIN[1:3])
    assert "another window" in stale.do("undo").said
    page = task(pupil(0), work, 1)
    assert moves(page) == 3
    play(page, WIN[3:])
    assert outcomes(group, work) == ["first try"]


def test_an_edited_exercise_starts_afresh(visit):
    play(visit(), WIN[:1])
    assert moves(visit(position=LAST_FOUR | {"stock": "J 10 Q K"})) == 0


def test_a_drill_reopens_at_its_unfinished_exercise(browse, monkeypatch):
    numbers = iter([1, 2, 3])
    monkeypatch.setattr("cardkit.lessons.notebook_exercises.any_deal", lambda: next(numbers))
    play(browse("ada", board=cardkit.drill(DRILL)), find_exercise(DRILL, 1).solution().moves[:1])
    again = browse("ada", board=cardkit.drill(DRILL))
    assert (again.scene["data"]["number"], moves(again)) == (1, 1)
    shared = browse("bob", board=cardkit.drill(DRILL))
    assert (shared.scene["data"]["number"], moves(shared)) == (2, 0)
    assert moves(browse("ada", board=shared.board)) == 1


def test_work_in_a_lesson_keeps_its_mark_and_takes_no_moves_from_before_it_was_set(group, pupil, browse):
    pupil(0)
    line = find_exercise(NAME).solution().moves
    play(browse("pupil 0", board=cardkit.exercise(NAME)).do("hint"), line[:-1])
    work = classroom.set_work(group, "Test", classroom.exercise(NAME), hints=False)
    page = browse("pupil 0", board=cardkit.exercise(NAME))
    assert moves(page) == 0
    play(page, line[:2])
    play(browse("pupil 0", board=cardkit.exercise(NAME)), line[2:])
    assert outcomes(group, work) == ["first try"]


@pytest.mark.parametrize("token", ["", "for a class"])
def test_notebooks_and_the_dashboard_share_a_map_only_on_ones_own_machine(browse, pupil, monkeypatch, token):
    monkeypatch.setenv(LESSONS_VARIABLE, str(notebooks_folder()))
    monkeypatch.setenv(TOKEN_VARIABLE, token)
    student, shared = pupil(0), not token
    play(browse("ada", board=cardkit.exercise("start-here/first-move")), ["F1"])
    play(browse("pupil 0", board=cardkit.exercise("betsy-ross/count-on")), ["3"])
    with monkeypatch.context() as in_jupyterlab:
        in_jupyterlab.delenv("SERVER_SOFTWARE")
        play(browse("lab", board=cardkit.exercise("betsy-ross/hold-back")), ["N"])
        assert labs.check(1, lambda view, offered: offered[0])
        assert browse("lab", board=cardkit.exercise("start-here/first-move")).scene["data"]["solved"] == shared
        assert on_the_map(browse("lab", "page=course"), "02") == 1
    own, theirs = browse("ada", "page=course"), student.do("go page=course")
    assert [on_the_map(own, lesson) for lesson in ("01", "02", "10")] == [1, shared, shared]
    assert [on_the_map(theirs, lesson) for lesson in ("01", "02", "10")] == [0, 1, 0]
    assert on_the_map(browse("bob", "page=course"), "01") == 0


@pytest.mark.parametrize("token", ["", "for a class"])
def test_practice_counts_the_same_work_as_the_map(store, browse, pupil, monkeypatch, token):
    monkeypatch.setenv(LESSONS_VARIABLE, str(notebooks_folder()))
    monkeypatch.setenv(TOKEN_VARIABLE, token)
    for number in range(3):
        save_attempt(store, Attempt("local", "calculation/plays-up-drill", number, (), "", 0, "right", 1e9))
    own, theirs = (
        page.scene["html"] for page in (browse("ada", "page=practice"), pupil(0).do("go page=practice"))
    )
    for sign in ("1 short task", 'data-level="mastered"'):
        assert (sign in own, sign in theirs) == (not token, False)


def riffle(browse, who, *counts):
    form = labs.riffle_form()
    page = browse(who, board=form)
    for count in counts:
        page.do("run", riffles=str(count), number="1")
        form.screen.thread.join()
    return [figure.description for figure in form.screen.results]


def test_a_lab_keeps_its_last_three_results(store, browse):
    seen = riffle(browse, "ada", 1, 2, 3, 4)
    assert riffle(browse, "ada") == seen and "4 riffles" in seen[0] and riffle(browse, "bob") == []
    assert len(store.query("SELECT 1 FROM lab_results")) == 3
    assert [on_the_map(browse(who, "page=course"), "08") for who in ("ada", "bob")] == [1, 0]


def test_a_stored_lab_result_cannot_add_to_the_page_or_break_it(store, browse):
    riffle(browse, "ada", 1, 2)
    store.query("UPDATE lab_results SET shapes = ?1, description = ?1, caption = ?1", '"></svg><script>')
    store.query("UPDATE lab_results SET height = shapes WHERE id = 1")
    html = browse("ada", board=labs.riffle_form()).scene["html"]
    assert html.count("<img") == 1 and "<script" not in html


def test_progress_is_backed_up_and_erased(store, browse, visit, monkeypatch):
    monkeypatch.setenv(LESSONS_VARIABLE, str(notebooks_folder()))
    play(visit(), WIN[:2])
    seen, backup = riffle(browse, "ada", 1), classroom.backup(store)
    erase_players(store, [row[0] for row in store.query("SELECT player FROM own_browsers")])
    assert not any(
        store.query(f"SELECT 1 FROM {table}") for table in ("unfinished", "lab_results", "own_browsers")
    )
    classroom.restore(backup, store)
    assert moves(visit()) == 2 and riffle(browse, "ada") == seen
