"""A served lesson's steps: their addresses, any code in them, and slow machines."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from cardkit import classroom
from cardkit.store.database import Store
from tests.browser.harness import kernel_of, status_of
from tests.browser.test_lessons import LESSONS, Learner, open_lesson

FIRST = LESSONS[0]
# The first stretches the pause in which ipywidgets misses a widget's arrival. The second misses anywidget's limit.
MISS_EVERY_LIMIT = """const later = setTimeout, timeout = AbortSignal.timeout;
window.setTimeout = (job, ms, ...rest) => later(job, ms === 100 ? 5000 : ms, ...rest);
AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);"""
TEACHERS_CELLS = [
    "# Our own lesson",
    "import asyncio, os, time, ipywidgets\nfrom cardkit import board, exercise, new_game",
    "deal = 7\nprint('<b>dealt</b>', deal)",
    "%time total = deal * 6\nawait asyncio.sleep(0)\ntotal",
    "ipywidgets.interact(lambda cards=3: print('holding', cards))",
    "secret = 'swordfish'\nmissing",
    "board(new_game('pyramid', deal=deal))",
    "while not os.path.exists(os.environ['GO_ON']): time.sleep(0.1)\nexercise('start-here/suits')",
]


def open_step(page):
    return page.locator("[data-step]:visible")


def test_back_reload_and_tomorrow_land_on_the_step(new_tab, server):
    tab = open_lesson(new_tab(), server, FIRST)
    page, (first, second, third) = tab.page, FIRST.exercises[:3]
    assert sum(map(len, tab.received)) < 250_000
    learner = Learner(tab, first)
    learner.give(learner.exercise.solution(), by_keys=True)
    expect(page.get_by_role("link", name="Step 1: Move a card, solved")).to_be_visible()
    page.get_by_role("link", name="Next", exact=True).press("Enter")
    expect(page.get_by_role("region", name="Step 2 of")).to_be_focused()
    assert tab.step(third).violations() == []
    assert tab.text_received().count("class Gestures") == 1
    page.go_back()
    assert page.url.endswith(f"?step={second}")
    for arrive in (tab.settle, tab.reload, lambda: open_lesson(tab, server, FIRST)):
        arrive()
        expect(open_step(page).locator("[data-exercise]")).to_have_attribute("data-exercise", second)
    expect(page.locator(".ck-rail [data-done]")).to_have_text(["1"])

    tab.step(third).page.context.clear_cookies()  # as at another browser
    expect(open_step(open_lesson(tab, server, FIRST).page)).to_have_attribute("data-step", second)
    page.get_by_role("link", name="Show all").click()
    expect(page.locator("[data-exercise]:visible")).to_have_count(len(FIRST.exercises + FIRST.drills))
    page.go_back()
    expect(open_step(page)).to_have_attribute("data-step", second)


@pytest.mark.journey
def test_the_next_student_at_a_computer_does_not_get_the_last_ones_place(new_tab, own_server):
    server = own_server()
    store = Store(server.folder / "data")
    (student,) = classroom.make_class("7B", ["Ada King"], store).students()
    store.close()
    left_open = open_lesson(new_tab(), server, FIRST).step(FIRST.exercises[3])
    tab = open_lesson(new_tab(beside=left_open), server, LESSONS[1]).step(LESSONS[1].exercises[3])
    tab.open(f"{server.url}?page=work").page.fill("[name=code]", student.code)
    open_lesson(tab.button("Join"), server, LESSONS[1])
    for each, lesson in (tab, LESSONS[1]), (left_open, FIRST):
        expect(open_step(each.page)).to_have_attribute("data-step", lesson.exercises[0])


def test_the_text_and_picture_need_no_kernel(new_tab, server):
    page = new_tab(java_script_enabled=False).page
    page.goto(f"{server.url}voila/render/{FIRST.file}?step=start-here/suits")
    expect(open_step(page)).to_contain_text("Hearts ♥ and diamonds ♦ are red")
    assert "Run this cell" not in open_step(page).get_by_role("img").get_attribute("alt")


def test_a_machine_that_misses_every_time_limit_gets_live_tables(new_tab, server):
    tab = new_tab()
    tab.page.add_init_script(MISS_EVERY_LIMIT)
    open_lesson(tab, server, FIRST)
    for name in FIRST.exercises[:2]:
        learner = Learner(tab, name)
        learner.give(learner.exercise.solution(), by_keys=False)


def test_a_teachers_notebook_runs_whatever_is_in_it(new_tab, own_server, tmp_path, monkeypatch):
    monkeypatch.setenv("GO_ON", str(tmp_path / "go on"))
    cells = [(new_markdown_cell if text[0] == "#" else new_code_cell)(text) for text in TEACHERS_CELLS]
    nbformat.write(new_notebook(cells=cells), tmp_path / "1-ours.ipynb")
    (tmp_path / "2-damaged.ipynb").write_text("{")
    server = own_server("--lessons", str(tmp_path))
    assert status_of(f"{server.url}voila/render/2-damaged.ipynb") == 500
    tab = new_tab().open(f"{server.url}voila/render/1-ours.ipynb?step=5")
    shown = open_step(tab.page)
    expect(shown).to_contain_text("Deal 7")  # from the first step, which has not been shown
    for number, text in enumerate(["<b>dealt</b> 7", "42", "holding 3", "name 'missing' is not defined"], 1):
        tab.step(number)
        expect(shown).to_contain_text(text)
    assert "swordfish" not in tab.text_received()
    tab.step(3).page.get_by_role("slider").press("ArrowRight")
    expect(shown).to_contain_text("holding 4")
    expect(shown).not_to_contain_text("holding 3")

    tab.page.click('.ck-rail [href$="suits"]')
    expect(tab.page.get_by_role("alert")).to_contain_text("taking longer than usual")
    (tmp_path / "go on").touch()
    expect(shown.locator("[data-exercise]")).to_be_visible()
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    kernel_of(tab, server).kill()
    expect(tab.page.get_by_role("alert")).to_contain_text("kernel or the server has stopped")
