import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from cardkit.app.temp_folder import LONGEST_TEMP_FOLDER
from tests.benchmarks.client import Gone, Page
from tests.browser.harness import PATIENCE, fetch, kernel_id_of, kernel_of, status_of, wait_until


def run(visit):
    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop
        return thread.submit(asyncio.run, visit).result()


def have_ended(processes):
    return not any(each.is_running() and each.status() != "zombie" for each in processes)


@pytest.mark.parametrize("path", ["", "voila/static/voila.js", "api/kernels/a-b-c-d-e"])
def test_only_loopback_names_are_answered(server, path):
    assert status_of(server.url + path, Host="rebound.example") == 403
    assert status_of(server.url + path, Host="127.0.0.1.example") == 403


def test_no_file_is_served(server):
    assert status_of(server.url + "voila/static/voila.js", Host="localhost") == 200
    for path in (
        "voila/files/dashboard.ipynb",
        "voila/tree",
        "voila/api/contents",
        "voila/render/..%2FREADME.md",
    ):
        assert status_of(server.url + path) == 404


@pytest.mark.journey
def test_nothing_is_lost_to_a_reload_a_dead_kernel_or_a_killed_server(new_tab, own_server):
    server = own_server("MS", "*")
    tab = new_tab(reduced_motion="no-preference").open(f"{server.url}?game=pyramid&rules=classic")
    assert tab.data("deck") == "monochrome" and not tab.page.evaluate("sessionStorage.cardkitShown")
    tab.menu("Sound off").button("Four-colour cards").button("Close").press(*"nnnu").expect_data("moves", 2)
    cards = tab.settle().cards()

    def carries_on():
        assert (tab.cards(), tab.data("deck")) == (cards, "four-colour")
        assert [tab.press(key).data("moves") for key in "yuuy"] == ["3", "2", "1", "2"]

    first_kernel = kernel_of(tab, server)
    tab.reload()
    carries_on()
    wait_until(lambda: not first_kernel.is_running(), "the closed page's kernel to end")

    kernel_of(tab.press("F5"), server).kill()
    for key in "Escape", "n":  # Help stays open, and must keep no key or click from Reload
        tab.page.keyboard.press(key)
    expect(tab.page.get_by_role("alert")).to_contain_text("kernel or the server has stopped")
    reload = tab.page.get_by_role("button", name="Reload")
    reload.click(trial=True)
    with tab.page.expect_navigation():
        reload.press("Enter")
    tab.settle()
    carries_on()

    family, left = server.process.children(recursive=True), server.kernels()[kernel_of(tab, server)].parents[1]
    server.process.kill()
    wait_until(lambda: have_ended(family), "orphans to end")
    server.start()
    tab.reload()
    carries_on()
    assert not left.exists() and "Traceback" not in server.log()


def test_a_page_that_asks_for_its_lost_kernel_prints_nothing(server):
    before = server.log()
    for path in "api/kernels/a-b-c-d-e", "api/kernels/a-b-c-d-e/channels", "voila/labextensions/old/code.js":
        assert status_of(server.url + path) == 404
    assert server.log() == before


def test_a_rush_cannot_pass_the_page_limit_and_few_open_files_do_not_stop_it(own_server):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + 40, usual[1]))
    try:
        server = own_server("--max-pages", "4")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)

    async def rush():
        pages = [Page(server.url, "s" * 64) for _ in range(7)]
        return await asyncio.gather(*(page.open() for page in pages), return_exceptions=True)

    opened = run(rush())
    assert [each.__cause__.code for each in opened if isinstance(each, Gone)] == [503] * 3
    assert sum(isinstance(each, Page) for each in opened) == 4


def test_two_tabs_cannot_overwrite_each_others_moves(tab, new_tab):
    tab.go("game=pyramid&deal=7")
    other = new_tab(beside=tab).open(tab.page.url)
    tab.press("n", "n").expect_data("moves", 2)
    other.press("x").expect_said("moved on in another window")
    assert (other.data("status"), other.cards()) == ("playing", tab.cards())


def test_a_page_keeps_its_kernel_light(tab, server):
    tab.go("game=pyramid&deal=7").press("h")
    expect(tab.board.locator(".ck-coach")).to_be_visible()
    kernel = kernel_of(tab, server)
    if not hasattr(kernel, "memory_maps"):
        pytest.skip("this system does not list a process's libraries")
    assert not [each.path for each in kernel.memory_maps() if "numpy" in each.path or "llvmlite" in each.path]


@pytest.mark.skipif(sys.platform == "win32", reason="no socket files there")
def test_kernels_use_socket_files_however_long_the_temp_folder(new_tab, own_server, tmp_path, monkeypatch):
    folder = tmp_path / ("long" * 20)
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    server = own_server()
    tab = new_tab().open(f"{server.url}?game=pyramid&deal=7")
    assert tab.press("n").data("moves") == "1"
    named = next(server.kernels()[kernel_of(tab, server)].parent.glob(f"*{kernel_id_of(tab)}.json"))
    connection = json.loads(named.read_text(encoding="utf-8"))
    socket_file = Path(f"{connection['ip']}-{connection['hb_port']}")
    assert socket_file.is_socket()
    assert LONGEST_TEMP_FOLDER + len(str(socket_file)) - len(str(socket_file.parents[2])) <= 103


def test_a_full_server_turns_visitors_away_and_play_goes_on(new_tab, own_server):
    server = own_server("--max-pages", "1")
    tab = new_tab().open(f"{server.url}?game=pyramid&deal=7")
    late = new_tab().page
    assert late.goto(server.url).status == 503
    expect(late.get_by_role("heading")).to_have_text("This cardkit is full")
    assert tab.press("n").data("moves") == "1"

    first = kernel_of(tab, server)
    tab.page.goto("about:blank")
    wait_until(lambda: have_ended([first]), "the closed page's kernel to end")
    # Pages that never connect, as if each were reloaded too soon, give way to their own browser alone.
    assert [late.request.get(server.url).status for _ in range(3)] == [200] * 3
    assert status_of(server.url) == 503


@pytest.mark.skipif(sys.platform == "win32", reason="no signal asks it to stop there")
def test_a_server_stops_cleanly_while_a_page_loads(own_server):
    server = own_server()
    with fetch(server.url) as page:
        page.read(1)  # its kernel is now being started
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    assert server.log().endswith("Press Ctrl+C to stop it.\n")


def test_a_visitor_can_run_no_code(server, tmp_path):
    async def visit():
        page = await Page(server.url, "s" * 64).open(query="game=pyramid&deal=7")
        await page.post("execute_request", {"code": f"open({str(tmp_path / 'ran')!r}, 'w')", "silent": False})
        scene = await page.do("play N")  # a kernel takes its messages in order
        await page.close()
        return scene

    assert run(visit())["data"]["moves"] == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="kernels are forked only there")
def test_forked_kernels_deal_apart_outlive_no_server_and_lose_no_last_move(own_server):
    server = own_server()

    async def visit(query, secret="s", last_action=None):
        page = await Page(server.url, secret * 64).open(query=query)
        scene = page.scenes[page.boards[0]]
        if last_action:
            content = {"action": last_action, "revision": scene["revision"], "id": "last"}
            await page.post(
                "comm_msg", {"comm_id": page.boards[0], "data": {"method": "custom", "content": content}}
            )
        await page.close()
        return scene

    assert len({run(visit("game=pyramid", secret))["subtitle"] for secret in "abc"}) > 1

    (template,) = {kernel.parent() for kernel in wait_until(server.kernels)}
    assert template.num_threads() == 1 and not template.open_files()[2:]
    forks = template.children()
    template.kill()
    wait_until(lambda: have_ended(forks), "the template's kernels to end")

    assert run(visit("game=pyramid&deal=7", last_action="play N"))["data"]["moves"] == 0
    assert run(visit("game=pyramid&deal=7"))["data"]["moves"] == 1

    family = server.process.children(recursive=True)
    server.process.terminate()  # it ends as at Ctrl+C, which a background job ignores
    wait_until(lambda: have_ended([server.process, *family]), "all to end")
    logs = list((server.folder / "data").glob("*-wal"))
    assert not any(log.stat().st_size for log in logs) and "Traceback" not in server.log()


@pytest.mark.skipif(sys.platform != "linux", reason="kernels are forked only there")
def test_a_template_that_cannot_fork_leaves_kernels_to_start_afresh(own_server, tmp_path, monkeypatch):
    refusal = "import os\ndef refuse(): raise BlockingIOError\nos.fork = refuse\n"
    (tmp_path / "sitecustomize.py").write_text(refusal, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    server = own_server()
    page = run(Page(server.url, "s" * 64).open(query="game=pyramid&deal=7"))
    assert page.scenes[page.boards[0]]["title"] == "Pyramid" and "Traceback" not in server.log()
