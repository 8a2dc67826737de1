import json
import time
from itertools import permutations

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.classroom.presenting import run_trial
from cardkit.classroom import marks, tasks
from cardkit.classroom.marks import Marker
from cardkit.classroom.plans import PLANS
from cardkit.classroom.work import load_assignment
from cardkit.coach.players import play_out
from cardkit.lessons.catalogue import exercise_ids, skills
from cardkit.lessons.goals import search, win
from cardkit.store.attempts import RIGHT, WRONG, Attempt, save_attempt
from cardkit.store.database import default_store
from cardkit.store.match import Match
from tests.classroom.doing import DRILL, LOSE, WIN, give, last_four, number, play, task
from tests.classroom.lists import rows_of


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    counter = iter(range(10**6))
    monkeypatch.setattr(tasks, "secret_seed", lambda: f"secret-{next(counter)}")


def match_at(page):
    """A copy, since the page's own is followed by its thread."""
    match = page.board.screen.current.record
    return Match.find(match.store, match.player, match.id)


def outcomes(group, work, at=0):
    return [result.outcome for result in classroom.mark(group, work).progress[at].results]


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
    assert outcomes(group, classroom.find_assignment(group, "Week 1")) == ["first try"]


def test_a_silent_student_is_stuck(group, pupil, monkeypatch):
    work = classroom.set_work(group, "Week 1", number(1))
    task(pupil(0), work, 1)
    progress, later = classroom.mark(group, work).progress[0], time.time() + 6.5 * 60
    assert progress.stuck(True) == ""
    monkeypatch.setattr(marks.time, "time", lambda: later)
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


def test_the_class_is_paired_off_and_the_odd_one_plays_the_computer(group, pupil):
    work = classroom.set_work(group, "Pinochle", classroom.table())
    pages = [task(pupil(at), work, 1) for at in range(3)]
    matches = [match_at(page) for page in pages]
    assert matches[0].id == matches[1].id != matches[2].id
    assert "Waiting for a partner" in pages[2].scene["html"]
    assert "Chat is off" in pages[1].do("say", text="hello").said
    for match in matches[:2] * 48:
        match.catch_up()
        if match.game.status == "playing" and match.game.turn == match.seat:
            match.commit("play", move=match.game.legal_moves()[0])
    pages[2].do("computer")
    pages[2].do(f"play {matches[2].game.legal_moves()[0]}").auto()
    assert len(match_at(pages[2]).game.moves) == 2
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 100, 0]


def test_a_hand_that_the_computer_played_for_you_earns_nothing(group, pupil):
    work = classroom.set_work(group, "Pinochle", classroom.table(), chat=True)
    leaver, stayer = (task(pupil(at), work, 1) for at in range(2))
    leaver.do("go page=work")
    match = match_at(stayer.do("stand_in"))
    assert match.chat_allowed
    while match.game.status == "playing":
        match.commit("play", move=match.game.legal_moves()[0])
    assert [each.mark for each in classroom.mark(group, work).progress] == [0, 100, None]
    assert "Waiting for a partner" in task(leaver, work, 1).scene["html"]


def test_records_are_versioned_and_titles_are_distinct(group):
    first, second = (classroom.set_work(group, "Week", classroom.lesson("start-here")) for _ in range(2))
    assert (second.title, load_assignment(first.dumps())) == ("Week 2", first)
    with pytest.raises(cardkit.CardkitError, match="newer cardkit"):
        load_assignment(json.dumps(json.loads(first.dumps()) | {"version": 2}))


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
            assert f"{trial['player']} won" in run_trial(trial | {"deals": 2}, 7)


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
    store.query(f"CREATE TRIGGER failing BEFORE INSERT ON {table} BEGIN INSERT INTO missing VALUES (1); END")
    assert "not done" in page.do(f"play {refused}").said
    assert (page.scene["data"]["moves"], page.scene["data"]["verdict"]) == (len(first), None)
    store.query("DROP TRIGGER failing")
    assert page.do(f"play {refused}").scene["data"]["moves"] == len(first) + 1
