import re
import subprocess
import sys
from base64 import b64decode, b64encode

import pytest

from cardkit import classroom
from cardkit.app.classroom import TEACHERS_PAGES, routes
from cardkit.app.classroom.making import checks
from cardkit.app.classroom.teacher_pages import NEEDS_KEY
from cardkit.boards.scene import Message, Scene
from cardkit.boards.screen import Action
from cardkit.classroom.kept import keep
from cardkit.classroom.plans import PLANS
from cardkit.lessons.own_exercises import load_exercise
from cardkit.store.sign_ins import names_hidden
from tests.classroom.doing import DRILL, LOSE, WIN, last_four, number, play, task
from tests.classroom.lists import CANVAS, rows_of


def downloaded(page):
    return b64decode(page.scene["download"][1])


@pytest.fixture(autouse=True)
def no_check_is_slow(monkeypatch):
    """Or a busy machine would show the form for a moment, in place of the exercise that is tried."""
    monkeypatch.setattr(checks, "MOMENT_SECONDS", None)


def file_of(tasks, at):
    return {f"own-file {at}": b64encode(tasks[0].source.encode()).decode()}


def test_every_teachers_page_checks_for_itself(store, group, teacher, pupil):
    work, screens, opened = classroom.set_work(group, "Week 1", number(7)), routes.PAGES | routes.TABLES, {}
    task(pupil(0), work, 1).do("number", number="7")
    query = f"class={group.id}&work={work.id}&student={group.students()[0].player}&try=1"
    keep(store, "sum", load_exercise(number(7)[0].source))
    for name in TEACHERS_PAGES:
        teacher.do(f"go page={name}&{query}&exercise=sum&plan={PLANS[0].name}&item=start-here/ranks")
        assert f"page={name}" in teacher.scene["address"]
        opened[name] = teacher.board.screen.current
    classroom.new_key(store)
    for screen in opened.values():
        screen.handle(Action("hide", revision=screen.revision))
        assert screen.scene() == Scene(title="Teach", messages=[Message(NEEDS_KEY, "bad")])
    assert not names_hidden(store, teacher.board.screen.visitor.browser)
    assert set(screens) - set(TEACHERS_PAGES) == {"work", "task"}


def test_a_student_is_refused_the_teachers_pages_and_others_work(store, group, teacher, pupil):
    work, other = classroom.set_work(group, "Week 1", number(7)), group.students()[1]
    elsewhere = classroom.set_work(classroom.make_class("8A", ["Ada King"], store), "Theirs", number(7))
    task(pupil(1), work, 1).do("number", number="7")
    page = pupil(0)
    for name in TEACHERS_PAGES:
        page.do(f"go page={name}&class={group.id}&work={work.id}&student={other.player}&try=1")
        assert "Teacher's key" in page.scene["html"] and "Kim" not in page.board.scene
        for action in "backup", "csv", "delete_class", "confirmed", "end":
            assert "cannot be done" in page.do(action).said and not page.scene["download"]
    assert "not the teacher's key" in page.do("unlock", key=other.code).said
    assert "0 of 1 done" in page.do(f"go page=work&student={other.player}&player={other.player}").scene["html"]
    assert "work cannot be found" in task(page, elsewhere, 1).said
    assert "tasks 1 to 1" in task(page, work, 0).said


def test_a_new_key_locks_a_page_that_is_open(store, group, teacher):
    teacher.do(f"go page=class&class={group.id}", "delete_class")
    screen = teacher.board.screen.current
    classroom.new_key(store)
    assert "Kim" not in screen.scene().html
    teacher.do("confirmed")
    assert len(classroom.classes(store)) == 1 and teacher.scene["title"] == "Class work"


def test_signing_out_reaches_pages_that_are_open(group, teacher, pupil, browse):
    work = classroom.set_work(group, "Week 1", number(7))
    page, idle, game = (
        task(pupil(0), work, 1),
        browse("pupil 0", "page=work"),
        browse("pupil 0", "game=pyramid"),
    )
    assert game.scene["whose"] == "Renée Brontë"
    teacher.do(f"go page=start&class={group.id}")
    assert "1 of 3 here" in teacher.scene["html"]
    teacher.do("end")
    for each in page.do("number", number="7"), idle.post({"ping": True}), game.post({"ping": True}):
        assert not each.scene["whose"] and "The code on your slip" in each.scene["html"]
    assert classroom.mark(group, work).progress[0].solved == 0
    assert page.do("join", code=group.students()[1].code).scene["whose"] == "Kim Lee"
    assert not page.do("sign_out").scene["whose"]


def test_a_list_is_shown_before_it_is_saved(store, teacher):
    teacher.do("go page=list").do("read", name="7B", names="<b>Ada</b>\nKim Lee")
    assert "&lt;b&gt;Ada" in teacher.scene["html"] and classroom.classes(store) == []
    teacher.do("save")
    (group,) = classroom.classes(store)
    teacher.do(f"go page=list&class={group.id}").do("read", list=b64encode(CANVAS).decode())
    assert "kept with their work: &lt;b&gt;Ada" in teacher.scene["html"]
    teacher.do("save")
    assert len(group.students()) == 4


def test_setting_work_from_the_form(group, teacher):
    teacher.do(f"go page=set&class={group.id}")
    assert "Choose from 1" in teacher.do("set", title="Empty").said
    assert "Choose the exercise's file" in teacher.do("set", add="1").said
    teacher.do("set", add="1", **file_of(last_four(), 0))
    ticked = dict.fromkeys(["drill betsy-ross/counting", "deal pyramid classic", "table", "chat", "same"], "on")
    teacher.do("set", title="Week 1", due="2099-01-02", count="2", **ticked)
    while teacher.scene["title"] == "Set work":
        assert "Finding deals" in teacher.said
        teacher.auto()
    (work,) = classroom.assignments(group)
    assert [each.kind for each in work.tasks] == ["drill", "drill", "deal", "own", "table"]
    assert (work.hints, work.same, work.chat, work.due_text[-11:]) == (False, True, True, "2099, 23:59")


def test_an_exercise_left_in_the_form_is_set_with_the_rest(group, teacher):
    teacher.do(f"go page=set&class={group.id}").do("set", "set", add="1", **file_of(last_four(), 0))
    teacher.do("set", title="Week 1", **file_of(number(1), 1))
    assert [each.title for each in classroom.assignments(group)[0].tasks] == ["Last four", "Sum"]


def test_a_due_date_is_never_past_or_removed_unasked(group, teacher):
    def due():
        return [work.due_text[4:15] for work in classroom.assignments(group)]

    teacher.do(f"go page=set&class={group.id}").do("set", title="W", table="on", due="2001-02-03")
    assert "has passed" in teacher.scene["dialog"]["html"] and due() == []
    assert "which has passed" in teacher.do("confirmed").scene["html"] and due() == ["03 Feb 2001"]
    assert "now due" in teacher.do("due", due="2099-02-03").said
    assert "Choose the new due date" in teacher.do("due", due="").said
    teacher.do("due", "close", "no_due", "close", due="2002-02-03")
    assert due() == ["03 Feb 2099"]
    teacher.do("no_due", "confirmed")
    assert due() == [""]


def test_a_second_tab_exports_under_the_new_due_date(group, teacher, pupil, browse):
    work = classroom.set_work(group, "Week 1", number(1), due="2001-02-03")
    task(pupil(0), work, 1).do("number", number="1")
    query = f"page=watch&class={group.id}&work={work.id}"
    second = browse("teacher", query)
    assert rows_of(downloaded(second.do("csv")))[1][3] == "0"
    teacher.do(f"go {query}").do("due", due="2099-02-03")
    assert rows_of(downloaded(second.do("csv")))[1][3] == "100" and "2099" in second.scene["html"]
    teacher.do("delete", "confirmed")
    assert "may have been deleted" in second.do("csv").said and not second.scene["download"]


def test_no_page_repeats_the_id_of_something_deleted(group, teacher, pupil):
    work, player = classroom.set_work(group, "Week 1", number(1)), group.students()[0].player
    query = f"class={group.id}&work={work.id}&student={player}&try=1"
    for delete, names in (
        (lambda: group.delete_student(player), ["tries", "replay", "slips"]),
        (lambda: classroom.delete_assignment(group, work), ["watch", "tries", "replay"]),
        (group.delete, ["class", "slips", "start", "set", "watch", "tries", "replay"]),
    ):
        delete()
        for name in names:
            said = teacher.do("go page=teach", f"go page={name}&{query}").said
            assert "may have been deleted" in said and not re.search(r"\d", said)


def test_watching_sorting_and_replaying(group, teacher, pupil):
    work, kim = classroom.set_work(group, "Week 1", last_four()), group.students()[1]
    teacher.do(f"go page=watch&class={group.id}&work={work.id}")
    play(task(pupil(0), work, 1), WIN)
    page = pupil(1)
    for _ in range(3):
        play(task(page, work, 1), LOSE)
    html = teacher.auto().scene["html"]
    assert "3 wrong tries at task 1" in html and "dead end" in html and html.index("Kim") < html.index("Renée")
    html = teacher.do("sort Mark", "sort Mark").scene["html"]
    assert html.index("Renée") < html.index("Kim")
    assert "Kim" not in teacher.do("hide").board.scene
    query = f"class={group.id}&work={work.id}&student={kim.player}"
    assert teacher.do(f"go page=tries&{query}").scene["html"].count("Wrong: dead end") == 3
    assert "no longer win" in teacher.do(f"go page=replay&{query}&try=2", "seek 3").said
    assert "Kim" not in teacher.do("unhide").board.scene and "Kim" in teacher.do("name").scene["title"]
    assert "no such try" in teacher.do(f"go page=replay&{query}&try=1").said


def test_names_stay_hidden_on_every_page_until_they_are_shown(store, group, browse, pupil):
    work, kim, key = (
        classroom.set_work(group, "Week 1", number(1)),
        group.students()[1],
        classroom.new_key(store),
    )
    task(pupil(1), work, 1).do("number", number="9")
    query = f"class={group.id}&work={work.id}&student={kim.player}&try=1&plan=stacks&item={DRILL}&exercise=sum"
    keep(store, "sum", load_exercise(number(7)[0].source))
    projector, phone = (browse(name, f"page=watch&{query}").do("unlock", key=key) for name in ("pc", "phone"))
    second_tab = browse("pc", f"page=watch&{query}")
    earlier = classroom.backup(store)
    projector.do("hide")
    second_tab.do("hide")
    classroom.restore(earlier, store)
    for page in projector, phone, second_tab:
        page.post({"ping": True})
    assert "Kim" in phone.do("unhide").scene["html"]
    for name in TEACHERS_PAGES:
        for page in projector.do(f"go page={name}&{query}"), browse("pc", f"page={name}&{query}"):
            assert f"page={name}" in page.scene["address"]
            shown = page.board.scene + page.do("name", f"new_code {kim.player}").board.scene
            assert not re.search(f"Kim|Bront|school.example|{kim.code}", shown.replace("cards.school", "")), (
                name
            )
    projector.do("unhide")
    assert "Kim" in second_tab.auto().scene["html"]


@pytest.mark.parametrize("name", ["class", "slips", "start", "watch", "tries", "replay", "list"])
def test_hide_names_reaches_a_window_that_is_already_open(group, teacher, browse, pupil, name):
    work = classroom.set_work(group, "Week 1", number(1))
    task(pupil(1), work, 1).do("number", number="9")
    query = f"class={group.id}&work={work.id}&student={group.students()[1].player}&try=1"
    projector = browse("teacher", f"page={name}&{query}").do("name").do("read", names="Kim Lee")
    assert "Kim" in projector.board.scene and projector.scene["auto"]
    teacher.do("hide")
    assert "Kim" not in projector.auto().board.scene


def test_the_replay_of_an_answer_asks_for_no_move(group, teacher, pupil):
    work = classroom.set_work(group, "Week 1", number(1))
    task(pupil(0), work, 1).do("number", number="9")
    teacher.do(f"go page=replay&class={group.id}&work={work.id}&student={group.students()[0].player}&try=1")
    assert "answered: 9" in teacher.said and not teacher.scene["prompt"]


def test_deleting_and_restoring_ask_first(store, group, teacher):
    work, student = classroom.set_work(group, "Week 1", number(1)), group.students()[0]
    kept = b64encode(downloaded(teacher.do("backup"))).decode()
    teacher.do(f"go page=class&class={group.id}", f"delete_student {student.player}", "close", "confirmed")
    assert student in group.students()
    teacher.do(f"new_code {student.player}", "confirmed")
    assert student.code != group.students()[0].code and group.students()[0].code in teacher.scene["html"]
    teacher.do(f"go page=watch&class={group.id}&work={work.id}", "delete", "confirmed")
    teacher.do(f"delete_student {student.player}", "confirmed")
    assert (len(group.students()), classroom.assignments(group)) == (2, [])
    teacher.do("delete_class", "confirmed").do("restore", backup=kept)
    assert classroom.classes(store) == []
    teacher.do("confirmed")
    assert student in group.students() and classroom.assignments(group) == [work]


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.name)
def test_a_plan_on_the_projector(store, teacher, plan):
    assert "minutes 0 to" in teacher.do(f"go page=plan&plan={plan.name}").scene["html"]
    for step in plan.steps:
        if step.game:
            assert teacher.do(f"go {step.game}").scene["felt"] and not teacher.scene["html"].startswith("<nav")
        for name in step.show[:1]:
            assert (
                teacher.do(f"go page=show&plan={plan.name}&item={name}", "hint").scene["data"]["exercise"]
                == name
            )
    assert store.query("SELECT * FROM attempts") == []


def test_either_seat_of_a_match_can_be_replayed_without_names(group, teacher, pupil):
    work = classroom.set_work(group, "Pairs", classroom.table())
    for at in range(2):
        task(pupil(at), work, 1)
    seats = []
    for student in group.students()[:2]:
        teacher.do(f"go page=replay&class={group.id}&work={work.id}&student={student.player}&try=now0")
        assert "Kim" not in teacher.board.scene and "Bront" not in teacher.board.scene
        seats.append(teacher.board.screen.current.view().seat)
    assert seats == [0, 1]


def test_a_students_pages_load_nothing_heavy():
    check = "import sys, cardkit.app.classroom.routes; sys.exit(bool({'numpy', 'openpyxl', 'segno'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", check], check=True)
