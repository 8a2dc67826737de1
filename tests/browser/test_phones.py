"""On a phone the cards, the turn and the buttons are in view and keep still, and a finger can drag."""

import pytest
from playwright.sync_api import expect

from cardkit.registry import GAMES
from cardkit.store.match import CHAT_BURST
from tests.browser.harness import PHONES
from tests.browser.test_lessons import LESSONS, Learner, open_lesson

OUT_OF_VIEW = """board => {
    const parts = '.ck-card, .ck-exit, .ck-controls button:not([data-gap]), [data-turn] .ck-prompt';
    return [...board.querySelectorAll(parts)].filter(node => {
        const { left, top, right, bottom, width } = node.getBoundingClientRect();
        const seen = document.elementFromPoint((left + right) / 2, bottom - 3);
        const covered = !node.contains(seen) && !(node.closest('.ck-felt')?.contains(seen));
        return width && (covered || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight);
    }).map(node => node.dataset.spot ?? node.textContent);
}"""
PLACES = """board => Object.fromEntries([...board.querySelectorAll('.ck-controls [data-action]')].map(button => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const row = button.closest('.ck-moves') ? 'moves' : 'buttons';
    return [`${row} ${button.dataset.action}`, [x, y, width, height].map(Math.round)];
}))"""


@pytest.fixture
def phone(new_tab):
    return lambda: new_tab(viewport=PHONES[0], has_touch=True, is_mobile=True)


class Stillness:
    """Each call checks, on every phone, that all is in view and that no button has moved since the last."""

    def __init__(self, tab):
        self.tab, self.before = tab, [{} for _ in PHONES]
        self()

    def __call__(self):
        tab = self.tab.settle()
        for at, size in enumerate(PHONES):
            tab.page.set_viewport_size(size)
            tab.board.evaluate("board => board.scrollIntoView()")
            assert tab.board.evaluate(OUT_OF_VIEW) == [] and not tab.scrolls_sideways(), size
            places, before = tab.board.evaluate(PLACES), self.before[at]
            assert places == {name: before.get(name, place) for name, place in places.items()}, size
            assert all(name in places for name in before if name.startswith("buttons")), size
            self.before[at] = places


def middle(tab, name):
    box = tab.board.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.journey
def test_every_game_keeps_still_through_hints_refusals_and_the_end(phone, server):
    tab = phone().open(server.url)
    for name, entry in GAMES.items():
        still = Stillness(tab.go(f"game={name}&deal=7"))
        if entry.strategy:
            for _ in range(3):
                tab.page.touchscreen.tap(*middle(tab, tab.board.locator("[data-action=hint]").inner_text()))
                expect(tab.settle().board.locator(".ck-coach")).to_be_visible()
                still()
        for key in ("y", "v", "v", "x"):
            tab.press(key)
            still()
    assert tab.violations() == []
    tab.button("Games")
    expect(tab.page.get_by_role("heading", name="Pick a game")).to_be_visible()


@pytest.mark.journey
def test_a_shared_table_shows_the_turn_and_unread_chat_and_keeps_a_refused_message(phone, server):
    ann = phone().open(server.url)
    ann.page.get_by_text("Play a friend").first.click()
    ann.page.get_by_label("Your name").first.fill("Ann")
    bo = phone().open(ann.button("Open a table").page.get_by_label("Link").input_value())
    bo.page.get_by_label("Your name").fill("Bartholomew Fitzwilliams")
    still = Stillness(bo.press("Enter"))
    bo.expect_said("Ann to play")
    ann.expect_data("turn", "yours")
    ann.settle().touch(ann.centre("hand-9"), ann.centre("mine"))
    bo.expect_said("Your turn")
    still()

    ann.button("Chat")
    for number in range(CHAT_BURST + 1):
        ann.page.keyboard.insert_text(f"{number} " + "la " * 60)
        ann.page.keyboard.press("Enter")
    expect(ann.dialog.locator(".ck-bad")).to_be_visible()
    assert ann.page.get_by_label("Message").input_value() == f"{CHAT_BURST} " + "la " * 60
    expect(bo.page.get_by_role("button", name=f"Chat, {CHAT_BURST} unread")).to_be_visible()
    still()
    assert bo.violations() == []

    ann.button("Close").button("Games")
    expect(bo.page.get_by_role("button", name="Let the computer stand in")).to_be_visible()
    still()


@pytest.mark.journey
def test_in_a_lesson_a_finger_drags_cards_and_scrolls_from_bare_felt(phone, server):
    lesson = next(each for each in LESSONS if "betsy-ross/whole-deal" in each.exercises)
    tab = open_lesson(phone(), server, lesson)
    for name in lesson.exercises[:3]:
        learner = Learner(tab, name)
        still = Stillness(tab)
        learner.button("Hint")
        still()
        learner.give(learner.exercise.blunder(), by_keys=False)
        still()

    Learner(tab, "betsy-ross/whole-deal")
    tab.page.set_viewport_size(PHONES[0])
    tab.board.evaluate("board => board.scrollIntoView()")
    top = tab.page.evaluate("scrollY")
    x, y = tab.centre("stock")
    tab.touch((x, y), (x, y - 150))
    assert (tab.page.evaluate("scrollY"), tab.data("moves")) == (top, "0")
    tab.touch(tab.centre("stock"), tab.centre("waste"))
    assert (tab.page.evaluate("scrollY"), tab.data("moves")) == (top, "1")
    tab.touch((300, y), (300, y - 150))
    assert tab.page.evaluate("scrollY") > top


def test_a_double_tap_does_not_press_the_button_that_its_first_half_brought(phone, server):
    tab = phone()
    # Holds the events' clock, so that a slow machine makes no difference.
    tab.page.add_init_script(
        "Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.now ?? 0 })"
    )
    place = middle(tab.open(f"{server.url}?game=pyramid&deal=7"), "To the waste")
    tab.page.touchscreen.tap(*place)
    tab.expect_data("moves", 1)
    tab.settle().page.touchscreen.tap(*place)
    tab.expect_data("moves", 2)
    tab.press("x").expect_data("status", "lost")
    assert middle(tab.settle(), "Review") == place
    tab.page.touchscreen.tap(*place)
    assert not tab.settle().dialog.is_visible()
    tab.page.evaluate("now = 1000")
    tab.page.touchscreen.tap(*place)
    expect(tab.dialog).to_contain_text("Review")
