import cardkit
from tests.browser.harness import PHONES

COLUMNS = ["KS QH", "QD | JS TH", "KH QS", "JC | JH TS", "KC", "KD QC JD"]


def test_runs_are_keyed_dragged_and_double_clicked_and_the_game_finished(new_tab, server, tmp_path):
    def lit(name):
        return tab.board.locator(f".ck-{name}").evaluate_all("all => all.map(each => each.dataset.card)")

    game = cardkit.new_game("klondike", position={"foundations": "TC TD 9H 9S", "columns": COLUMNS})
    (tmp_path / "game.json").write_text(game.dumps(), encoding="utf-8")
    tab = new_tab(viewport=PHONES[0], has_touch=True).open(f"{server.url}?page=history")
    tab.page.locator("[type=file]").set_input_files(tmp_path / "game.json")
    tab.button("Upload").expect_data("game", "klondike")

    tab.settle().press("2")
    assert (lit("picked"), set(lit("legal"))) == (["JS", "TH"], {"QH", "9H"})
    assert "Picked jack of spades and the card on it" in tab.board.locator(".ck-live").text_content()
    tab.press("Escape").touch(tab.centre("c2 JS"), tab.centre("c1"))
    assert (tab.cards("c1"), tab.cards("c2")) == (["KS", "QH", "JS", "TH"], ["QD"])
    tab.double_click("c4 JH")
    assert tab.cards("c3") == ["KH", "QS", "JH", "TS"]
    tab.button("Finish").expect_data("status", "won")
