"""The rest of the course, in a file of its own so that a second worker can take it."""

import re

from cardkit.lessons.lesson_steps import read_notebook, steps_of
from cardkit.notebook_files import notebooks_folder
from tests.browser.test_lessons import FIRST_LESSONS, LESSONS, each_of, work_through

FAMILY_TABLE = "18-pinochle-family-table.ipynb"
PRINTED_TEXT = "() => document.body.innerText.trim()"


@each_of(LESSONS[FIRST_LESSONS:])
def test_working_through_a_lesson(new_tab, server, lesson):
    work_through(new_tab, server, lesson)


def prints_the_card_alone(page, paper):
    page.emulate_media(media="print")
    text = page.evaluate(PRINTED_TEXT)
    pages = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin={"top": "1cm", "bottom": "1cm"})))
    page.emulate_media(media="null")
    return pages == 1 and text.startswith("Pinochle for two") and text.endswith("simple")


def test_the_rules_card_prints_by_itself_on_one_page(new_tab, server):
    last = len(steps_of(read_notebook(notebooks_folder() / FAMILY_TABLE)))
    tab = new_tab().open(f"{server.url}voila/render/{FAMILY_TABLE}?step={last}")
    page = tab.page
    assert prints_the_card_alone(page, "A4") and prints_the_card_alone(page, "Letter")
    assert tab.violations() == []

    page.evaluate("() => { window.print = () => document.body.setAttribute('data-printed', '') }")
    page.evaluate("() => document.body.append(Object.assign(document.createElement('p'), {innerText: 'More'}))")
    assert not prints_the_card_alone(page, "Letter")
    tab.button("Print the card")
    assert page.locator("[data-printed]").count() and prints_the_card_alone(page, "Letter")
    assert page.locator(".ck-rules-card").count() == 1  # or the next print would be of the card too
