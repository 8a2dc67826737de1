"""The labs under Voila, and the hand in which melds are claimed."""

import re

from playwright.sync_api import expect

from cardkit import simulate
from cardkit.lessons.exercise import Answer
from cardkit.lessons.lesson_steps import read_notebook, steps_of
from cardkit.lessons.meld_quiz import Spotting
from cardkit.notebook_files import notebooks_folder
from tests.browser.test_lessons import IN_VIEW, LESSONS, Learner, open_lesson


def step_that_runs(name, code):
    steps = steps_of(read_notebook(notebooks_folder() / f"{name}.ipynb"))
    return next(step.number for step in steps if step.shown and code in step.shown[0].source)


def open_lab(new_tab, server, name, code):
    tab = new_tab().open(f"{server.url}voila/render/{name}.ipynb?step={step_that_runs(name, code)}")
    assert not tab.page.locator(".ck-failed").count()
    return tab


def test_answering_the_labs_questions(new_tab, server):
    tab = new_tab().unpainted()
    for lab in LESSONS[7:9]:
        open_lesson(tab, server, lab)
        for name in lab.exercises:
            learner = Learner(tab, name)
            assert tab.page.evaluate(IN_VIEW) == {"steps": 1, "failed": 0, "table": True, "next": True}, name
            if learner.exercise.kind == "choice" or name.endswith("seen-cards"):
                learner.fail_then_solve()
            else:
                learner.give(learner.exercise.solution(), by_keys=True)
    learner = Learner(tab, "odds-lab/my-estimate")
    assert "It won" not in tab.text_received()
    learner.button("Run my deals")
    wins, losses = map(int, re.search(r"won (\d+) and lost (\d+)", learner.board.inner_text()).groups())
    learner.give(Answer(text=f"{wins}/{wins + losses}"), by_keys=False)
    learner.expect_data("verdict", "right")
    tab.page.click(".ck-home")
    expect(tab.page.locator(f'[data-lesson="{lab.file}"]')).to_contain_text("10 of 12 done, and 1 from drills")


def test_riffling_a_deck(new_tab, server):
    page = open_lab(new_tab, server, "08-shuffling", "riffle_form").page
    page.get_by_role("combobox", name="Riffles").select_option("2")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".cardkit-page img")).to_have_attribute(
        "alt", "The deck drawn as 52 bars. 2 riffles: 4 rising sequences."
    )
    expect(page.locator('.ck-rail [aria-current="step"]')).to_have_attribute("data-done", "")
    assert not page.locator(".ck-code, .ck-cell img:not([alt])").count()


def test_running_a_simulation(new_tab, server):
    form = open_lab(new_tab, server, "09-odds-lab", "odds_form").page.get_by_role(
        "group", name="Run a simulation"
    )
    form.get_by_role("combobox", name="Player").select_option("coach")
    form.get_by_role("combobox", name="Deals").select_option("400")
    form.get_by_role("button", name="Run").click()
    expect(form).to_contain_text("give it 100 deals")
    form.get_by_role("combobox", name="Player").select_option("greedy")
    form.get_by_role("button", name="Run").click()
    first = int(re.findall(r"deals (\d+) to", form.get_by_text("These were deals").inner_text())[0])
    form.page.reload()
    expect(form).to_contain_text(repr(simulate("betsy-ross", "greedy", range(first, first + 400))))


def test_reading_and_watching_a_player(new_tab, server):
    tab = open_lab(new_tab, server, "10-write-a-player", "watch(")
    tab.board.get_by_role("button", name="Play").click()
    tab.expect_moves_to_reach(3)
    tab.page.get_by_role("link", name="Show all").click()
    expect(tab.page.locator(".ck-code", has_text="def lazy")).to_be_visible()
    expect(tab.page.locator('[data-cell]:not([data-run="done"])')).to_have_count(0)
    expect(tab.page.get_by_text("✓ Passed")).to_have_count(4)
    expect(tab.page.get_by_text("✗ Not yet")).to_have_count(2)


def test_claiming_a_meld(new_tab, server):
    tab, quiz = open_lab(new_tab, server, "07-pinochle-melds", "spot_melds("), Spotting(37)
    tab.board = tab.page.locator("[data-spotted]")
    tab.board.get_by_role("button", name="Claim a meld").click()
    tab.settle()
    for card in quiz.table.game.view().melds[quiz.waiting()[0]].meld.cards:
        tab.click(f"hand-{quiz.table.record.hands[0].cards.index(card)}")
    tab.board.get_by_role("button", name="Check").click()
    expect(tab.board).to_have_attribute("data-spotted", "1")
