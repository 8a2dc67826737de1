import nbformat
import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser import playing
from tests.browser.harness import start_lab


@pytest.mark.parametrize("name", playing.KNOWN_NOTATIONS)
def test_a_patience_is_won_by_pointer_and_by_keyboard(new_tab, server, name):
    tab = new_tab().unpainted().open(server.url)
    for rules, make in (("house", playing.by_pointer), ("classic", playing.by_keyboard)):
        game = playing.winning_deal(name, rules)
        tab.go(f"game={name}&deal={game.deal}&rules={rules}")
        expect(tab.board).to_contain_text(f"Deal {game.deal}")
        for number, (position, move) in enumerate(zip(game.positions, game.moves, strict=False), 1):
            make(tab, position, move)
            assert tab.data("moves") == str(number), f"{move}: {tab.board.inner_text()}"
        assert (tab.data("status"), tab.data("score")) == ("won", str(game.score))
        tab.expect_said("You won")
    tab.press("Space")
    assert (tab.data("status"), tab.data("moves")) == ("playing", "0")


def test_pinochle_is_played_out_by_pointer_and_by_keyboard(new_tab, server):
    tab = new_tab().unpainted()
    tab.page.add_init_script(playing.HURRY)
    tab.open(f"{server.url}?game=pinochle&hands=2&deal=7")
    tab.expect_said("nine of trump (9♦), and swapped it for K♦")
    for hand, make in enumerate((playing.card_by_pointer, playing.card_by_keyboard)):
        for _ in range(24):
            make(tab, playing.playable_card(tab))
        tab.expect_data("moves", 48 + 49 * hand)
        if not hand:
            tab.settle().press("Enter").press("ArrowRight")
    assert tab.data("status") == "over"
    tab.expect_said("won the match")


def test_a_newcomer_picks_a_game_and_is_shown_the_way(tab, server):
    tab.page.get_by_text("Rules and deal").first.click()
    tab.page.get_by_label("Deal number").first.fill("7")
    tab.button("Deal Betsy Ross").click("stock")
    assert tab.board.locator(".ck-legal").evaluate_all("all => all.map(each => each.dataset.spot)") == ["waste"]
    tab.click("f3").expect_said("Foundation 3 counts in 3s: it needs a 9, not a 5.")
    tab.double_click("stock")
    assert tab.data("moves") == "1"
    tab.press("p", "Enter", "Space", *"n" * 17)
    tab.expect_data("moves", 21)  # keys typed ahead are all played
    before = set(tab.cards())
    assert len(set(tab.settle().button("Fan out piles").cards()) - before) >= 3

    game = cardkit.new_game("betsy-ross", deal=7)
    received = tab.text_received().replace("\\", "")
    assert f'"{game.position.stock[21]}"' in received
    assert not [card for card in game.position.stock[22:] if f'"{card}"' in received or card.spoken in received]
    assert [url for url in tab.requests if not url.startswith((server.url, "blob:", "data:"))] == []

    tab.page.go_back()
    expect(tab.page.get_by_text("Carry on your game.")).to_be_visible()


def test_cards_slide_and_a_finished_trick_is_held(new_tab, server):
    tab = new_tab(reduced_motion="no-preference").open(f"{server.url}?game=pinochle&deal=7")
    tab.page.evaluate("""() => {
        window.slid = [];
        const animate = Element.prototype.animate, wait = setTimeout;
        Element.prototype.animate = function (...all) { slid.push(this.dataset.card); return animate.apply(this, all) };
        window.setTimeout = (job, ms) => (ms === 1500 || ms === 3000 ? (window.lead = job) : wait(job, ms));
    }""")
    playing.card_by_keyboard(tab, "9C")
    tab.page.wait_for_function("() => Boolean(window.lead)")
    tab.expect_said("Computer took the trick")
    assert "9C" in tab.page.evaluate("slid") and tab.cards("mine") == ["9C"] and len(tab.cards("theirs")) == 1
    tab.page.evaluate("lead()")
    tab.expect_data("moves", 3)
    assert "9C" in tab.cards("last")


def test_the_pinochle_key_table(tab):
    hand = tab.go("game=pinochle&deal=7").cards("hand")
    tab.press("m")
    expect(tab.board.locator(".ck-carried")).to_have_count(1)
    assert tab.press("ArrowRight", "Delete").cards("hand") == hand
    hand[1:4] = hand[2], hand[3], hand[1]
    assert tab.press("M", "ArrowRight", "ArrowRight", "Enter").cards("hand") == hand
    assert tab.drag("hand-0", "hand-9").cards("hand") == [*hand[1:], hand[0]]
    assert tab.button("Move a card").click("hand-9", "hand-0").cards("hand") == hand

    tab.press("s").press(*"cshx", "Enter")
    expect(tab.dialog).to_contain_text("'x' is not a suit")
    expect(tab.dialog).to_contain_text("gives clues")
    suits = [card[1] for card in tab.press("Backspace", "d", "Enter").press("Home").cards("hand")]
    assert suits == sorted(suits, key="CSHD".index) and tab.data("moves") == "0"
    tab.press("s").press("Backspace", "Enter").expect_said("New cards now go at the right")


def test_two_boards_in_jupyterlab_keep_their_keys_apart(new_tab, tmp_path):
    cells = [
        'import cardkit\ngame = cardkit.new_game("betsy-ross", deal=7)\ncardkit.board(game)',
        'cardkit.board(cardkit.new_game("pyramid", deal=7))',
        "",
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell) for cell in cells], metadata=kernel
    )
    nbformat.write(notebook, tmp_path / "boards.ipynb")
    lab = start_lab(tmp_path)
    try:
        tab = new_tab(viewport={"width": 1400, "height": 1700})
        tab.page.goto(lab.url.replace("/lab?", "/lab/tree/boards.ipynb?"))
        expect(tab.page.locator(".jp-StatusBar-Widget")).to_contain_text("Idle")
        tab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        betsy, pyramid = (
            tab.page.locator(f'.cardkit-board[data-game="{name}"]') for name in ("betsy-ross", "pyramid")
        )
        expect(pyramid).to_be_visible()
        tab.settle().click("stock", "waste").drag("stock", "waste")
        tab.press("n", "Enter", "Space", "1", "a", "d", "d", "x")
        tab.expect_data("status", "lost")
        tab.press("u").expect_data("status", "playing")
        pyramid.focus()
        tab.press("Space", "Enter", "p")
        expect(pyramid).to_have_attribute("data-moves", "1")
        expect(tab.page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(3)

        tab.page.locator(".jp-CodeCell .cm-content").last.click()
        tab.page.keyboard.type('game.play("N")')
        assert [each.get_attribute("data-moves") for each in (betsy, pyramid)] == ["5", "1"]
        tab.page.keyboard.press("Control+Enter")
        expect(betsy).to_have_attribute("data-moves", "6")
    finally:
        lab.kill()
