"""A teacher's own questions, as a student on a small phone meets them."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from cardkit import classroom, new_exercise
from tests.browser.harness import PHONES

pytestmark = pytest.mark.journey


def test_a_chance_is_asked_about_and_a_choice_is_made_by_keyboard(new_tab, server):
    task = "What is $\\frac{4}{52}$? <img src=x>" + "\n\nA **long** question." * 12
    chance = new_exercise("Aces", None, task, kind="number", answer=Fraction(1, 13))
    choices = {r"$\frac{1}{4}$": "That is *a suit*.", r"$\frac{1}{13}$": ""}
    choice = new_exercise("Which", None, task, kind="choice", choices=choices, answer=r"$\frac{1}{13}$")
    group = classroom.make_class("Own questions", ["A student"], server.folder / "data")
    work = classroom.set_work(group, "Chance", classroom.own(chance), classroom.own(choice))

    tab = new_tab(viewport=PHONES[0]).open(f"{server.url}?page=work")
    tab.page.fill("[name=code]", group.students()[0].code)
    tab.press("Enter").go(f"page=task&work={work.id}&task=1")
    above, below = (each.bounding_box() for each in tab.board.locator(".ck-subtitle mn").all())
    assert above["y"] < below["y"] and not tab.board.locator("img").count()
    tab.page.get_by_label("Your answer").fill("7,7")
    expect(tab.press("Enter").board.get_by_role("alert")).to_contain_text("Do you mean 7.7%")
    tab.press("Tab", "Tab", "Enter").expect_data("verdict", "right")

    expect(tab.button("Next task").board.get_by_role("button", name="1/4")).to_be_visible()
    assert not tab.scrolls_sideways()
    expect(tab.press("1").board.locator(".ck-bad em")).to_have_text("a suit")
    tab.press("A").button("1/13").expect_data("verdict", "right")
    assert [result.mistakes for result in classroom.mark(group, work).progress[0].results] == [
        (),
        ("chose “1/4”",),
    ]
