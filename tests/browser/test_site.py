"""The static site, built from the wheel and served under a sub-path. Its other parts have files of their own."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

import cardkit
from cardkit.lessons.course import lessons_in
from cardkit.notebook_files import notebooks_folder
from cardkit.registry import BUILT_IN, find_rules
from tests.browser import playing
from tests.browser.site import Site
from tests.browser.test_classic_table import HURRY as NO_PAUSES
from tests.browser.test_lessons import HURRY, Learner

pytestmark = pytest.mark.journey
BY_HAND = 8
PLAY_ALL = """async (board, moves) => {
    for (const move of moves) {
        const button = Object.assign(board.appendChild(document.createElement('button')), {hidden: true});
        button.dataset.action = `play ${move}`;
        button.click();
        button.remove();
        while (board.hasAttribute('data-waiting')) await new Promise((later) => setTimeout(later));
    }
}"""
PLAYABLE = ':is([data-spot^="hand"], [data-spot^="meld"])[data-card]:not(.ck-barred)'
MY_TURN = """() => !document.querySelector('[data-waiting]') && (document.querySelector('[data-status=over]')
    || /^Your|Meld or draw|nine of trump/.test(document.querySelector('.ck-prompt').textContent))"""


def strays(tab, site):
    return [url for url in tab.requests if not url.startswith((site.url, "blob:", "data:"))]


def play_out_hand(tab):
    while tab.page.wait_for_function(MY_TURN, polling=10) and tab.data("status") == "playing":
        if tab.board.locator(".ck-prompt", has_text=re.compile("Meld or draw|nine of trump")).count():
            tab.press("1" if "Meld" in tab.board.locator(".ck-prompt").inner_text() else "9")
        else:
            tab.click(tab.board.locator(PLAYABLE).last.get_attribute("data-spot"), "mine")


def test_each_game_is_played_from_the_lobby(new_tab, site):
    tab = new_tab().unpainted()
    tab.page.add_init_script(NO_PAUSES)
    expect(tab.open(site.url).page.locator(".ck-tile")).to_have_count(len(BUILT_IN))
    assert tab.violations() == []
    patiences = [name for name in BUILT_IN if find_rules(name).seats == 1]
    for name in patiences:
        game = playing.winning_deal(name, "house")
        tab.go(f"game={name}&deal={game.deal}")
        for number, (position, move) in enumerate(zip(game.positions, game.moves[:BY_HAND], strict=False)):
            (playing.by_keyboard if number % 2 else playing.by_pointer)(tab, position, move)
        assert tab.data("moves") == str(BY_HAND), name
        tab.board.evaluate(PLAY_ALL, game.moves[BY_HAND:])
        tab.expect_said("You won")
    expect(tab.button("Review").dialog).to_contain_text("won")
    for rules in "house", "classic":
        tab.go(f"game=pinochle&rules={rules}&hands=1&deal=7")
        play_out_hand(tab)
        tab.expect_said("won the match")

    expect(tab.go("page=history").page.get_by_role("row")).to_have_count(1 + len(BUILT_IN))
    expect(tab.go("page=statistics").page.locator(".ck-sheet")).to_contain_text("Klondike")
    expect(tab.go("page=practice").page.get_by_role("heading", level=1)).to_contain_text("Practice")
    for needs_a_server in "table=abc", "page=teach":
        expect(tab.go(needs_a_server).page.locator(".ck-talk")).to_contain_text("in your browser alone")
    assert strays(tab, site) == [] and tab.errors == []


def test_a_lesson_is_finished_and_a_lab_is_run(new_tab, site):
    tab, lesson = new_tab().unpainted(), lessons_in(notebooks_folder())[0]
    tab.page.add_init_script(HURRY)
    tab.open(site.url + "01-start-here.html")
    for name in lesson.exercises:
        Learner(tab, name).fail_then_solve()
    tab.page.click(".ck-home")
    expect(tab.page.locator(f'[data-lesson="{lesson.file}"][data-done]')).to_be_visible()
    tab.page.get_by_role("link", name="Start here").click()
    expect(tab.page.locator("[data-open]")).to_have_attribute("data-step", lesson.exercises[-1])

    page = tab.open(site.url + "09-odds-lab.html?step=labs/odds").page
    form = page.get_by_role("group", name="Run a simulation")
    form.get_by_role("combobox", name="Deals").select_option("100")
    form.get_by_role("button", name="Run").click()
    expect(form).to_contain_text("of 100 games")
    assert not page.locator(".ck-failed").count() and strays(tab, site) == []


def test_a_teachers_lesson_and_game_are_published(new_tab, installed, golf_file, tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("# Our Golf"),
        nbformat.v4.new_code_cell(
            "import cardkit\ngame = cardkit.new_game('golf', deal=7)\nprint('<b>', 6 * 7)"
        ),
        nbformat.v4.new_code_cell("cardkit.board(game)"),
        nbformat.v4.new_code_cell("import matplotlib\nmatplotlib.__version__"),
    ]
    (tmp_path / "ours").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "ours" / "1 golf é#.ipynb")
    site = Site(tmp_path, installed).build("--lessons", "ours", "--games", golf_file).start()
    try:
        tab = new_tab().open(site.url + "?page=course")
        tab.page.get_by_role("link", name="Our Golf").click()
        tab.page.get_by_role("link", name="Show all").click()
        expect(tab.page.locator("pre")).to_have_text("<b> 42")
        expect(tab.page.locator(".ck-failed")).to_contain_text("matplotlib")
        tab.board.get_by_role("button", name="Hint").click()
        cardkit.load_games(golf_file)
        tab.expect_said(cardkit.hint(cardkit.new_game("golf", deal=7)).nudge)
    finally:
        site.stop()
