"""On a static site, Python starts from a snapshot, and slow work goes to other workers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import wait_until
from tests.browser.test_labs_served import step_that_runs

pytestmark = pytest.mark.journey

SNAPSHOTS = """async (damage) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("cardkit-snapshots"));
    const sites = database.transaction("sites", "readwrite").objectStore("sites");
    const [[key], [kept]] = await Promise.all([done(sites.getAllKeys()), done(sites.getAll())]);
    if (damage) await done(sites.put({...kept, snapshot: kept.snapshot.slice(1)}, key));
    database.close();
    return kept?.snapshot.size;
}"""


def test_a_hint_and_a_review_come_later_and_a_snapshot_deals_afresh(site, new_tab):
    tab = new_tab().open(f"{site.url}?game=sir-tommy&deal=3")
    tab.page.evaluate(
        """window.said = []; const talk = document.querySelector(".ck-talk");
        new MutationObserver(() => said.push(talk.textContent)).observe(talk, {subtree: true, childList: true, characterData: true})"""
    )
    tab.press("h").expect_said("thinks less deeply")
    assert "The coach is thinking…" in tab.page.evaluate("said[0]")
    tab.press("h", "h", "h", "h").expect_data("moves", 1)
    expect(tab.page.locator(".ck-talk .ck-coach")).to_be_visible()
    assert "less deeply" not in tab.board.inner_text()

    tab.press("x").button("Review")
    expect(tab.dialog).to_contain_text("With every card known", ignore_case=True)

    size = wait_until(lambda: tab.page.evaluate(SNAPSHOTS, False))
    deals = {
        tab.open(f"{site.url}?game=pyramid&new=1").board.locator(".ck-subtitle").inner_text() for _ in range(2)
    }
    assert len(deals) == 2

    tab.page.evaluate(SNAPSHOTS, True)
    tab.open(f"{site.url}?game=pyramid&deal=7").button("To the waste").expect_data("moves", 1)
    wait_until(lambda: tab.page.evaluate(SNAPSHOTS, False) != size - 1, "a sound snapshot")
    assert not [each for each in tab.requests if each.endswith((".wasm", "stdlib.zip"))]


def test_a_simulation_shows_its_progress_holds_up_no_board_and_can_be_stopped(site, new_tab):
    tab = new_tab().open(f"{site.url}09-odds-lab.html?step=labs/odds")
    form = tab.page.locator("[data-open] .cardkit-page")
    form.get_by_label("Deals").first.select_option("6400")
    form.get_by_label("Player").select_option("expert")
    tab.button("Run")
    expect(form).to_contain_text(re.compile(r"Played [\d,]+ of 6,400 deals"))

    tab.step("1").button("Forward")
    expect(tab.page.locator("[data-open] input[type=range]")).to_have_value("1")
    tab.step("labs/odds").button("Stop")
    expect(form).to_contain_text("Stopped.")

    form.get_by_label("Deals").first.select_option("100")
    form.get_by_label("Player").select_option("greedy")
    tab.button("Run")
    expect(form).to_contain_text(re.compile(r"greedy won \d+ of 100 games"))

    chart = step_that_runs("09-odds-lab", "small_samples")
    tab.page.locator(f"[data-step='{chart}'] .ck-cell").last.evaluate("cell => cell.replaceChildren()")
    tab.step(chart)
    expect(tab.page.locator("[data-open] .ck-cell svg, [data-open] .ck-cell img").first).to_be_visible()
    expect(tab.page.locator(".ck-failed")).to_have_count(0)
