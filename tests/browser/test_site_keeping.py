"""What a site keeps in the browser: the visitor's work, and itself for when there is no network."""

import gzip
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardkit.app.in_browser.data_file import read_data
from cardkit.boards.links import site_page
from cardkit.store.database import MemoryStore
from cardkit.store.schema import MIGRATIONS
from tests.browser.harness import PHONE
from tests.browser.site import SUB_PATH, Site
from tests.browser.test_lessons import LESSONS, Learner

pytestmark = pytest.mark.journey
GAME = "game=klondike&deal=1"
# These run in Python's worker.
FAIL = """([owner, method, name]) => {
    const methods = self[owner].prototype, sound = methods[method];
    methods[method] = () => { throw new DOMException("", name) };
    self.mend = () => { methods[method] = sound };
}"""
FULL, BLOCKED = ["IDBObjectStore", "put", "QuotaExceededError"], ["IDBDatabase", "transaction", "SecurityError"]
COUNT_WRITES = """() => {
    const {put} = IDBObjectStore.prototype;
    self.written = 0;
    IDBObjectStore.prototype.put = function (value, key) { written += value.length; return put.call(this, value, key) };
}"""
WITH_BLOCKS = """job => new Promise((done) => {
    indexedDB.open(`cardkit ${location.pathname}`).onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("blocks", "readwrite");
        eval(job)(transaction.objectStore("blocks"));
        transaction.oncomplete = () => { database.close(); done() };
    };
})"""
LOSE_A_BLOCK = "(blocks) => blocks.delete(IDBKeyRange.bound(['cardkit.sqlite', 1], ['cardkit.sqlite', 2]))"
CACHED = "async () => (await (await caches.open(`cardkit ${location.pathname}`)).keys()).map(({url}) => url)"
SAVE_MINE = """() => jupyterapp.serviceManager.contents.save("mine.ipynb", {type: "notebook", format: "json", content: {
    nbformat: 4, nbformat_minor: 4, metadata: {kernelspec: {name: "python", display_name: "Python"}},
    cells: [{cell_type: "code", metadata: {}, outputs: [], execution_count: null,
        source: "import cardkit; cardkit.board(cardkit.new_game('pyramid', deal=7))"}],
}}).then(() => {})"""
MIGRATION = """from cardkit.registry import find_rules, layout_of, register
from cardkit.store.schema import MIGRATIONS
register(type("Later", (find_rules("pyramid"),), {"name": "later", "title": "Later"}), layout_of("pyramid"))
MIGRATIONS.append(["ALTER TABLE games ADD COLUMN later TEXT"])
"""


def python_of(tab):
    return next(worker for worker in tab.page.workers if worker.url.endswith("/worker.js"))


def notice(tab):
    return tab.page.locator(".ck-notice")


def turn_cards(tab, count=1):
    for _ in range(count):
        tab.click("stock")
    return tab.cards("waste")


def address(tab):
    return urlsplit(tab.page.url).query


def held(tab):
    return tab.go("page=data").page.locator(".ck-sheet b").inner_text()


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab.button(button)
    return download.value.path().read_bytes()


def bring(tab, content):
    tab.page.set_input_files("[name=backup]", {"name": "my.backup", "mimeType": "a/b", "buffer": content})
    with tab.page.expect_event("console", lambda message: message.text == "sent"):
        tab.page.evaluate(
            """() => new MutationObserver((_, watch) => { watch.disconnect(); console.debug("sent") })
            .observe(document.querySelector(".cardkit-page"), {attributeFilter: ["data-waiting"]})"""
        )
        tab.button("Bring in this file")
    return tab.settle()


def stored_logs(tab):
    """How many commands each stored game has."""
    store = MemoryStore(gzip.decompress(downloaded(tab.go("page=data"), "Download my data")))
    counts = sorted(row[0] for row in store.query("SELECT count(*) FROM commands GROUP BY game"))
    store.close()
    return counts


def test_two_tabs_share_their_work_over_plain_http_whatever_storage_does(new_tab, site):
    one = new_tab()

    def serve(route):  # as from another machine, and under any folder
        name = urlsplit(route.request.url).path.split("/", 2)[2]
        route.fulfill(path=site.folder / (name or "index.html"))

    one.page.context.route("http://school.test/**", serve)
    url = "http://school.test/cards/"
    waste = turn_cards(one.open(f"{url}?{GAME}"))
    assert one.page.evaluate("[navigator.locks, navigator.serviceWorker]") == [None, None]
    two, first = new_tab(beside=one).open(one.page.url), address(one)
    assert two.cards("waste") == waste != turn_cards(two)
    assert turn_cards(one) == two.cards("waste")
    one.expect_said("moved on in another window")

    two.go("game=klondike&deal=2")
    both = [(tab.page.mouse, tab.centre("stock")) for tab in (one, two)]
    for _ in range(5):  # at once, so that the saves cross
        for mouse, point in both:
            mouse.click(*point)
        one.settle(), two.settle()
    assert stored_logs(two) == [5, 7]

    python_of(one).evaluate(FAIL, FULL)
    before = one.cards("waste")
    assert turn_cards(one, 2) != before
    expect(notice(one)).to_contain_text("storage is full")
    turn_cards(two.go("game=klondike&deal=3"))
    python_of(one).evaluate("mend()")
    turn_cards(one)
    assert notice(one).count() == 0 and stored_logs(two) == [1, 5, 10]

    python_of(one).evaluate(FAIL, BLOCKED)
    turn_cards(one, 2)
    expect(notice(one)).to_contain_text("storage is blocked")
    two.go(first).button("Undo")  # so that the two go different ways
    python_of(one).evaluate("mend()")
    one.click("stock").expect_said("changed in another tab")
    assert notice(one).count() == 0 and stored_logs(one) == [1, 5, 11, 12]

    assert held(two.open("http://school.test/other/")) == "It holds no games or answers."
    assert one.errors == two.errors == []


def test_data_is_moved_to_another_device_set_aside_if_damaged_and_erased(new_tab, site):
    home = new_tab().open(site.url + site_page(LESSONS[0].file))
    learner = Learner(home, LESSONS[0].exercises[0])
    learner.give(learner.exercise.solution(), by_keys=True)
    home.board = home.page.locator(".cardkit-board").first
    waste, game = turn_cards(home.open(f"{site.url}?{GAME}"), 2), address(home)
    assert held(home) == "It holds 1 game and 1 answer." and home.violations() == []
    file = downloaded(home, "Download my data")

    school = new_tab(viewport=PHONE).open(f"{site.url}?game=klondike&deal=2")
    turn_cards(school)
    assert held(school) == "It holds 1 game." and not school.scrolls_sideways()
    for content, cause in (file[:-9], "or it is damaged"), (bytes(5_000_001), "over 5 MB"):
        bring(school, content).expect_said(cause)
    expect(bring(school, file).dialog).to_contain_text("This browser holds 1 game, which will be lost.")
    assert downloaded(school, "Download it first") != file
    school.button("Replace").expect_said("has been replaced")
    assert school.go(game).cards("waste") == waste

    large = MemoryStore(gzip.decompress(file))
    large.query("INSERT INTO settings VALUES ('filler', zeroblob(5000000))")
    bring(school.go("page=data"), gzip.compress(large.content())).button("Replace").go(game)
    large.close()
    python_of(school).evaluate(COUNT_WRITES)
    turn_cards(school)
    assert 0 < python_of(school).evaluate("written") < 150_000

    home.page.evaluate(WITH_BLOCKS, LOSE_A_BLOCK)
    expect(notice(home.reload())).to_contain_text("is damaged")
    assert notice(home.button("Hide")).count() == 0
    turn_cards(home.go(GAME))
    assert held(home) == "It holds 1 game."
    assert b"start-here/" in gzip.decompress(downloaded(home, "Download the damaged copy"))

    left_open = new_tab(beside=home).open(f"{site.url}?page=history")
    with home.page.expect_navigation():
        home.button("Erase everything").dialog.get_by_role("button", name="Erase", exact=True).click()
    assert held(home.settle()) == held(left_open) == "It holds no games or answers."
    assert home.page.context.cookies() == []
    assert home.page.locator(".ck-warning").count() == notice(home).count() == notice(left_open).count() == 0


def test_the_site_works_offline_and_a_rebuilt_one_takes_its_place(new_tab, site, tmp_path):
    shutil.copytree(site.folder, tmp_path / "host" / SUB_PATH)
    host, (old_app,) = Site(tmp_path / "host").start(), site.folder.glob("app-*")

    def ready(tab):
        expect(tab.page.locator("body")).to_have_attribute("data-offline", "site")
        return tab.page.evaluate(CACHED)

    def unplug(tab):
        host.stop()
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")

    try:
        old = new_tab().open(f"{host.url}?{GAME}")
        waste, game = turn_cards(old), address(old)
        assert not any("/lite/" in url or ".wasm" in url for url in ready(old))
        unplug(old)
        tab = new_tab(beside=old).open(host.url + site_page(LESSONS[1].file))
        learner = Learner(tab, LESSONS[1].exercises[0])
        learner.give(learner.exercise.solution(), by_keys=True)
        tab.board = tab.page.locator(".cardkit-board").first

        (tmp_path / "later.py").write_text(MIGRATION)
        host.build("--games", tmp_path / "later.py").start()
        assert tab.open(f"{host.url}?{game}").cards("waste") == waste
        assert old_app.name not in python_of(tab).url and any(old_app.name in url for url in ready(tab))
        waste = turn_cards(tab)
        assert turn_cards(old, 2) != waste
        expect(notice(old)).to_contain_text("the site has been updated")
        assert old.page.evaluate(f"fetch('{old_app.name}/thinker.js').then(({{ok}}) => ok)")
        old.page.close()

        unplug(tab)
        assert tab.reload().cards("waste") == waste and held(tab) == "It holds 1 game and 1 answer."
        assert int.from_bytes(gzip.decompress(downloaded(tab, "Download my data"))[60:64]) > len(MIGRATIONS)
        ready(tab)
        host.start()
        tab.page.evaluate("delete document.body.dataset.offline; dispatchEvent(new Event('online'))")
        assert not any(old_app.name in url for url in ready(tab)) and tab.errors == []
    finally:
        host.stop()


def test_jupyterlite_works_offline_once_used_and_its_notebooks_travel(new_tab, site):
    host = Site(site.root).start()
    tab, lesson = new_tab(), "10-write-a-player.ipynb"
    page, lab = tab.page, f"{host.url}lite/lab/index.html?path={lesson}"
    try:
        page.goto(lab)
        expect(page.locator("body")).to_have_attribute("data-offline", "site lite")
    finally:
        host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate(SAVE_MINE)
    with page.expect_navigation():
        page.get_by_role("link", name="Course map").click()
    file = downloaded(tab.settle().go("page=data"), "Download my data")
    assert read_data(file).notebooks["mine.ipynb"]
    with page.expect_navigation():
        tab.button("Erase everything").dialog.get_by_role("button", name="Erase", exact=True).click()
    tab.settle().button("Download my data").expect_said("nothing to download")
    bring(tab, file).expect_said("has been replaced")

    page.goto(lab.replace(lesson, "mine.ipynb"))
    expect(page.get_by_text("Python (Pyodide) |")).to_be_visible()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(tab.board.locator("[data-card]").first).to_be_visible()
