"""The teacher's guide, step by step, on a server that demands its token."""

import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from cardkit import classroom
from cardkit.store.sign_ins import MOST_WRONG
from tests.browser.harness import PHONE, status_of
from tests.classroom.lists import CANVAS, rows_of
from tests.support import ROOT

GUIDE = ROOT / "docs" / "teachers-guide.md"
UPLOAD = {"name": "canvas.csv", "mimeType": "text/csv", "buffer": CANVAS}


def control(tab, name):
    page, exact = tab.page, re.compile(rf"^{re.escape(name)}")
    return page.get_by_role("button", name=exact).or_(page.get_by_role("link", name=exact)).last


def choose(tab, *names):
    for name in names:
        assert f"**{name}**" in GUIDE.read_text(encoding="utf-8"), f"the guide does not mention {name}"
        follow(tab, name)
    return tab


def follow(tab, name):
    control(tab, name).click()
    return tab.settle()


def sound(tab):
    """It passes axe-core, and fits a phone."""
    size = tab.page.viewport_size
    tab.page.set_viewport_size(PHONE)
    assert not tab.scrolls_sideways()
    assert tab.violations() == []
    tab.page.set_viewport_size(size)


def downloaded(tab, name):
    with tab.page.expect_download() as download:
        choose(tab, name)
    return Path(download.value.path()).read_bytes()


def join(tab, address, code):
    tab.page.goto(f"http://{address}")
    tab.page.get_by_label("The code on your slip").fill(code)
    control(tab, "Join").click()
    return tab


def answer(tab, exercise, given):
    tab.press(*"".join(given.moves))
    if given.text:
        tab.page.get_by_role("textbox").fill(given.text)
        tab.press("Enter")
    tab.expect_data("verdict", "right" if exercise.judge(*given).right else "wrong")


def send(tab, action):
    """Send an action for which the page has no button."""
    tab.page.evaluate(
        """action => {
            const button = Object.assign(document.createElement('button'), {type: 'button'});
            button.dataset.action = action;
            document.querySelector('.ck-html').append(button);
            button.click();
        }""",
        action,
    )
    return tab.settle()


def test_from_a_canvas_file_to_a_gradebook(own_server, new_tab):
    server = own_server("--token", "--no-show")
    data, home = server.folder / "data", server.url.partition("?")[0]
    made = subprocess.run(
        [sys.executable, "-m", "cardkit", "key", "--data", data], capture_output=True, text=True, check=True
    )
    key = re.search(r"key is (\S+)", made.stdout)[1]

    teacher = choose(new_tab().open(server.url), "Teach")
    page = teacher.page
    page.get_by_label("Teacher's key").fill(key)
    sound(choose(teacher, "Unlock"))
    choose(teacher, "Make a class")
    page.get_by_label("Class name").fill("7B")
    page.get_by_label("Upload a class list").set_input_files(UPLOAD)
    choose(teacher, "Read the list")
    expect(page.get_by_role("heading", level=1)).to_have_text("3 students found for 7B")
    sound(choose(teacher, "Save class"))
    codes = choose(teacher, "Print slips", "Print").page.locator(".ck-slip code").all_inner_texts()
    sound(choose(follow(teacher, "7B"), "Set work"))
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Modular arithmetic").check()
    choose(teacher, "Set this work")
    address = choose(follow(teacher, "7B"), "Start class").page.locator(".ck-address").inner_text()

    assert status_of(home) == 403
    students = [join(new_tab(), address, code.lower()) for code in codes]
    for tab in students:
        choose(tab.settle(), "Begin")
    expect(page.get_by_text("3 of 3 here")).to_be_visible()
    sound(choose(teacher, "Watch"))

    group = classroom.find_class("7B", data)
    work = classroom.find_assignment(group, "Week 1")
    first, second, third = students
    opening, following = (task.exercise(0) for task in work.tasks[:2])
    answer(first, opening, opening.solution())
    answer(second, opening, opening.blunder())
    answer(third.button("Hint"), opening, opening.solution())
    answer(second.button("Try again"), opening, opening.solution())
    answer(first.button("Next task"), following, following.solution())
    third.button("Next task")
    for _ in range(3):
        answer(third, following, following.blunder())
        third.button("Try again")
    expect(page.get_by_role("row").filter(has_text="Kim Lee (73)")).to_contain_text("3 wrong tries at task 2")

    renee = group.students()[0]
    theirs = f"class={group.id}&work={work.id}&student={renee.player}"
    for query in f"page=watch&{theirs}", f"page=replay&{theirs}&try=1", f"page=slips&{theirs}":
        expect(second.go(query).page.get_by_label("Teacher's key")).to_be_visible()
    for action in "csv", "backup", f"delete_student {renee.player}":
        send(second, action).expect_said("cannot be done")
    expect(second.go(f"page=work&{theirs}").page.get_by_text(f"1 of {len(work.tasks)} done")).to_be_visible()
    sound(second)
    assert not re.search("|".join(["Bront", key, *codes, work.tasks[4].seeds[0]]), second.text_received())

    choose(follow(choose(teacher, "Hide names"), "Student 1"), "Replay")
    expect(teacher.board).to_contain_text("A student:")
    sound(choose(teacher, "Close replay"))
    choose(follow(teacher, "7B"), "End class")
    expect(first.page.get_by_label("The code on your slip")).to_be_visible()

    follow(teacher, "Week 1").page.get_by_label("Your gradebook").set_input_files(UPLOAD)
    rows = rows_of(downloaded(choose(teacher, "Add the marks to it"), "Download the gradebook"))
    marks = [f"{round(100 * credit / len(work.tasks), 1):g}" for credit in (2, 0.6, 0.4)]
    assert [row[:-1] for row in rows] == rows_of(CANVAS)
    assert [row[-1] for row in rows] == ["Week 1", "", "100", *marks, ""]
    assert [row[3] for row in rows_of(downloaded(teacher, "Download a plain CSV"))[1:]] == marks
    classroom.restore(downloaded(choose(teacher, "Teach"), "Download a backup"), server.folder / "copy")
    assert classroom.find_class("7B", server.folder / "copy").students() == group.students()
    group.store.close()
    assert not re.search("|".join(["Traceback", key, *codes]), server.log(), re.IGNORECASE)


def test_the_door_admits_no_one_without_a_code(own_server, new_tab):
    server, tab = own_server("--token"), new_tab()
    home = server.url.partition("?")[0]
    for _ in range(MOST_WRONG):
        join(tab, home.removeprefix("http://") + "join", "AAAA-AAAA")
        expect(tab.page.get_by_role("alert")).to_contain_text("not known")
    sound(tab)
    other = join(new_tab(), home.removeprefix("http://") + "join", "AAAA-AAAA")
    expect(other.page.get_by_role("alert")).to_contain_text("Too many wrong tries")
    assert tab.page.goto(home).status == 403
