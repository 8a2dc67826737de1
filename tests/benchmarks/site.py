"""The static site's speed, size and memory, beside the Voila dashboard: python -m tests.benchmarks.site

The file server compresses nothing. An empty cache is a new browser profile.
"""

import tempfile
import time
from argparse import ArgumentParser
from contextlib import suppress
from math import ceil
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

import cardkit
from cardkit.coach.fair_deals import model_player
from cardkit.coach.players import play_out
from cardkit.registry import GAMES
from tests.benchmarks import lessons, speed
from tests.browser.harness import LAPTOP, QUIET, Tab, find_chromium, start_dashboard
from tests.browser.playing import HURRY
from tests.browser.site import Quiet, Site

BOARD, LESSON = "?game=pyramid&deal=7", "02-betsy-ross.html"
# Seconds from asking for a hint until the page first answers, and until the hint is there.
HINT = """async (board) => {
    const painted = async (ready) => {
        while (!ready()) await new Promise(requestAnimationFrame);
        return (performance.now() - began) / 1000;
    };
    const began = performance.now();
    board.querySelector('[data-action="hint"]').click();
    const answered = await painted(() => !board.hasAttribute("data-waiting"));
    return [answered, await painted(() => !board.querySelector(".ck-talk").textContent.includes("is thinking"))];
}"""
SEND = """(board, action) => {
    const button = board.querySelector('[data-action="hint"]');
    button.dataset.action = action;
    button.click();
    button.dataset.action = "hint";
}"""
FREEZES = """window.frozen = 0;
new PerformanceObserver((tasks) => (frozen = Math.max(frozen, ...tasks.getEntries().map((each) => each.duration))))
    .observe({type: "longtask"})"""
sent, megabytes = [], []


def counted(handler, source, sink):
    sent.append(len(content := source.read()))
    with suppress(ConnectionError):
        sink.write(content)


def note_memory():
    """The tab is the largest of the browser's renderers, and its workers are threads of that."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                megabytes.append(process.memory_full_info().pss / 1e6)


def opened(context, url, script=""):
    """Seconds to the first possible move, and what the script noted as `pictured`."""
    tab = Tab(context.new_page())
    tab.page.add_init_script(script)
    began = time.perf_counter()
    tab.open(url)
    seconds, size = time.perf_counter() - began, sum(sent)
    pictured = tab.page.evaluate("window.pictured")
    time.sleep(1.5)  # as a visitor would, which lets the page keep what it has loaded
    tab.page.close()
    return seconds, size, pictured


def openings(browser, site, folder, runs):
    server, found = start_dashboard(folder, "--no-show"), []
    try:
        time.sleep(15)
        for _ in range(runs):
            with browser.new_context(viewport=LAPTOP) as context:
                voila, *_ = opened(context, server.url + BOARD)
            time.sleep(3)  # the server starts another spare kernel
            times = []
            for address, script in ((BOARD, ""), (LESSON, lessons.STOPWATCH)):
                with browser.new_context(viewport=LAPTOP) as context:
                    sent.clear()
                    first, size, pictured = opened(context, site.url + address, script)
                    times += [first, opened(context, site.url + address)[0]]
                    times += [pictured / 1000 if pictured else size / 1e6]
            found.append([voila, *times])
    finally:
        server.kill()
    voila, first, second, size, lesson, again, pictured = map(median, zip(*found, strict=True))
    print(f"a lesson's text and first picture, empty cache: {pictured:.2f} s")
    print(f"first move under Voila: {voila:.2f} s")
    for name, seconds in {
        "empty cache": first,
        "second visit": second,
        "a lesson, empty cache": lesson,
        "a lesson, second visit": again,
    }.items():
        print(f"first move, {name}: {seconds:.2f} s, {seconds / voila:.1f} times Voila's")
    print(f"downloaded before the first move: {size:.2f} MB")


def clicks(tab, count):
    tab.page.evaluate("waits = []")
    for _ in range(count):
        tab.button("To the waste")
        time.sleep(0.3)
    return median(tab.page.evaluate("waits"))


def hints(tab, name, count):
    """A patience's are spread over the expert's game. In a game for two, each hint is played."""
    alone, times = GAMES[name].rules.seats == 1, []
    tab.go(f"game={name}&deal=1000000" + "&hands=3" * (name == "pinochle"))
    moves = play_out(cardkit.new_game(name, deal=1_000_000), model_player(name)).moves if alone else []
    asked = {len(moves) * each // count for each in range(count)}
    for at, move in enumerate(moves or [None] * count):
        if not alone:
            tab.page.wait_for_selector('[data-action="hint"]:enabled:not([aria-disabled="true"])')
        if at in asked or not alone:
            times.append(tab.settle().board.evaluate(HINT))
        for action in [f"play {move}"] if alone else ["hint"] * 3:
            tab.board.evaluate(SEND, action)
            tab.settle()
    note_memory()
    answered, done = (sorted(each) for each in zip(*times, strict=True))
    print(
        f"{name}, {len(done)} hints: median {median(done):.2f} s, 95th percentile "
        f"{done[ceil(0.95 * len(done)) - 1]:.2f} s; the page answers in {1000 * median(answered):.0f} ms"
    )


def review(tab):
    tab.go("game=sir-tommy&deal=3")
    for move in play_out(cardkit.new_game("sir-tommy", deal=3), "greedy").moves:
        tab.board.evaluate(SEND, f"play {move}")
        tab.settle()
    began = time.perf_counter()
    tab.button("Review")
    while tab.dialog.locator("progress").count():
        note_memory()
        time.sleep(0.2)
    print(f"a review of Sir Tommy: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, choices=range(22), metavar="0..21")
    parser.add_argument("--hints", type=int, default=20, choices=range(1, 21), metavar="1..20")
    args, Quiet.copyfile = parser.parse_args(), counted
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        site = Site(Path(folder, "site")).build().start()
        if args.runs:
            openings(browser, site, Path(folder, "voila"), args.runs)
        tab = Tab(browser.new_context(viewport=LAPTOP).new_page())
        tab.page.add_init_script(speed.STOPWATCH + HURRY)
        tab.open(site.url + BOARD).page.evaluate(FREEZES)
        print(f"click to paint, median of 20: {clicks(tab, 20):.0f} ms")
        for name in GAMES:
            hints(tab, name, args.hints)
        review(tab)
        print(f"the page's longest freeze in play: {tab.page.evaluate('frozen') or 'under 50'} ms")
        print(f"the tab's memory, at most (PSS): {max(megabytes):.0f} MB")
        site.stop()
