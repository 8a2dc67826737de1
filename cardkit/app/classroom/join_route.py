"""/join: the one address that needs no token. A student's code earns it, and no kernel starts before that."""

from urllib.parse import urlencode

from tornado.web import RequestHandler

from cardkit.boards.scene import render
from cardkit.boards.widget import SHORTEST_SECRET
from cardkit.errors import CardkitError, StoreError
from cardkit.store.database import default_store
from cardkit.store.players import browser_player
from cardkit.store.sign_ins import TooManyTries, sign_in

PATH = r"(?i)/join/?"


class Door(RequestHandler):
    def initialize(self, token: str) -> None:
        self.token = token

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        for name, value in self.settings.get("headers", {}).items():
            self.set_header(name, value)

    def get(self) -> None:
        self._show("")

    def post(self) -> None:
        # The secret is one that no other site can read, so this form cannot be forged.
        secret, code = self.get_body_argument("secret", ""), self.get_body_argument("code", "")
        try:
            if len(secret) < SHORTEST_SECRET:
                raise CardkitError("This browser must allow JavaScript and site data. Try another browser.")
            sign_in(default_store(), browser_player(secret), code, f"address:{self.request.remote_ip}")
        except CardkitError as error:
            self.set_status({TooManyTries: 429, StoreError: 503}.get(type(error), 403))
            self._show(str(error))
        else:
            query = {"page": "work"} | ({"token": self.token} if self.token else {})
            self.redirect(f"/?{urlencode(query)}", status=303)

    def _show(self, trouble: str) -> None:
        self.finish(render("classroom/door.html", "cardkit.app", trouble=trouble))
