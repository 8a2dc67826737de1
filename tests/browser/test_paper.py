"""A teacher prints set work, and the pages come out whole."""

import re

import pytest
from playwright.sync_api import expect

from cardkit import classroom

COUNT_PRINTS = "window.print = () => (top.printed = [...(top.printed ?? []), document.title])"


@pytest.mark.journey
def test_sheets_are_printed_and_each_starts_a_page(server, tab):
    data, page = server.folder / "data", tab.page
    group = classroom.make_class("Paper class", ["Ada King", "Kim Lee"], data)
    work = classroom.set_work(group, "Week 1", classroom.drill("betsy-ross/counting", 1))
    try:
        tab.go(f"page=paper&class={group.id}&work={work.id}")
        page.get_by_label("Teacher's key").fill(classroom.new_key(data))
        page.keyboard.press("Enter")
        page.add_init_script(COUNT_PRINTS)
        for count, button in enumerate(("Print the sheets", "Print the sheets", "Print the key"), 1):
            tab.button(button)
            page.wait_for_function(f"window.printed?.length === {count}")
        assert page.evaluate("printed") == ["Week 1", "Week 1", "Week 1: key"]
        expect(page.get_by_text("Kim Lee")).to_have_count(0)
        assert not tab.violations()
        with page.expect_download() as download:
            tab.button("Download the sheets")
        page.set_content(download.value.path().read_text(encoding="utf-8"))
        assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")] == [
            2,
            2,
        ]
    finally:
        group.delete()
        group.store.close()
