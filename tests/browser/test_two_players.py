import json
import re
from collections import Counter

from playwright.sync_api import expect

from cardkit.cards import DECK
from cardkit.store.database import Store
from cardkit.store.match import Match
from tests.browser import playing
from tests.browser.harness import status_of


def scenes_in(tab):
    """Every scene that reached a page, with the whole frame that carried it."""
    for frame in tab.received:
        text = frame if isinstance(frame, str) else frame.decode(errors="replace")
        found = re.search(r'"scene": ("(?:[^"\\]|\\.)*")', text)
        yield (json.loads(json.loads(found[1])) if found else None), text


def cards_named(text):
    return {card for card in DECK if f'"{card}"' in text or card.label in text or card.spoken in text}


def assert_nothing_leaked(tab, seat, game):
    """Each scene names only cards that this seat had seen by then. Other frames name none."""
    checked = 0
    for scene, frame in scenes_in(tab):
        assert game.start.seed not in frame
        if not scene or not scene["felt"]:
            assert not cards_named(re.sub(r'"(?:_esm|script|style|art)": "(?:[^"\\]|\\.)*"', "", frame))
        elif scene["data"]["status"] == "playing":
            position = game.positions[scene["data"]["moves"]]
            public = [*position.shown[0], *position.shown[1], position.turned, position.led]
            public += [card for trick in position.tricks for card in (trick.led, trick.reply)]
            known = Counter(public + list(() if seat is None else position.held[seat]))
            assert cards_named(json.dumps(scene, ensure_ascii=False)) <= known.keys()
            hidden = ("other", "draw", "hand") if seat is None else ("other", "draw")
            spots = [spot for spot in scene["felt"]["spots"] if spot["id"].startswith(hidden)]
            assert {card["art"] for spot in spots for card in spot["cards"]} <= {"ck-back"}
            checked += 1
    assert checked > 48


def test_a_whole_match_between_two_browsers(new_tab, own_server):
    server = own_server("--token")
    assert status_of(server.url.partition("?")[0]) == status_of(server.url + "x") == 403
    assert status_of(server.url.partition("?")[0] + "api/kernels/a-b-c-d-e") == 403
    assert "█" in server.log()
    ann, bo, cy = (new_tab().unpainted() for _ in range(3))
    ann.open(server.url).page.get_by_text("Play a friend").first.click()
    ann.page.get_by_label("Your name").first.fill("Ann")
    # Two hands are enough to cross from one to the next.
    length = ann.page.get_by_role("combobox", name="Length")
    length.evaluate("menu => menu.add(new Option('2 hands', 'hands=2', true, true))")
    link = ann.button("Open a table").page.get_by_label("Link").input_value()
    assert ann.violations() == []
    bo.open(link).page.get_by_label("Your name").fill("<img src=x>Bo")
    bo.press("Enter")
    expect(ann.board).to_contain_text("<img src=x>Bo is here")
    assert cy.open(link).cards("hand") == cy.cards("other") == [] and len(bo.cards("hand")) == 10

    ann.press("c").press(*"<b>hi", "Enter").press("Escape")
    bo.expect_said("Ann says: <b>hi")
    store = Store(server.folder / "data")
    match = Match.find(store, "", re.search(r"table=(\w+)", link)[1])
    while match.game.status == "playing":
        played = len(match.game.moves)
        if played == 11:
            bo.reload()
        if played == 60:
            server.kill()
            server.start()
            assert server.url.endswith(link.rpartition("=")[2])
            for tab in (ann, bo):
                tab.reload()
            cy.page.goto("about:blank")
        if match.between_hands:
            expect(bo.dialog).to_contain_text("Ann: <b>hi")
            assert bo.violations() == []
            ann.button("Next hand").expect_said("Waiting for")
            bo.press("Escape")
        else:
            tab, make = [(ann, playing.card_by_pointer), (bo, playing.card_by_keyboard)][match.game.turn]
            make(tab, playing.playable_card(tab))
        for tab in (ann, bo):
            tab.expect_data("moves", played + 1)
        match.catch_up()
    store.close()
    assert ann.data("score") == bo.data("score") == "{},{}".format(*match.game.score)
    for tab, seat in ((ann, 0), (bo, 1), (cy, None)):
        assert_nothing_leaked(tab, seat, match.game)

    ann.button("Done").button("Replay")
    assert sorted(ann.cards("other")) == sorted(match.game.positions[0].held[1])
    bo.button("Done").button("Review")
    expect(bo.dialog).to_contain_text("points")
    bo.button("Close").button("Rematch")
    ann.button("Close replay").button("Join the rematch")
    assert ann.page.url == bo.page.url and ann.data("moves") == "0"
    assert server.log().count(link.rpartition("=")[2]) == 1
