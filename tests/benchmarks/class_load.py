"""A class on one laptop, on loopback: python -m tests.benchmarks.class_load [--students 30] [--seconds 300]

Students arrive within a minute. Each moves every two seconds, asks for a hint now and then, opens a lesson, and
runs a simulation in the odds lab. Half way, the server is killed and started again. The students are scripts that
fetch what a browser fetches, so the times leave out the browser's own work. A lesson or lab is open once its first
table or chart has come from its kernel.
"""

import asyncio
import random
import secrets
import tempfile
import time
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import suppress
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import AsyncHTTPClient

from cardkit.lessons.lesson_steps import cells_of, read_notebook
from cardkit.notebook_files import notebooks_folder
from tests.benchmarks.client import Gone, Page
from tests.browser.harness import QUIET, Tab, find_chromium, start_dashboard
from tests.support import PATIENCES

MOVE_SECONDS, HINT_CHANCE = 2, 0.05
LESSONS = [
    "01-start-here",
    "02-betsy-ross",
    "03-corner-card",
    "04-pyramid",
    "05-sir-tommy",
    "06-pinochle-tricks",
]
SIMULATION = {"game": "Betsy Ross", "player": "tips", "rules": "house", "shuffle": "riffle", "deals": "100"}
LAB = cells_of(read_notebook(notebooks_folder() / "09-odds-lab.ipynb"))
FORM_CELL = next(cell.index for cell in LAB if cell.is_code and "odds_form" in cell.source)
waits = defaultdict(list)


async def timed(name, work):
    began = time.perf_counter()
    result = await work
    waits[name].append(time.perf_counter() - began)
    return result


class Student:
    def __init__(self, number, url, files, seconds):
        self.random, self.files = random.Random(number), files
        self.page = Page(url, secrets.token_hex(32))
        self.address, self.moves, self.lost = f"game={PATIENCES[number % len(PATIENCES)]}&deal={number}", 0, 0
        self.arrives = self.random.uniform(0, seconds / 5)
        self.errands = sorted(
            (self.random.uniform(0.25, 0.9) * seconds, errand) for errand in ("lesson", "lab")
        )

    async def attend(self, began, seconds):
        await asyncio.sleep(self.arrives)
        await self.sit("first board in the rush", self.files)
        while (now := time.monotonic() - began) < seconds:
            try:
                if not self.page.socket:
                    await self.sit("board after the restart")
                elif self.errands and now > self.errands[0][0]:
                    await self.errand(self.errands[0][1])
                    del self.errands[0]
                    await self.sit("back at the board")
                else:
                    await self.move()
            except Gone:
                await self.page.close(politely=False)
            await asyncio.sleep(MOVE_SECONDS * self.random.uniform(0.8, 1.2))
        self.stranded = not self.page.socket
        await self.page.close(politely=self.random.random() < 0.5)

    async def sit(self, name, files=()):
        await timed(name, self.page.open(query=self.address, files=files))
        scene = self.page.scenes[self.page.boards[0]]
        self.lost += max(0, self.moves - scene["data"]["moves"])
        self.note(scene)

    def note(self, scene):
        self.address, self.moves = scene["address"], scene["data"]["moves"]

    async def move(self):
        page = self.page
        if page.scenes[page.boards[0]]["data"]["status"] == "playing" and self.random.random() < HINT_CHANCE:
            await page.do("hint")
            await timed(
                "hint", page.until(lambda scene: all(each["tone"] != "busy" for each in scene["messages"]))
            )
        scene = page.scenes[page.boards[0]]
        choices = [f"drop {spot['id']} {target}" for spot in scene["felt"]["spots"] for target in spot["legal"]]
        choices += [button["action"] for button in scene["moves"] if button["enabled"] and button["key"] == "N"]
        self.note(await timed("move to reply", page.do(self.random.choice(choices or ["new"]))))

    async def errand(self, errand):
        await self.page.close()
        lesson = "09-odds-lab" if errand == "lab" else self.random.choice(LESSONS)
        page = await timed(f"opening a {errand}", self.page.open(f"voila/render/{lesson}.ipynb"))
        if errand == "lab":
            form = await timed("the lab's form", page.run(FORM_CELL))
            await page.do("run", form, **SIMULATION)
            await timed("simulation", page.until(lambda scene: scene["data"]["results"], form))
        await asyncio.sleep(10)
        await page.close()


def memory(server):
    total = 0
    with suppress(psutil.Error):
        for process in (server.process, *server.process.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def files_of_a_first_visit(server):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        requests = Tab(browser.new_page()).open(server.url).requests
    return [url.removeprefix(server.url) for url in requests if url.startswith(server.url + "voila/")]


async def lesson_time(server, files, count, seconds):
    AsyncHTTPClient.configure(None, max_clients=4 * count)
    students = [Student(number, server.url, files, seconds) for number in range(count)]
    began, peak, restarted = time.monotonic(), 0, False
    everyone = asyncio.gather(*(student.attend(began, seconds) for student in students))
    while not everyone.done():
        await asyncio.sleep(5)
        peak = max(peak, await asyncio.to_thread(memory, server))
        if not restarted and time.monotonic() - began > seconds / 2:
            restarted = True
            await asyncio.to_thread(lambda: (server.kill(), server.start()))
    everyone.result()
    for name, times in waits.items():
        high = quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]
        print(f"{name}: median {median(times):.3f} s, 95th percentile {high:.3f} s, of {len(times)}")
    print(f"peak memory (PSS): {peak / 1e9:.2f} GB")
    print(f"students with no board at the end: {sum(student.stranded for student in students)}")
    print(f"moves lost: {sum(student.lost for student in students)}", flush=True)
    await asyncio.sleep(min(120, seconds))
    print(f"kernels left {min(120, seconds)} s later: {len(server.kernels())}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30, choices=range(1, 61), metavar="1..60")
    parser.add_argument("--seconds", type=int, default=300, choices=range(30, 601), metavar="30..600")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = start_dashboard(folder)
        try:
            files = files_of_a_first_visit(server)
            time.sleep(20)
            asyncio.run(lesson_time(server, files, chosen.students, chosen.seconds))
        finally:
            server.kill()
            print(server.log())
