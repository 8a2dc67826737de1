"""The system's own Firefox, driven through WebDriver BiDi. Playwright needs a patched build."""

import json

from websocket import create_connection

from tests.browser.harness import CENTRE, LAPTOP, PATIENCE, SETTLED, Process, wait_until

PREFERENCES = {
    # With no name lookups and no proxy, Firefox's own services cannot reach their hosts.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}
KEYS = {"Enter": "\ue007", "Space": " ", "ArrowLeft": "\ue012"}
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


class Firefox:
    """One tab, with the part of `Tab` that playing needs."""

    def __init__(self, path, folder):
        settings = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items()
        )
        (folder / "user.js").write_text("\n".join(settings), encoding="utf-8")
        command = [path, "--headless", "--no-remote", "--profile", str(folder), "--remote-debugging-port", "0"]
        self.process = Process(command, folder, r"BiDi listening on (ws:\S+)\n", {"HOME": str(folder)})

    def connect(self):
        self.socket = create_connection(
            f"{self.process.url}/session", PATIENCE, suppress_origin=True, http_no_proxy=["*"]
        )
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=LAPTOP)
        return self

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self.errors.append(json.dumps(reply["params"]))
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        """`board` is the first board on the page."""
        script = f"(async board => JSON.stringify(await ({expression}) ?? null))(document.querySelector('.cardkit-board'))"
        reply = self.send(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, expression):
        wait_until(lambda: self.evaluate(expression), expression)
        return self

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")
        return self.wait_for("Boolean(board)").settle()

    def settle(self):
        return self.wait_for(f"({SETTLED})()")

    def _act(self, kind, actions):
        self.send(
            "input.performActions",
            context=self.context,
            actions=[{"type": kind, "id": kind, "actions": actions}],
        )
        return self.settle()

    def _to(self, spot):
        x, y = self.evaluate(f"({CENTRE})(board, {json.dumps(spot.split())})")
        return {"type": "pointerMove", "x": round(x), "y": round(y)}

    def click(self, *spots):
        return self._act("pointer", [action for spot in spots for action in (self._to(spot), DOWN, UP)])

    def drag(self, source, target):
        return self._act("pointer", [self._to(source), DOWN, self._to(target), UP])

    def press(self, *keys):
        return self._act(
            "key", [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")]
        )
