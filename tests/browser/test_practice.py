"""From a first click in the lobby to the end of a day's practice."""

import pytest
from playwright.sync_api import expect

import cardkit
from cardkit.coach.fair_deals import survey_of
from cardkit.coach.players import play_out
from cardkit.practising.mistakes import reviewed_games
from cardkit.store.database import Store
from cardkit.store.stored_record import StoredRecord
from tests.browser.harness import PHONE


def follow(tab, name):
    tab.page.get_by_role("link", name=name).first.click()
    return tab.settle()


@pytest.mark.journey
def test_a_first_game_and_a_days_practice(new_tab, own_server):
    server = own_server()
    tab = follow(new_tab().open(server.url), "Sir Tommy")
    tab.expect_said("can be won without peeking")
    store = Store(server.folder / "data")
    ((player, start),) = store.query("SELECT player, start FROM games ORDER BY updated DESC LIMIT 1")
    assert cardkit.loads(start).deal in survey_of("sir-tommy").won

    careless = play_out(cardkit.new_game("calculation", deal=1), "greedy")
    record = StoredRecord.create(store, player, careless.restarted())
    for move in careless.moves:
        record.play(move)
    follow(tab.button("Games"), "Practice")
    expect(tab.page.get_by_role("img", name="Costly moves in each game")).to_be_visible()
    assert tab.violations() == []
    tab.page.set_viewport_size(PHONE)
    assert not tab.scrolls_sideways()

    (game,) = reviewed_games(store, player)
    follow(tab, "Begin")
    for mistake in game.mistakes:
        tab.reload().expect_data("exercise", mistake.id)
        tab.press(*careless.moves[mistake.index]).expect_said("the move you made")
        tab.button("Try again").press(*mistake.as_good[-1]).expect_data("verdict", "right")
        tab.button("Finish" if mistake is game.mistakes[-1] else "Next")
    expect(tab.page.get_by_role("heading", name="That is all for today")).to_be_visible()
    store.close()
