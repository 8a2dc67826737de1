import shutil
import sys

from playwright.sync_api import expect

from tests.browser.harness import Process, free_port
from tests.support import ROOT, absent, require

CONFIG = ROOT / "deploy" / "jupyterhub_config.py"


def test_each_student_gets_the_course_under_their_own_prefix(tmp_path, new_tab):
    require("jupyterhub")
    if not shutil.which("configurable-http-proxy"):
        absent("configurable-http-proxy")
    # A school would add real accounts. Here any name signs in, and homes are folders.
    (tmp_path / "hub.py").write_text(
        f"""load_subconfig({str(CONFIG)!r})
c = get_config()
c.JupyterHub.bind_url = "http://127.0.0.1:{free_port()}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{free_port()}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {str(tmp_path / "{username}")!r}
c.Spawner.args = [*c.Spawner.args, "--allow-root"]
""",
        encoding="utf-8",
    )
    hub = Process([sys.executable, "-m", "jupyterhub", "-f", "hub.py"], tmp_path, r"now running at (http\S+)")
    try:
        tabs = {}
        for name in ("ann", "bo"):
            tab = tabs[name] = new_tab().offline()
            tab.page.goto(hub.url)
            tab.page.get_by_label("Username").fill(name)
            tab.page.get_by_label("Password").press("Enter")
            tab.page.get_by_role("heading", name="Pyramid").click()
            assert f"/user/{name}/" in tab.settle().page.url
            assert tab.data("moves") == "0"
            assert tab.press("n").data("moves") == "1"
            assert len(list((tmp_path / name).rglob("cardkit.sqlite"))) == 1

        tab.go("page=course").page.get_by_role("link", name="Start here").click()
        expect(tab.page.locator("[data-card]").first).to_be_visible()
        tab.page.get_by_role("link", name="Next", exact=True).click()
        assert "/user/bo/" in tab.page.url and tab.page.url.endswith("?step=start-here/suits")
        expect(tab.page.locator('[data-exercise="start-here/suits"]')).to_be_visible()
        tab.page.get_by_role("link", name="Course map").click()
        expect(tab.page.locator("[data-lesson]").first).to_be_visible()
        assert tab.page.goto(tabs["ann"].page.url).status in (403, 404)
    finally:
        hub.kill()
