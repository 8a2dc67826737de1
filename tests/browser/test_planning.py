import re

import pytest

import cardkit
from tests.browser.harness import PHONES

ENDING = {"foundations": "T 9 K K", "stock": "QC KS JH JC KD", "pass": 3}


@pytest.mark.journey
def test_a_line_is_tried_a_plan_pencilled_and_a_move_asked_about(new_tab, server, tmp_path):
    def pencilled():
        found = tab.board.locator("[data-pencil]")
        return found.evaluate_all("all => all.map(each => each.dataset.card + each.dataset.pencil).sort()")

    (tmp_path / "game.json").write_text(
        cardkit.new_game("betsy-ross", position=ENDING).dumps(), encoding="utf-8"
    )
    tab = new_tab(viewport=PHONES[0], has_touch=True).open(f"{server.url}?page=history")
    tab.page.locator("[type=file]").set_input_files(tmp_path / "game.json")
    tab.button("Upload").expect_data("game", "betsy-ross")

    tab.settle().button("Try a line").touch(tab.centre("stock"), tab.centre("waste"))
    assert tab.board.locator(".ck-ghost").get_attribute("data-card") == "QC" and tab.data("moves") == "0"
    assert tab.press("Escape").cards("waste") == []

    tab.button("Pencil").button("1").press("1", "1", "2", "2")
    assert not tab.violations() and not tab.scrolls_sideways()
    tab.press("Enter").expect_said("Step 2 of 2")  # with less motion, a line goes straight to its end
    tab.expect_said("Q♣ is stuck under K♠")
    tab.settle().button("Change marks").click("pencil-KS").press("2", "ArrowRight", "ArrowRight", "1")
    tab.reload().press("E")
    assert pencilled() == ["JC2", "JH1", "KD1", "KS2", "QC1"]

    tab.page.emulate_media(reduced_motion="no-preference")
    tab.press("Escape", "?", "N").expect_data("aside", "showing")
    tab.expect_said(re.compile(r"Step (\d) of (?!\1)"))  # with motion, a step at a time
    tab.settle().press("End").expect_said("That wins")
    assert not tab.violations()
    tab.type_ahead("Escape", "E", "Enter").button("Play for real").expect_data("status", "won")
