"""A board among stock widgets, in a served lesson."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_labs_served import open_lab

pytestmark = pytest.mark.journey


def test_a_board_in_a_box_moves_a_progress_bar(new_tab, server):
    tab = open_lab(new_tab, server, "19-invent-a-patience", "dlink(")
    tab.board, bar = tab.page.locator(".widget-vbox .cardkit-board"), tab.page.locator(".progress-bar")
    expect(tab.board).to_be_visible()
    tab.settle().drag("c1", "waste")
    expect(bar).to_be_visible()
    assert bar.evaluate("bar => getComputedStyle(bar).backgroundColor") != "rgba(0, 0, 0, 0)"
    tab.button("Undo")
    expect(bar).to_be_hidden()
