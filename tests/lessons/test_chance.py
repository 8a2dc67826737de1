"""The labs' questions name mistakes, give each student their own simulation, and mark a plan."""

import json
import re
from hashlib import sha256

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.course import CourseMap
from cardkit.boards.screen import Visitor
from cardkit.classroom.plans import find_plan
from cardkit.classroom.work import load_assignment, publish
from cardkit.lessons.catalogue import find_exercise, skills
from cardkit.lessons.course import LAB_QUESTIONS, LESSONS_VARIABLE, lessons_in
from cardkit.notebook_files import notebooks_folder
from cardkit.store.attempts import RIGHT, Attempt, save_attempt
from tests.boards.driver import Driver
from tests.support import DATA, blocks


@pytest.mark.parametrize(
    ("name", "typed", "mistake"),
    [
        ("odds-lab/seen-cards", "4/52", "forgot the seen cards"),
        ("odds-lab/seen-cards", "7.7%", "forgot the seen cards"),
        ("odds-lab/seen-cards", "2/52", "divided by 52"),
        ("odds-lab/seen-cards", "4/44", "counted good cards that have gone"),
        ("odds-lab/seen-cards", "2/42", "gave odds, not a chance"),
        ("odds-lab/seen-cards", "2/45", "too low"),
        ("odds-lab/seen-cards", "1/2", "too high"),
        ("odds-lab/both", "37/56", "added instead of multiplied"),
        ("odds-lab/both", "9/64", "put the first card back"),
        ("odds-lab/at-least-one", "6/8", "added the chances"),
        ("odds-lab/at-least-one", "20/56", "gave the opposite"),
        ("odds-lab/enough-deals", "800", "forgot to square"),
        ("odds-lab/thrown-out", "25%", "kept the bias"),
        ("shuffling/doubling", "6", "added instead of doubling"),
        ("shuffling/count-sequences", "4", "counted cards that lie side by side"),
    ],
)
def test_a_usual_mistake_is_named(name, typed, mistake):
    assert find_exercise(name).judge((), typed).mistake == mistake


def test_a_prediction_is_marked_on_the_chance_and_not_on_the_draws():
    exercise = find_exercise("odds-lab/expect")
    came = re.search(r"got (\d+)", exercise.judge((), "50").text)[1]
    assert came != "50" and exercise.judge((), "50").right and not exercise.judge((), came).right


@pytest.mark.parametrize("name", ["odds-lab/my-estimate", "odds-lab/my-margin", "odds-lab/my-claim"])
def test_the_results_reach_the_page_only_when_run_and_last_until_the_next_question(name):
    page, exercise = Driver(cardkit.drill(name, 1)), find_exercise(name, 1)
    assert "It won" not in page.board.scene + page.board._picture and "<rect" not in page.scene["html"]
    assert exercise.outcome in page.do("simulate").scene["html"]
    page.board.screen.answer(exercise.blunder().text)
    assert exercise.outcome in page.do("redraw").scene["html"]
    assert exercise.outcome in page.do("again").scene["html"]
    page.board.screen.answer(exercise.solution().text)
    assert "It won" not in page.do("onward").scene["html"]


def test_the_call_on_the_page_gives_the_same_results():
    sample = find_exercise("odds-lab/my-estimate", 2).sample
    assert [each.won for each in eval(sample.call).outcomes] == sample.results


def test_the_drills_never_change():
    """Marks are worked out by making them again."""
    made = [
        find_exercise(name, number)
        for name in sorted(skills())
        if name.startswith(LAB_QUESTIONS)
        for number in (1, 2, 3)
    ]
    facts = [str(each.answers if each.kind == "choice" else each.answer) for each in made]
    assert sha256(json.dumps(facts).encode()).hexdigest()[:16] == "c89bce6a8cef1c0e"


def answer(group, work, student, place, moves, text):
    task, player = work.tasks[place], group.students()[student].player
    tried = player, task.name, task.number(work.variant(player)), tuple(moves), text
    save_attempt(group.store, Attempt(*tried, 0, RIGHT, assignment=work.id))


def test_a_copied_result_earns_nothing_since_marking_runs_the_students_own_deals(store, monkeypatch):
    monkeypatch.setattr(classroom.tasks, "secret_seed", lambda: "secret")
    group = classroom.make_class("7B", ["Ada", "Bob"], store)
    work = classroom.set_work(group, "Odds", classroom.drill("odds-lab/my-estimate", 1))
    ada, bob = (work.tasks[0].exercise(work.variant(each.player)) for each in group.students())
    assert not set(ada.sample.deals) & set(bob.sample.deals)
    for student in (0, 1):
        answer(group, work, student, 0, *ada.solution())
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 0]


def test_the_plan_marks_each_aim_and_shows_all_that_it_sets():
    plan = find_plan("probability")
    marked = {
        "seen": "next-card",
        "relative frequency": "my-estimate",
        "interval": "my-claim enough",
        "biased": "fair-sample",
    }
    for aim, (words, names) in zip(plan.aims, marked.items(), strict=True):
        assert words in aim and {f"odds-lab/{name}" for name in names.split()} <= {
            task.name for task in plan.work()
        }
    done = 0
    for step in plan.steps:
        assert {part[1] for part in step.work} <= set(step.show)
        named = [
            int(each) for each in re.findall(r"\d+", re.search(r"tasks? \d+( (and|to) \d+)?", step.text)[0])
        ]
        assert (named[0], named[-1]) == (done + 1, done := done + len(step.work))
    assert done == len(plan.work())


def test_work_set_from_the_plan_as_it_first_was_keeps_its_marks(store):
    saved = json.loads((DATA / "probability-work-v1.json").read_text("utf-8"))
    group = classroom.make_class("7B", ["Ada", "Bob"], store)
    work = publish(group, load_assignment(json.dumps(saved["assignment"])))
    for place, (moves, text) in enumerate(saved["right answers"]):
        answer(group, work, 0, place, moves.split(), text)
        answer(group, work, 1, place, (), "8")
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 25]


def course_map(store):
    page = CourseMap()
    page.greet(Visitor("ada", store=store))
    return page.scene().html


def test_a_lab_shows_its_progress_but_is_not_the_next_lesson(store):
    save_attempt(store, Attempt("ada", "odds-lab/one-card", None, (), "3/13", 0, RIGHT))
    labs = course_map(store).partition("<h2>Labs")[2]
    assert "1 of 12 done" in labs and "Carry on" not in labs


def test_a_copy_with_no_questions_is_still_a_lab(store, tmp_path, monkeypatch):
    notebook = json.loads((notebooks_folder() / "09-odds-lab.ipynb").read_bytes())
    notebook["cells"] = [cell for cell in notebook["cells"] if "odds-lab/" not in "".join(cell["source"])]
    (tmp_path / "09-odds-lab.ipynb").write_text(json.dumps(notebook | {"metadata": {}}))
    monkeypatch.setenv(LESSONS_VARIABLE, str(tmp_path))
    assert lessons_in(tmp_path)[0].level == "lab" and "0 of 2 done" in course_map(store)


def test_the_manuals_example():
    classroom.make_class("7B", ["Ada"])
    [example] = blocks("docs/labs.md", "python")
    exec(example, names := {})
    assert [task.kind for task in names["work"].tasks] == ["exercise"] * 10 + ["drill"] * 3
