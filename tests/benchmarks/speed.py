"""Speed and memory of the engine, a board and a shared table: python -m tests.benchmarks.speed"""

import random
import subprocess
import sys
import tempfile
import time
from statistics import median

from playwright.sync_api import sync_playwright

import cardkit
from cardkit.registry import GAMES
from tests.browser import playing
from tests.browser.harness import LAPTOP, QUIET, Tab, find_chromium, kernel_of, start_dashboard

# Notes when the pointer or a key acts, and when the frame that shows the next move has been painted.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
window.waits = [];
for (const type of ["pointerup", "keydown"]) addEventListener(type, (event) => (window.last = performance.timeOrigin + event.timeStamp), true);
new MutationObserver(() => {
  const [acted, list] = [window.last, waits];
  requestAnimationFrame(() => setTimeout(() => list.push((window.painted = now()) - acted)));
}).observe(document, {subtree: true, attributeFilter: ["data-moves"]});
"""


def engine():
    for name in GAMES:
        moves, began = 0, time.process_time()
        for deal in range(300):
            game = cardkit.new_game(name, deal=deal)
            while (legal := game.legal_moves()) and game.revision < 500:
                game.play(random.choice(legal))
            moves += game.revision
        print(f"{name}: {moves / (time.process_time() - began):,.0f} random moves a second")
    code = "import time; t = time.perf_counter(); from cardkit import new_game; print(time.perf_counter() - t)"
    seconds = median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9))
    print(f"importing the engine: {1000 * seconds:.0f} ms")


def board(server, new_tab):
    loads = []
    for _ in range(11):
        time.sleep(6)  # lets the server start another spare kernel
        tab, began = new_tab(), time.perf_counter()
        tab.open(f"{server.url}?game=pyramid&deal=7")
        loads.append(time.perf_counter() - began)
        tab.page.close()
    print(f"first board, new browser profile: {median(loads):.2f} s, {min(loads):.2f} to {max(loads):.2f}")
    tab = new_tab().open(server.url)
    for name in ("betsy-ross", "pyramid"):
        tab.go(f"game={name}&deal=7").page.evaluate("waits = []")
        for _ in range(30):
            tab.button("Redeal" if not tab.cards("stock") else "To the waste")
            time.sleep(0.4)
        waits = tab.page.evaluate("waits")
        print(f"{name}, click to paint: {median(waits):.0f} ms median of {len(waits)}")
    print(f"the player's kernel: {kernel_of(tab, server).memory_full_info().pss / 1e6:.0f} MB (PSS)")
    tab.page.close()


def shared_table(server, new_tab):
    host = new_tab().open(server.url)
    host.page.get_by_text("Play a friend").first.click()
    host.page.get_by_label("Your name").first.fill("A")
    guest = new_tab().open(host.button("Open a table").page.get_by_label("Link").input_value())
    guest.press("B", "Enter")
    waits = []
    for played in range(1, 31):
        time.sleep(0.4 + random.random() / 10)
        mover, other = (
            (host, guest) if "Your" in host.page.locator(".ck-prompt").inner_text() else (guest, host)
        )
        playing.cursor_to(mover, playing.playable_card(mover), "ArrowLeft")
        time.sleep(0.1)
        mover.page.keyboard.press("Enter")
        time.sleep(0.5)
        other.expect_data("moves", played)
        waits.append(other.page.evaluate("painted") - mover.page.evaluate("last"))
    print(f"a move shows in the other browser: {median(waits):.0f} ms median")
    processes = [server.process, kernel_of(host, server), kernel_of(guest, server)]
    before = sum(sum(each.cpu_times()[:2]) for each in processes)
    host.page.wait_for_timeout(30_000)
    used = sum(sum(each.cpu_times()[:2]) for each in processes) - before
    print(f"an idle table, both kernels and the server: {used / 30:.2%} of a core")


if __name__ == "__main__":
    engine()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)

        def new_tab():
            page = browser.new_context(viewport=LAPTOP).new_page()
            page.add_init_script(STOPWATCH)
            return Tab(page)

        server = start_dashboard(folder, "--no-show")
        try:
            time.sleep(10)
            board(server, new_tab)
            shared_table(server, new_tab)
        finally:
            server.kill()
