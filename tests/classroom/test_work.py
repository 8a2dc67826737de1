import json
import re
import time
from contextlib import suppress
from itertools import permutations

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.classroom.plan_page import run_trial
from cardkit.classroom import tasks
from cardkit.classroom.marks import Marker
from cardkit.classroom.plans import PLANS
from cardkit.classroom.work import load_assignment
from cardkit.cli import main
from cardkit.coach.players import play_out
from cardkit.lessons.catalogue import exercise_ids, skills
from cardkit.lessons.goals import search, win
from cardkit.store.attempts import RIGHT, WRONG, Attempt, save_attempt
from cardkit.store.database import default_store
from tests.classroom.doing import DRILL, LOSE, WIN, give, last_four, number, outcomes, play, task
from tests.classroom.lists import rows_of


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    counter = iter(range(10**6))
    monkeypatch.setattr(tasks, "secret_seed", lambda: f"secret-{next(counter)}")


def test_first_tries_retries_and_help_are_kept_apart(group, pupil):
    work = classroom.set_work(group, "Week 1", number(1), number(2), number(3), number(4), number(5))
    page = pupil(0)
    task(page, work, 1).do("number", number="1").do("again").do("number", number="9")
    task(page, work, 2).do("number", number="9")
    task(page, work, 2).do("number", number="2")
    task(page, work, 3).do("hint")
    task(page, work, 3).do("number", number="3")
    for _ in range(3):
        task(page, work, 4).do("number", number="9")
    report = classroom.mark(group, work)
    assert outcomes(group, work) == ["first try", "retry", "helped", "trying", "not begun"]
    assert rows_of(report.csv())[1:3] == [
        ["0042", "Renée Brontë", "rb@school.example", "40", "1", "1", "1", "0", "2"],
        ["0043", "Kim Lee", "kl1@school.example", "", "0", "0", "0", "0", "5"],
    ]
    assert report.progress[0].stuck(True) == "3 wrong tries at task 4"
    assert report.mistakes() == [(1, "Sum", "too high")]


def test_a_stored_result_is_not_believed(store, group):
    work = classroom.set_work(group, "Week 1", last_four())
    for student, moves, claim in zip(group.students(), (WIN, LOSE, ["4"]), (WRONG, RIGHT, RIGHT), strict=True):
        save_attempt(
            store, Attempt(student.player, "own 1", None, tuple(moves), "", 0, claim, assignment=work.id)
        )
    marker = Marker(group, work)
    assert [marker.catch_up(-1) for _ in range(4)] == [False, False, False, True]
    assert [each.mark for each in marker.report.progress] == [100, 0, 0]


def test_late_work_counts_once_the_date_is_moved(group, pupil):
    work = classroom.set_work(group, "Week 1", number(1), due="2001-02-03")
    task(pupil(0), work, 1).do("number", number="1")
    assert (outcomes(group, work), classroom.mark(group, work).progress[0].mark) == (["late"], 0)
    classroom.change_due(group, work, None)
    assert outcomes(group, classroom.find_assignment(group, "Week 1")) == outcomes(group, work) == ["first try"]


def test_a_silent_student_is_stuck(group, pupil, monkeypatch):
    work = classroom.set_work(group, "Week 1", number(1))
    task(pupil(0), work, 1)
    progress, later = classroom.mark(group, work).progress[0], time.time() + 6.5 * 60
    assert progress.stuck(True) == ""
    monkeypatch.setattr(time, "time", lambda: later)
    assert (progress.stuck(True), progress.stuck(False)) == ("6 minutes at task 1", "")


@pytest.mark.parametrize("same", [False, True])
def test_deals_are_secret_and_can_be_won_by_the_tips(group, pupil, same):
    work = classroom.set_work(group, "Deals", classroom.deal("pyramid"), classroom.drill(DRILL, 1), same=same)
    variants = [work.variant(student.player) for student in group.students()]
    games = [work.tasks[0].exercise(variant).replay() for variant in variants]
    assert (
        len({game.position for game in games})
        == len({work.tasks[1].number(v) for v in variants})
        == (1 if same else 3)
    )
    assert all(game.deal is None and play_out(game, "tips").status == "won" for game in games)
    page = pupil(0)
    for at in 1, 2:
        sent = task(page, work, at).board.scene
        assert "secret-" not in sent and str(work.tasks[1].number(variants[0])) not in sent
    give(page, work.tasks[1].exercise(variants[0]).solution())
    play(task(page, work, 1), games[0].moves)
    assert outcomes(group, work) == ["first try", "first try"]


def test_looking_ahead_costs_the_first_try(group, pupil):
    work = classroom.set_work(group, "Week 1", last_four(), hints=False)
    first, second = task(pupil(0), work, 1), task(pupil(0), work, 1)
    play(first, WIN[:2])
    assert "another window" in play(second, WIN[:1]).said
    assert task(pupil(0), work, 1).scene["data"]["moves"] == 2
    assert "off" in first.do("hint").said and "off" in first.do("undo").said
    play(first.do("again"), WIN)
    assert outcomes(group, work) == ["retry"]


def test_a_set_exercise_counts_in_its_lesson_on_the_teachers_terms(group, pupil, browse):
    name = "betsy-ross/first-win"
    work = classroom.set_work(group, "Week 1", classroom.exercise(name), hints=False)
    pupil(0)
    lesson = browse("pupil 0", board=cardkit.exercise(name))
    assert lesson.scene["whose"] == "Renée Brontë" and "off" in lesson.do("hint").said
    give(lesson, work.tasks[0].exercise(0).solution())
    assert outcomes(group, work) == ["first try"]
    group.end()
    scene = lesson.post({"ping": True}).scene
    assert (scene["whose"], scene["data"]["solved"]) == ("", False) and "off" not in lesson.do("hint").said


@pytest.mark.parametrize("in_lesson", [True, False])
def test_an_exercise_counts_for_all_the_work_that_sets_it(group, pupil, browse, in_lesson):
    name = "betsy-ross/first-win"
    closed = classroom.set_work(group, "Closed", classroom.exercise(name), due="2001-02-03")
    old = classroom.set_work(group, "Old", classroom.exercise(name))
    task(pupil(0), old, 1).do("hint")
    new = classroom.set_work(group, "New", classroom.exercise(name))
    for at in range(3):
        page = pupil(at)
        page = browse(f"pupil {at}", board=cardkit.exercise(name)) if in_lesson else task(page, new, 1)
        give(page.do("hint") if at == 2 else page, new.tasks[0].exercise(0).solution())
    marked = [[each.mark for each in classroom.mark(group, work).progress] for work in (closed, old, new)]
    assert marked == [[None] * 3, [40, 100, 40], [100, 100, 40]]


def test_practice_with_hints_is_no_try_at_work_without_them(group, pupil, browse):
    name = "betsy-ross/first-win"
    test = classroom.set_work(group, "Test", classroom.exercise(name), hints=False)
    practice, answer = (
        classroom.set_work(group, "Practice", classroom.exercise(name)),
        test.tasks[0].exercise(0).solution(),
    )
    give(task(pupil(0), practice, 1).do("hint"), answer)
    assert outcomes(group, test) == ["not begun"]
    lesson = browse("pupil 0", board=cardkit.exercise(name))
    assert "each try counts" in lesson.said and "off" in lesson.do("hint").said
    give(lesson, answer)
    assert outcomes(group, practice) + outcomes(group, test) == ["helped", "first try"]


def test_the_command_warns_of_a_past_date_and_sets_nothing_if_it_fails(store, group, tmp_path, capsys):
    def run(*flags):
        with suppress(SystemExit):
            main(["set", "7B", "Week 1", "--data", str(store.path.parent), *map(str, flags)])
        return capsys.readouterr().err

    assert "needs the server" in run("--table", "--notebook", tmp_path / "week.ipynb")
    assert "No work was set" in run("--lesson", "start-here", "--notebook", tmp_path)
    assert classroom.assignments(group) == [] and not (tmp_path / "week.ipynb").exists()
    assert run("--table", "--due", "2099-02-03") == ""
    assert "03 Feb 2001, 23:59 has passed" in run("--table", "--due", "2001-02-03")
    assert ["has passed" in repr(work) for work in classroom.assignments(group)] == [True, False]


def test_records_are_versioned_and_titles_are_distinct(group):
    first, second = (classroom.set_work(group, "Week", classroom.lesson("start-here")) for _ in range(2))
    assert (second.title, load_assignment(first.dumps())) == ("Week 2", first)
    with pytest.raises(cardkit.CardkitError, match="newer cardkit"):
        load_assignment(json.dumps(json.loads(first.dumps()) | {"version": 3}))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda group: classroom.set_work(group, "W"), "Choose from 1"),
        (lambda group: classroom.set_work(group, "W", "betsy-ross"), "Work comes from"),
        (lambda group: classroom.set_work(group, "W", classroom.table(), due="3/4/2031"), "due date"),
        (lambda group: classroom.lesson("chess"), "no lesson"),
        (lambda group: classroom.drill(DRILL, 0), "from 1"),
        (lambda group: classroom.deal("pinochle"), "cannot be set"),
        (lambda group: classroom.own("text"), "new_exercise"),
        (lambda group: classroom.plan("chess"), "no plan"),
    ],
)
def test_bad_work_is_refused(group, make, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        make(group)


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.name)
def test_a_plan_fills_the_lesson_and_runs_either_way(plan):
    assert sum(step.minutes for step in plan.steps) == 45 and plan.work()
    for step in plan.steps:
        assert set(step.show) <= {*exercise_ids(), *skills()}
        assert not step.work or (step.alone and (step.show or step.game))
        for trial in step.trials:
            assert re.match(r"Won \d of [24] games of .*95% interval", run_trial(trial | {"deals": 2}, 7))


@pytest.mark.parametrize("ranks", ["J Q K", "10 J Q K"])
def test_the_stack_plans_counts_are_the_engines(ranks):
    top = {"J": "10", "1": "9"}[ranks[0]]
    orders = [
        {"foundations": f"{top} K K K", "stock": " ".join(each), "pass": 3}
        for each in permutations(ranks.split())
    ]
    won = sum(search(cardkit.new_game("betsy-ross", position=each).position, win()).reaches for each in orders)
    assert f"{won} of the {len(orders)}." in repr(next(plan for plan in PLANS if plan.name == "stacks"))


@pytest.mark.parametrize("table", ["begun", "attempts"])
def test_graded_work_refuses_what_cannot_be_stored(group, pupil, table):
    work = classroom.set_work(group, "Week 1", last_four())
    page, store = task(pupil(0), work, 1), default_store()
    *first, refused = WIN if table == "attempts" else WIN[:1]
    page.do(*(f"play {move}" for move in first))
    store.query(
        f"CREATE TEMP TRIGGER failing BEFORE INSERT ON {table} BEGIN INSERT INTO missing VALUES (1); END"
    )
    assert "not done" in page.do(f"play {refused}").said
    assert (page.scene["data"]["moves"], page.scene["data"]["verdict"]) == (len(first), None)
    store.query("DROP TRIGGER IF EXISTS failing")
    assert page.do(f"play {refused}").scene["data"]["moves"] == len(first) + 1
