import shutil

import pytest

from tests.browser import playing
from tests.browser.firefox import Firefox
from tests.support import absent

PLAYABLE = """board.querySelector('[data-spot^="hand"][data-card]:not(.ck-barred)').dataset.spot"""


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        absent("Firefox")
    started = Firefox(path, tmp_path)
    try:
        yield started.connect()
    finally:
        started.process.kill()


@pytest.mark.journey
def test_a_patience_is_won_and_a_hand_of_pinochle_is_played_out(firefox, server):
    game = playing.winning_deal("betsy-ross", "house")
    firefox.open(f"{server.url}?game=betsy-ross&deal={game.deal}")
    for number, (position, move) in enumerate(zip(game.positions, game.moves, strict=False), 1):
        (playing.by_keyboard if number % 2 else playing.by_pointer)(firefox, position, move)
        assert firefox.evaluate("board.dataset.moves") == str(number), move
    assert "You won" in firefox.evaluate("board.innerText")

    firefox.open(f"{server.url}?game=pinochle&hands=1&deal=7").evaluate(f"(() => {{ {playing.HURRY} }})()")
    for _ in range(24):
        firefox.wait_for("board.dataset.turn === 'yours'").settle().drag(firefox.evaluate(PLAYABLE), "mine")
    firefox.wait_for("board.innerText.includes('won the match')")
    assert [error for error in firefox.errors if "blob:" in error] == []


@pytest.mark.journey
def test_a_game_on_the_static_site_is_won_and_kept(firefox, site):
    game = playing.winning_deal("betsy-ross", "house")
    firefox.open(f"{site.url}?game=betsy-ross&deal={game.deal}")
    for number, (position, move) in enumerate(zip(game.positions, game.moves, strict=False), 1):
        if number == 20:
            assert firefox.open(firefox.evaluate("location.href")).evaluate("board.dataset.moves") == "19"
        (playing.by_keyboard if number % 9 else playing.by_pointer)(firefox, position, move)
    assert "You won" in firefox.evaluate("board.innerText") and firefox.errors == []
