"""Real servers on loopback, and a real Chromium to drive them."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE = int(os.environ.get("CARDKIT_TEST_PATIENCE", 120))
"""Seconds. Generous, since the first hint on a machine compiles the coach."""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET.append("--disable-gpu")  # with no graphics card, drawing directly beats emulating one
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
PHONES = [{"width": 320, "height": 568}, {"width": 390, "height": 720}, {"width": 740, "height": 360}]
PROJECTOR = {"width": 1920, "height": 1080}
SETTLED = """() => document.querySelector('.ck-frame, .ck-runner')
    && !document.querySelector('[data-waiting], [data-open] [data-cell]:not([data-run=done])')"""
CENTRE = """async (board, [id, card]) => {
    await Promise.allSettled(board.querySelector('.ck-felt').getAnimations({subtree: true}).map(a => a.finished));
    const node = [...board.querySelectorAll(`[data-spot="${id}"]${card ? `[data-card="${card}"]` : ''}`)].at(-1);
    node.scrollIntoView({block: 'nearest'});
    const box = node.getBoundingClientRect();
    return [box.x + box.width * 0.4, box.y + box.height * (card ? 0.12 : 0.25)];
}"""
HOLD = """() => {
    const [line, send, held] = [WebSocket.prototype, WebSocket.prototype.send, []];
    line.send = function (message) { held.push(() => send.call(this, message)) };
    window.letGo = () => { line.send = send; held.forEach(each => each()) };
}"""
UNPAINTED = """window.unpainted = new CSSStyleSheet();
unpainted.replaceSync('body { opacity: 0 }');
document.adoptedStyleSheets.push(unpainted);"""
PAINT = "on => { if (window.unpainted) unpainted.disabled = on }"

expect.set_options(timeout=PATIENCE * 1000)


def find_chromium(playwright):
    """CARDKIT_CHROMIUM, a Chromium or Chrome on the PATH, or Playwright's own. The shell is the quickest."""
    first = os.environ.get("CARDKIT_CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, (*names, playwright.chromium.executable_path))), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def wait_until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Process:
    """A server that prints its address."""

    def __init__(self, command, folder, pattern, env=None):
        self.command, self.folder, self.pattern, self.env = command, Path(folder), pattern, env or {}
        self.folder.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self):
        env = os.environ | {"CARDKIT_DATA": str(self.folder / "data"), "PYTHONUTF8": "1"} | self.env
        with (self.folder / "server.log").open("w") as log:
            self.process = psutil.Popen(
                self.command, stdout=log, stderr=subprocess.STDOUT, cwd=self.folder, env=env
            )

        def address():
            assert self.process.poll() is None, self.log()
            return re.search(self.pattern, self.log())

        self.url = wait_until(address, "the server's address")[1]
        wait_until(lambda: is_listening(self.url), "the server to listen")  # JupyterLab prints it before that

    def log(self):
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def kernels(self):
        """Each kernel's process, with the file that names it: one of its sockets, or its connection file."""
        found = {}
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                if "--template" in (words := child.cmdline()):  # a fork has its parent's command line
                    if sockets := [each.laddr for each in child.net_connections("unix") if each.laddr]:
                        found[child] = Path(sockets[0])
                elif "cardkit.app.page_kernel" in words:
                    found[child] = Path(words[-1])
        return found

    def kill(self):
        """End the server and all that it started, with no chance to tidy up."""
        with suppress(psutil.NoSuchProcess):
            family = [self.process, *self.process.children(recursive=True)]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


def start_dashboard(folder, *options):
    command = [sys.executable, "-m", "cardkit", "serve", "--no-browser", "--port", str(free_port()), *options]
    return Process(command, folder, r"running at (\S+)")


def start_lab(folder):
    settings = {name: str(Path(folder) / ".jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={free_port()}", "--LabApp.news_url=None", "--LabApp.expose_app_in_browser=True"]
    command += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    return Process(command, folder, r"(http://127.0.0.1:\d+/lab\?token=\w+)", settings)


def fetch(url, **headers):
    return build_opener(ProxyHandler({})).open(Request(url, headers=headers))


def status_of(url, **headers):
    try:
        with fetch(url, **headers) as reply:
            return reply.status
    except HTTPError as error:
        return error.code


def kernel_id_of(tab):
    return tab.page.evaluate("document.body.dataset.kernelId")


def kernel_of(tab, server):
    kernel_id = kernel_id_of(tab)
    return next(kernel for kernel, file in server.kernels().items() if kernel_id in file.name)


class Tab:
    """A page with a board on it, driven as a player would. It records all that the page receives."""

    def __init__(self, page):
        self.page = page
        self.board = page.locator(".cardkit-board").first
        self.received, self.requests, self.errors = [], [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: self.received.append(frame)))
        page.on("request", lambda request: request.url.startswith("blob:") or self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    def offline(self):
        """Drop requests to other hosts, such as the icon font in Voila's own template."""
        self.page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
        return self

    def unpainted(self):
        """Pages are laid out and take clicks as ever, but are not painted, which shortens a long game."""
        self.page.add_init_script(UNPAINTED)
        return self

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def go(self, query):
        """Change the address as Back and Forward do, which keeps the kernel."""
        self.page.evaluate(
            "q => { history.pushState(null, '', '?' + q); dispatchEvent(new PopStateEvent('popstate')) }", query
        )
        return self.settle()

    def step(self, address):
        """Go by a served lesson's rail to a step: its exercise's id, or else its number."""
        self.page.click(f'.ck-rail [href="?step={address}"]')
        return self.settle()

    def settle(self):
        self.page.wait_for_function(SETTLED, polling=10)
        return self

    def data(self, name):
        return self.board.get_attribute(f"data-{name}")

    def expect_data(self, name, value):
        self.page.wait_for_function(
            "([name, value]) => document.querySelector('.cardkit-board')?.dataset[name] === value",
            arg=[name, str(value)],
            polling=10,
        )

    def expect_moves_to_reach(self, count):
        """For a game that plays itself, and may be past that count by the time that it is looked at."""
        self.page.wait_for_function(
            "count => Number(document.querySelector('.cardkit-board')?.dataset.moves) >= count",
            arg=count,
            polling=10,
        )

    def centre(self, spot):
        """A point on a spot's top card that no other card covers. "c3 7H" is that card of the spot."""
        return self.board.evaluate(CENTRE, spot.split())

    def click(self, *spots):
        for spot in spots:
            self.page.mouse.click(*self.centre(spot))
        return self.settle()

    def double_click(self, spot):
        self.page.mouse.dblclick(*self.centre(spot))
        return self.settle()

    def drag(self, source, target):
        start, end = self.centre(source), self.centre(target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()
        return self.settle()

    def touch(self, start, end):
        """Put a real finger down, slide it, and lift it. The browser may take that as a scroll."""
        session, steps = self.page.context.new_cdp_session(self.page), 8
        for step in range(steps + 1):
            x, y = (first + (last - first) * step / steps for first, last in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def type_ahead(self, *keys):
        """Press every key before Python hears of the first, as on a slow line."""
        self.page.evaluate(HOLD)
        for key in keys:
            self.page.keyboard.press(key)
        self.page.evaluate("letGo()")
        return self.settle()

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()
        return self.settle()

    def menu(self, name):
        return self.button("Menu").button(name)

    def spot_of(self, card):
        return self.board.locator(f'[data-card="{card}"]').last.get_attribute("data-spot")

    def cards(self, spot=""):
        """The face-up cards in the spots whose ids start so, from left to right."""
        return self.board.evaluate(
            """(board, spot) => [...board.querySelectorAll('[data-card]')].filter(c => c.dataset.spot.startsWith(spot))
                .sort((a, b) => a.dataset.spot.localeCompare(b.dataset.spot)).map(c => c.dataset.card)""",
            spot,
        )

    def expect_said(self, text):
        expect(self.page.locator(".ck-talk").first).to_contain_text(text)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def violations(self):
        """axe-core's serious and critical findings."""
        self.page.evaluate(PAINT, True)  # or axe would judge no colour
        found = Axe().run(self.page).response["violations"]
        self.page.evaluate(PAINT, False)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"][:150]) for each in serious for node in each["nodes"]]

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def text_received(self):
        return "\n".join(
            frame if isinstance(frame, str) else frame.decode(errors="replace") for frame in self.received
        )
