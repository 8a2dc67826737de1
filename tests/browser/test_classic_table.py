import json

import pytest
from playwright.sync_api import expect

from cardkit.store.database import Store
from cardkit.store.match import SHARED, Match
from tests.boards.test_classic_table import classic, known_to
from tests.browser.harness import PHONES
from tests.browser.playing import cursor_to
from tests.browser.test_two_players import cards_named, scenes_in

HURRY = """const wait = setTimeout;
window.setTimeout = (job, ms, ...rest) => wait(job, String(job).includes('whenIdle(fire)') ? 1 : ms, ...rest);"""
"""Cuts the pause before a scene's `auto`."""
OWN = ':is([data-spot^="hand"], [data-spot^="meld"])'


def spot_of(tab, card):
    return tab.board.locator(f'{OWN}[data-card="{card}"]').first.get_attribute("data-spot")


def by_finger(tab, cards, melding):
    for spot in [spot_of(tab, card) for card in cards] + ["mine"] * (not melding):
        tab.page.touchscreen.tap(*tab.centre(spot))
    tab.button("Meld picked") if melding else tab.settle()


def by_keyboard(tab, cards, melding):
    for card in cards:
        cursor_to(tab, card, "ArrowRight")
        tab.press("Enter")
    tab.press(*["d"] * melding)


@pytest.mark.journey
def test_a_hand_between_a_phone_and_a_keyboard_with_a_watcher(new_tab, server):
    store = Store(server.folder / "data")
    match = Match.create(store, "", classic(deal=111), SHARED)
    match.commit("terms", practice=False, chat=True)
    ann, bo, cy = tabs = new_tab(viewport=PHONES[0], has_touch=True, is_mobile=True), new_tab(), new_tab()
    for tab, name in zip(tabs, ("Ann", "Bo", ""), strict=True):
        tab.unpainted().page.add_init_script(HURRY)
        tab.open(f"{server.url}?table={match.id}")
        if name:
            tab.page.get_by_label("Your name").fill(name)
            tab.press("Enter")
    ann.expect_said("Your lead")
    lefts = ann.board.locator('.ck-place[data-spot^="hand"]').evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().x)"
    )
    assert len(lefts) == 12 and lefts[1] - lefts[0] >= 24 and not ann.scrolls_sideways()

    def catch_up(played):
        for tab in tabs:
            tab.expect_moves_to_reach(played)
        match.catch_up()
        if len(match.game.moves) > played:  # a pass has made itself, and the tabs may not show it yet
            catch_up(len(match.game.moves))

    by_finger(ann, ["TH"], False)
    catch_up(1)
    by_keyboard(bo, [next(card for card in match.game.legal_moves() if card.suit != "H")], False)
    catch_up(2)
    by_finger(ann, ["KH", "QS"], True)
    expect(ann.board.locator(".ck-bad")).to_be_in_viewport(ratio=0.9)
    expect(ann.board.locator(".ck-live")).to_contain_text("a king and a queen of the same suit")
    assert ann.violations() == [] and ann.board.locator(".ck-gathered").count() == 2
    by_finger(ann, ["QS", "QH"], True)
    catch_up(3)
    assert sorted(bo.cards("shown")) == sorted(cy.cards("meld")) == ["KH", "QH"]
    expect(bo.board.locator(".ck-live")).to_contain_text("Ann scored 40 for trump marriage")
    ann.button("Swap 9♥ +10")
    catch_up(4)

    while not match.between_hands:
        game, played = match.game, len(match.game.moves)
        (tab, make), view = [(ann, by_finger), (bo, by_keyboard)][game.turn], game.view(game.turn)
        move = max(game.legal_moves(), key=lambda move: "NKQJ9TAM".index(move[0]))
        if move == "M9":
            tab.press("9") if tab is bo else make(tab, [f"9{view.trump}"], True)
        elif move != "N":
            make(tab, view.declarations[move].meld.cards if view.declaring else [move], view.declaring)
        catch_up(played + 1)
    assert {melded.seat for melded in match.game.position.melds} == {0, 1}
    expect(bo.dialog).to_contain_text("Still needed to reach 1000")
    assert bo.violations() == []
    ann.button("Next hand")
    bo.press("Escape")
    catch_up(len(match.game.moves) + 1)
    store.close()

    for tab, seat in zip(tabs, (0, 1, None), strict=True):
        scenes = [scene for scene, _ in scenes_in(tab) if scene and scene["felt"]]
        assert len(scenes) > 48
        for scene in scenes:
            known = known_to(match.game.positions[scene["data"]["moves"]], seat)
            assert cards_named(json.dumps(scene, ensure_ascii=False)) <= known
