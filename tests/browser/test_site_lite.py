"""Write a player, finished in the site's JupyterLite."""

import re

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
FEWER_DEALS = "from cardkit.lessons.labs import steps\nsteps.MATCH_DEALS = 200\n"
STUBBORN = """def stubborn(view, moves):
    while True:
        try:
            while True: pass
        except:
            pass

cardkit.simulate("betsy-ross", stubborn, [41], move_seconds=0.5)"""


def cell_with(page, text):
    return page.locator(".jp-CodeCell").filter(has=page.locator(".cm-content", has_text=text)).last


def command(page, name):
    page.evaluate("name => void jupyterapp.commands.execute(name)", name)


def retype(cell, source):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Control+a")
    cell.page.keyboard.insert_text(source)


def run_new_cell(page, source):
    page.get_by_role("button", name="Click to add a cell.").click()
    cell = page.locator(".jp-CodeCell").last
    retype(cell, source)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_write_a_player_is_finished_and_endless_loops_are_stopped(new_tab, site, tmp_path):
    tab = new_tab(viewport={"width": 1366, "height": 9000})  # so that Lab draws every cell
    page = tab.page
    page.goto(site.url + "10-write-a-player.html")
    page.get_by_role("link", name="Open the notebook").click()
    retype(cell_with(page, "def mine"), MINE)
    first = cell_with(page, "import check")
    retype(first, FEWER_DEALS + first.locator(".cm-content").inner_text())
    expect(page.get_by_text("Python (Pyodide) | Idle")).to_be_visible()
    command(page, "notebook:run-all-cells")

    tab.board.get_by_role("button", name="Forward").click()
    expect(cell_with(page, "check(5")).to_contain_text("mine wins more often")
    expect(tab.board).to_have_attribute("data-moves", "1")
    assert not page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count()

    link = run_new_cell(page, 'cardkit.lessons.labs.player_file(mine, "00417")').get_by_role("link")
    with page.expect_download() as download:
        link.click()
    download.value.save_as(handed_in := tmp_path / download.value.suggested_filename)
    assert handed_in.name == "00417.py" and MINE.split("\n\n")[0] in handed_in.read_text("utf-8")
    (entry,) = run_tournament(handed_in, "betsy-ross", deals=10, seed="practice").standings
    assert entry.wins and not entry.faults

    expect(run_new_cell(page, STUBBORN)).to_contain_text(re.compile("deal 41.*never finished"))
    expect(run_new_cell(page, 'print("begun")\nwhile True: pass')).to_contain_text("begun")
    beside = new_tab(beside=tab).open(site.url + "?page=course").page  # which the loop does not hold up
    expect(beside.locator('[data-lesson="10-write-a-player.ipynb"]')).to_contain_text("5 of 5 done")
    beside.close()
    page.get_by_role("button", name="Stop an endless cell").click()
    page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(run_new_cell(page, "6 * 7")).to_contain_text("42")

    page.get_by_role("link", name="Course map").click()
    page.wait_for_url("**/?page=course")
    page.go_back()
    expect(cell_with(page, "def mine")).to_contain_text("final_score")
    expect(cell_with(page, "6 * 7")).to_be_visible()
    assert strays(tab, site) == []
