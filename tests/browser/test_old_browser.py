"""The dashboard, with Voila and anywidget, in a Chromium that has lost all that the oldest browsers lack."""

from tests.browser import playing
from tests.browser.harness import wait_until
from tests.test_oldest_browsers import features, mdn, old_enough  # noqa: F401

FORGET = """names => {
    for (const [name, member] of names) {
        const owner = globalThis[name];
        if (!member) delete globalThis[name];
        else if (member.endsWith("_static")) delete owner?.[member.replace("_static", "")];
        else for (const holder of [owner, owner?.prototype, name === "Window" && window]) {
            if (holder) delete holder[member];
        }
    }
}"""


def test_pinochle_is_played_without_any_newer_method(new_tab, server, mdn):  # noqa: F811
    newer = []
    for name, owner in (features(mdn["api"]) | features(mdn["javascript"]["builtins"])).items():
        members = [each for each, feature in features(owner).items() if not old_enough(feature)]
        newer += [[name, each] for each in members] if old_enough(owner) else [[name]]
    tab = new_tab()
    tab.page.add_init_script(f"({FORGET})({newer}); {playing.HURRY}")
    tab.page.goto(f"{server.url}?game=pinochle&deal=7")
    wait_until(lambda: tab.board.count() or tab.errors)
    assert tab.errors == []
    assert tab.settle().page.evaluate("[Object.groupBy, document.body.checkVisibility]") == [None, None]
    for make in (playing.card_by_keyboard, playing.card_by_pointer) * 2:
        make(tab, playing.playable_card(tab))
    assert int(tab.data("moves")) >= 7
