import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.harness import LAPTOP, PHONE, PROJECTOR
from tests.support import PATIENCES

HEAR = """window.heard = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...all) { heard.push(this.frequency.value); return start.apply(this, all) };"""


def colour(tab, name):
    return tab.board.evaluate("(board, name) => board.style.getPropertyValue(name)", name)


@pytest.mark.parametrize("how", ["keys", "buttons"])
def test_every_table_control(new_tab, server, how):
    tab = new_tab()
    tab.page.add_init_script(HEAR)
    tab.open(f"{server.url}?game=betsy-ross&deal=7")
    assert tab.board.locator(".ck-buttons button").all_inner_texts() == [
        "New game",
        "Undo",
        "Hint",
        "Demo",
        "Help",
        "Menu",
    ]

    def use(key, label, in_menu=True):
        if how == "keys":
            tab.press(key)
        elif not in_menu:
            tab.button(label)
        elif tab.menu(label).page.get_by_role("dialog", name="Menu").is_visible():
            tab.button("Close")

    border, back = colour(tab, "--ck-border"), colour(tab, "--ck-back")
    use("F2", "Next border colour")
    use("F4", "Next card back")
    assert colour(tab, "--ck-border") != border and colour(tab, "--ck-back") != back
    use("F3", "Previous card back")
    assert colour(tab, "--ck-back") == back

    assert tab.press("n").page.evaluate("heard") == []
    use("F10", "Sound on")
    use("ArrowRight", "Higher pitch")
    use("ArrowLeft", "Lower pitch")
    use("F10", "Sound off")
    first, higher, lower = tab.press("n").page.evaluate("heard")
    assert first == lower < higher

    use("u", "Undo", in_menu=False)
    assert tab.data("moves") == "1"
    use("y", "Redo")
    assert tab.data("moves") == "2"
    use("F5", "Help", in_menu=False)
    expect(tab.dialog).to_contain_text("Build all four foundations")
    assert tab.press("n", "Escape").data("moves") == "2"

    use("ArrowDown", "Shorter demo pause")
    use("ArrowUp", "Longer demo pause")
    use("ArrowUp", "Longer demo pause")
    use("F1", "Demo", in_menu=False)
    use("Space", "Pause", in_menu=False)
    expect(tab.board).to_contain_text("2.1 s")
    expect(tab.board.locator(".ck-coach")).to_be_visible()
    played = int(tab.data("moves"))
    use("Enter", "Step", in_menu=False)
    tab.expect_data("moves", played + 1)
    use("Space", "Resume", in_menu=False)
    tab.expect_moves_to_reach(played + 2)
    use("F1", "Take over", in_menu=False)
    expect(tab.board).not_to_contain_text("Demo pause")

    use("x", "Give up")
    assert tab.data("status") == "lost"
    use("F8", "New game", in_menu=False)
    assert (tab.data("game"), tab.data("moves")) == ("betsy-ross", "0")
    use("F7", "Ask which game next")
    use("F8", "New game", in_menu=False)
    assert tab.button("Pyramid").data("game") == "pyramid"
    for key in ("Escape", "q"):
        use(key, "Leave the table")
        tab.button("Stay")
    use("F9", "Leave the table")
    tab.press("Enter")
    expect(tab.page.get_by_role("heading", name="Pick a game")).to_be_visible()


@pytest.mark.parametrize(
    ("opening", "ahead", "moves"),
    [
        ("E", ["Escape", "Control+z"], 0),
        ("F5", ["Escape", "n"], 2),
        ("F9", ["Escape", "Space"], 2),
        ("Home", ["F5", "n", "Space", "x"], 1),
    ],
    ids=["leaving the pencil", "leaving help", "leaving a question", "opening help"],
)
def test_keys_typed_ahead_do_what_they_would_if_typed_slowly(new_tab, server, opening, ahead, moves):
    tab = new_tab().open(f"{server.url}?game=betsy-ross&deal=7").press("n", opening).type_ahead(*ahead)
    assert (tab.data("moves"), tab.data("status")) == (str(moves), "playing")


def test_a_doubled_or_held_key_that_closes_a_dialog_plays_nothing(tab):
    tab.go("game=betsy-ross&deal=7").press("F5").page.get_by_role("button", name="Close").focus()
    assert tab.type_ahead("Enter", "Enter", "Space").data("moves") == "0" and not tab.dialog.count()
    tab.press("F5").page.get_by_role("button", name="Close").focus()
    for _ in range(3):
        tab.page.keyboard.down("Enter")
        tab.settle()
    tab.page.keyboard.up("Enter")
    assert tab.data("moves") == "0" and not tab.dialog.count()
    for _ in range(3):
        tab.page.keyboard.down("Enter")
        tab.settle()
    assert tab.data("moves") == "3"


def test_a_field_left_by_escape_takes_no_more_keys(tab):
    hand = tab.go("game=pinochle&deal=7").cards("hand")
    tab.press("s").press(*"cshd").type_ahead("Escape", "ArrowRight", "M", "ArrowLeft", "Enter")
    assert tab.cards("hand") == [hand[1], hand[0], *hand[2:]]


def test_hints_tips_and_review(tab):
    hint = cardkit.hint(cardkit.new_game("pyramid", deal=7))
    tab.go("game=pyramid&deal=7").button("Hint").expect_said(hint.nudge)
    tab.button("Which cards?")
    expect(tab.board.locator(".ck-marked")).to_have_count(len(hint.cards))
    tab.press("h").expect_said(hint.reason)
    expect(tab.board.locator(".ck-glow")).to_have_count(2)
    assert tab.button("Play it").data("moves") == "1"
    tab.press("x").button("Review")
    expect(tab.dialog).to_contain_text("won")
    tab.button("Close").go("game=sir-tommy&deal=7").press(*"1234n1234").menu("Show tips on the cards")
    expect(tab.board.locator(".ck-tag").first).to_be_visible()


def test_replay_download_upload_link_and_statistics(new_tab, server, tmp_path):
    tab = new_tab(permissions=["clipboard-read"]).open(f"{server.url}?game=corner-card&deal=7&rules=classic")
    opening = tab.cards()
    tab.press(*"nnnnx").expect_data("status", "lost")
    ending = tab.settle().cards()
    with tab.page.expect_download() as download:
        tab.menu("Download this game")
    download.value.save_as(tmp_path / "saved.json")
    assert cardkit.loads((tmp_path / "saved.json").read_bytes()).steps == ["DT"] * 4 + ["X"]
    link = tab.menu("Link to this deal").button("Copy link").page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}?game=corner-card&deal=7&rules=classic&shuffle=riffle"

    tab.go("page=statistics")
    expect(tab.page.get_by_role("row", name="You, unaided")).to_contain_text("0 of 1")
    expect(tab.page.get_by_role("row", name="The coach")).to_contain_text("of 1")
    tab.page.get_by_role("link", name="History").click()
    tab.page.get_by_role("link", name="Replay").click()
    expect(tab.page.get_by_role("slider")).to_be_visible()
    assert tab.cards() == opening
    tab.page.get_by_role("slider").fill("4")
    tab.expect_said("4 of 5")
    assert tab.cards() == ending

    tab.go("page=history").page.locator("[type=file]").set_input_files(
        {"name": "big", "mimeType": "text/plain", "buffer": b" " * 3_000_000}
    )
    tab.button("Upload").expect_said("over 1 MB")
    tab.page.locator("[type=file]").set_input_files(tmp_path / "saved.json")
    tab.button("Upload").expect_data("status", "lost")
    assert tab.cards() == ending


def test_the_opening_show_is_skipped_by_a_key_that_still_plays(new_tab, server):
    tab = new_tab(reduced_motion="no-preference")
    tab.page.add_init_script(
        "const wait = setTimeout; window.setTimeout = (f, ms) => ms === 1700 || wait(f, ms);"
    )
    tab.open(f"{server.url}?game=pyramid&deal=7")
    expect(tab.page.locator(".ck-show")).to_have_count(1)
    assert tab.press("n").data("moves") == "1" and not tab.page.locator(".ck-show").count()


@pytest.mark.parametrize(
    ("viewport", "scheme"),
    [(PHONE, "dark"), (LAPTOP, "light"), (PROJECTOR, "dark")],
    ids=["phone", "laptop", "projector"],
)
def test_every_page_fits_and_passes_axe(new_tab, server, viewport, scheme):
    tab = new_tab(viewport=viewport, color_scheme=scheme, has_touch=True).open(server.url)

    def check(what):
        assert not tab.scrolls_sideways(), what
        assert viewport is PROJECTOR or tab.violations() == [], what

    for name in (*PATIENCES, "pinochle"):
        check(tab.go(f"game={name}&deal=7").data("game"))
        assert tab.board.locator("[data-card] .ck-ring").first.bounding_box()["width"] >= 40
    check(tab.press("s") and "sorting")
    tab.go("game=betsy-ross&deal=7")
    for spot in ("stock", "waste"):
        tab.page.touchscreen.tap(*tab.centre(spot))
    expect(tab.page.locator(".ck-live")).to_contain_text("Waste: 5 of")
    expect(tab.page.get_by_role("img", name="Foundation 3: 6 of")).to_have_count(1)
    for deck in ("Four-colour cards", "Monochrome cards"):
        check(tab.menu(deck) and deck)
        assert deck.lower().startswith(tab.button("Close").data("deck"))
    check(tab.button("Help") and "help")
    tab.button("Close").press("x")
    for query in ("", "page=history", "page=statistics"):
        check(tab.go(query) and query)
