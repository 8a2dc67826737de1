"""The manual's Golf, under `cardkit serve --games`."""

import pytest
from playwright.sync_api import expect

import cardkit
from cardkit import classroom
from cardkit.coach.players import play_out
from cardkit.store.database import Store
from tests.browser.test_classroom import control, follow


@pytest.mark.journey
def test_a_teachers_game_is_coached_stored_and_set(golf_file, own_server, new_tab):
    server = own_server("--games", str(golf_file))
    cardkit.load_games(golf_file)
    tab = new_tab().open(server.url)
    expect(tab.page.locator(".ck-tile h2").last).to_have_text("Golf")

    tab.go("game=golf&deal=7").button("Hint")
    tab.expect_said(cardkit.hint(cardkit.new_game("golf", deal=7)).nudge)
    tab.button("Demo")
    tab.expect_moves_to_reach(1)
    tab.button("Take over").press("x")
    tab.expect_data("status", "lost")
    expect(tab.button("Review").dialog).to_contain_text("deal")
    for page in "history", "statistics":
        expect(tab.go(f"page={page}").page.locator(".ck-sheet")).to_contain_text("Golf")

    store = Store(server.folder / "data")
    group = classroom.make_class("7B", ["Ada King"], store)
    work = classroom.set_work(group, "Golf", classroom.deal("golf"))
    tab.go("page=work").page.get_by_label("The code on your slip").fill(group.students()[0].code)
    control(tab, "Join").click()
    follow(tab, "Begin").press(*play_out(work.tasks[0].exercise(0).replay(), "tips").moves)
    tab.expect_data("verdict", "right")
    assert classroom.mark(group, work).progress[0].mark == 100
    assert "Traceback" not in server.log()
    store.close()
