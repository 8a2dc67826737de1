import pytest
from playwright.sync_api import expect

from cardkit import classroom

TASK = r"What is the chance of an **ace**? Is it $\frac{1}{13}$?"


@pytest.mark.journey
def test_an_exercise_is_arranged_written_and_tried(tab, server):
    page = tab.go("page=exercises").page
    page.fill("[name=key]", classroom.new_key(server.folder / "data"))
    tab.press("Enter").button("Arrange a position").button("Add a card").button("ace of spades")
    page.get_by_role("link", name="Write the exercise").click()
    page.get_by_label("Give a number").check()
    page.get_by_label("The right answer").fill("1/13")
    page.get_by_label("Name", exact=True).fill("Aces")
    page.get_by_label("The task").press_sequentially(TASK, delay=15)
    expect(page.locator(".ck-preview mfrac")).to_be_visible()
    expect(page.locator(".ck-preview")).to_contain_text("13?")
    tab.settle().page.get_by_label("Name", exact=True).fill("Aces left")
    expect(tab.reload().page.get_by_label("The task")).to_have_value(TASK)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Aces left")
    page.get_by_label("The right answer").fill("4/52")
    page.go_back()
    page.get_by_role("link", name="Write the exercise").click()
    expect(page.get_by_label("The right answer")).to_have_value("4/52")
    page.get_by_label("The right answer").fill("1/13")
    page.get_by_role("link", name="Your exercises").last.click()
    tab.settle().page.go_back()
    expect(page.get_by_label("The right answer")).to_have_value("1/13")
    tab.button("Try it as a student").expect_data("kind", "number")
    assert tab.cards("waste") == ["AS"]
    page.go_back()
    expect(page.get_by_label("The right answer")).to_have_value("1/13")
    tab.button("Keep this exercise").expect_said("Aces left is kept")
