import pytest

import cardkit
from cardkit.app.lesson_page import lesson_page, static_html
from cardkit.lessons.course import lessons_in
from cardkit.lessons.lesson_steps import addresses, cells_of, find_step, read_notebook, steps_of
from cardkit.notebook_files import notebooks_folder

IMPORTS = "import cardkit\nfrom cardkit import board, drill, exercise, new_game"


def notebook(*sources):
    """A source is text if it starts with # or a capital."""
    kinds = ["markdown" if source[0] == "#" or source[0].isupper() else "code" for source in sources]
    cells = [{"cell_type": kind, "source": source} for kind, source in zip(kinds, sources, strict=True)]
    return {"cells": cells, "metadata": {}}


def test_a_step_is_the_words_before_a_table_and_the_remarks_that_end_its_section():
    steps = steps_of(
        notebook(
            *("# Golf\n\nWelcome.", IMPORTS, "## Rules", "### Piles\n\nOne.", "exercise('golf/one')"),
            *("Two.", "deal = 2", "%%time\ndrill('golf/two')", "Well done."),
            *("## Aside\n\nNo table.", "## Again", "exercise('golf/one')"),
        )
    )
    parts = [[[cell.index for cell in cells] for cells in (step.words, step.shown)] for step in steps]
    assert parts == [[[0, 1, 2, 3], [4]], [[5, 6], [7, 8]], [[9], []], [[10], [11]]]
    assert [step.heading for step in steps] == ["Piles", "Piles", "Aside", "Again"]
    assert addresses(steps) == ["golf/one", "golf/two", "3", "4"]
    assert [find_step(steps, address) for address in (*addresses(steps), "gone")] == [*steps, None]


def test_a_long_introduction_is_a_step_of_its_own():
    steps = steps_of(notebook("# Golf\n\n" + "Welcome. " * 100, IMPORTS, "## Rules", "exercise('golf/one')"))
    assert addresses(steps) == ["1", "golf/one"]


@pytest.mark.parametrize(
    ("sources", "can_wait"),
    [
        (["board(new_game('pyramid', deal=7))"], True),
        (["cardkit.exercise('golf/one')"], True),
        (["cardkit.load_games('golf.py')"], False),
        (["game = new_game('pyramid')", "board(game)"], False),
        (["def exercise(name): ...", "exercise('golf/one')"], False),
        (["board(game := new_game('pyramid'))"], False),
        (["board(("], False),
    ],
)
def test_only_a_cell_that_no_other_can_need_waits_for_its_own_step(sources, can_wait):
    assert cells_of(notebook(IMPORTS, *sources))[-1].stands_alone == can_wait


@pytest.mark.parametrize("lesson", lessons_in(notebooks_folder()), ids=lambda lesson: lesson.file)
def test_each_exercise_has_an_address_and_each_page_opens_on_a_picture(lesson):
    path = notebooks_folder() / lesson.file
    assert {*lesson.exercises, *lesson.drills} <= set(addresses(steps_of(read_notebook(path))))
    page = lesson_page(path, "", False, "/", lambda cell: "")
    assert "Run this cell" not in page and len(page) < 150_000
    if lesson.exercises:
        assert "<img" in page.partition(" data-open>")[2].partition("</section>")[0]


def test_a_table_saved_by_jupyterlab_is_served_as_any_stored_picture():
    board = cardkit.exercise("start-here/suits")
    saved = static_html({"text/html": board._still()})
    assert saved == static_html({"image/svg+xml": board._picture}) and "Run this cell" not in saved
    assert static_html({"text/html": cardkit.practice()._still()}) == ""
