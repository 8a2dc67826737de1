"""Write a player, finished in the site's JupyterLite."""

import pytest
from playwright.sync_api import expect

from cardkit.classroom import run_tournament
from tests.browser.test_site import strays

pytestmark = pytest.mark.journey

MINE = """def final_score(view):
    while moves := view.moves():
        view = view.after(level(view, moves))
    return view.score

def mine(view, moves):
    if view.pass_number == 1 or len(moves) == 1:
        return level(view, moves)
    return max(moves, key=lambda move: final_score(view.after(move)))"""
FEWER_DEALS = "cardkit.lessons.labs.steps.MATCH_DEALS = {}"
STUBBORN = """def stubborn(view, moves):
    while True:
        try:
            while True: pass
        except:
            pass

cardkit.simulate("betsy-ross", stubborn, [41], move_seconds=0.5)"""


CELLS = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.toJSON())"
START = """source => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.model.sharedModel.insertCell(0, {cell_type: 'code', source, metadata: {trusted: true}});
    notebook.activeCellIndex = 0;
    notebook.scrollToItem(0);
    window.running = true;
    jupyterapp.commands.execute('notebook:run-cell').finally(() => window.running = false);
}"""
READY = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


def start(page, source):
    """In a new first cell, since Lab draws only what is in view. Returns its outputs."""
    page.evaluate(START, source)
    return page.locator('.jp-Cell[data-windowed-list-index="0"] .jp-OutputArea')


def run(page, *sources):
    """Returns the outputs, as text."""
    start(page, "\n".join(sources))
    page.wait_for_function("!window.running", polling=250)
    return str(page.evaluate(CELLS + "[0].outputs"))


def test_write_a_player_is_finished_and_endless_loops_are_stopped(new_tab, site, tmp_path):
    tab = new_tab()
    page = tab.page
    page.goto(site.url + "10-write-a-player.html")
    page.get_by_role("link", name="Open the notebook").click()
    page.wait_for_function(READY, polling=250)
    page.add_style_tag(content="* { animation: none !important }")  # a spinner is costly with no graphics card
    code = [cell["source"] for cell in page.evaluate(CELLS) if cell["cell_type"] == "code"]
    but_the_long_runs = [
        each for each in code if not any(word in each for word in ("compare(", "watch(", "check(5"))
    ]
    assert "level wins more often" in run(
        page, code[0], FEWER_DEALS.format(60), *but_the_long_runs, "check(4, level)"
    )

    run(page, next(each for each in code if "watch(" in each))
    tab.board.get_by_role("button", name="Forward").click()
    tab.expect_data("moves", 1)
    assert "mine wins more often" in run(page, MINE, FEWER_DEALS.format(200), "check(5, mine)")

    link = start(page, 'cardkit.lessons.labs.player_file(mine, "00417")').get_by_role("link")
    with page.expect_download() as download:
        link.click()
    download.value.save_as(handed_in := tmp_path / download.value.suggested_filename)
    assert handed_in.name == "00417.py" and MINE.split("\n\n")[0] in handed_in.read_text("utf-8")
    (entry,) = run_tournament(handed_in, "betsy-ross", deals=3, seed="practice").standings
    assert entry.points and not entry.faults

    assert "deal 41, move 1: the player never finished" in run(page, STUBBORN)
    expect(start(page, 'print("begun")\nwhile True: pass')).to_contain_text("begun")
    page.get_by_role("button", name="Stop an endless cell").click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    page.wait_for_function(READY, polling=250)
    assert "'text/plain': '42'" in run(page, "6 * 7")

    page.get_by_role("link", name="Course map").click()
    expect(page.locator('[data-lesson="10-write-a-player.ipynb"]')).to_contain_text("5 of 5 done")
    page.goto(site.url + "lite/lab/index.html?path=10-write-a-player.ipynb")
    page.wait_for_selector(".jp-Cell")
    assert page.evaluate(CELLS)[0]["source"] == "6 * 7"
    assert strays(tab, site) == []
