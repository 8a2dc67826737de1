"""Opening a lesson and a lab, beside a single board: python -m tests.benchmarks.lessons [--runs 7]

Each opening is in a new browser profile, with a spare kernel ready. For a whole class, see class_load.
"""

import tempfile
import time
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import suppress
from statistics import median

from playwright.sync_api import TimeoutError, sync_playwright

from tests.browser.harness import LAPTOP, QUIET, Tab, find_chromium, kernel_of, start_dashboard

PAGES = {
    "single board": "?game=pyramid&deal=7",
    "lesson": "voila/render/02-betsy-ross.ipynb",
    "lab": "voila/render/09-odds-lab.ipynb",
}
# Notes the first frame that has the step's picture in it.
STOPWATCH = """(function look() {
    if (document.querySelector("[data-open] img")?.naturalWidth) setTimeout(() => (window.pictured = performance.now()));
    else requestAnimationFrame(look);
})()"""
# Notes any notice of silence that is ever shown.
NOTICES = """window.notices = new Set();
setInterval(() => document.querySelectorAll(".ck-silence:not([hidden]), #ck-warning:not([hidden])")
    .forEach((notice) => notices.add(notice.textContent)), 200)"""
SLOWDOWN = 6


def cpu_seconds(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def opening(server, browser, address):
    time.sleep(6)  # lets the server start another spare kernel
    tab = Tab(browser.new_context(viewport=LAPTOP).new_page())
    tab.page.add_init_script(STOPWATCH * ("render" in address))
    before = {each: cpu_seconds([each]) for each in (server.process, *server.kernels())}
    tab.open(server.url + address)
    pictured, live = tab.page.evaluate("[window.pictured, performance.now()]")
    kernel = kernel_of(tab, server)
    figures = {"text and picture in view, s": pictured / 1000} if pictured else {}
    figures |= {"live, s": live / 1000, "over the socket, KB": sum(map(len, tab.received)) / 1000}
    figures["server's CPU, s"] = cpu_seconds([server.process]) - before[server.process]
    figures["kernel's CPU, s"] = cpu_seconds([kernel]) - before.get(kernel, 0)
    tab.page.context.close()
    return figures


def dead_tables(server, browser):
    tab = Tab(browser.new_context(viewport=LAPTOP).new_page())
    tab.page.add_init_script(NOTICES)
    tab.page.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    tab.page.goto(f"{server.url}{PAGES['lesson']}?all")
    with suppress(TimeoutError):
        tab.page.wait_for_function(
            "!document.querySelector('[data-cell]:not([data-run=done]), [data-waiting]')"
        )
    tables = tab.page.locator('[data-shape="table"]').count()
    live = tab.page.locator('[data-shape="table"] .cardkit-board:not([data-waiting])').count()
    blamed = sum("has stopped" in text for text in tab.page.evaluate("[...notices]"))
    print(
        f"Show all, with the browser {SLOWDOWN} times slower: {tables - live} of {tables} tables dead,", end=" "
    )
    print(f"the server blamed {blamed} times, {sum(map(len, tab.received)) / 1000:.0f} KB over the socket")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, choices=range(1, 22), metavar="1..21")
    runs, found = parser.parse_args().runs, defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        server = start_dashboard(folder, "--no-show")
        try:
            time.sleep(20)
            for _ in range(runs):
                for page, address in PAGES.items():
                    for name, value in opening(server, browser, address).items():
                        found[page, name].append(value)
            for (page, name), values in found.items():
                print(f"{page}, {name}: median {median(values):.2f}, {min(values):.2f} to {max(values):.2f}")
            ratio = median(found["lesson", "live, s"]) / median(found["single board", "live, s"])
            print(f"a lesson's first table against a single board: {ratio:.2f} times")
            dead_tables(server, browser)
        finally:
            server.kill()
