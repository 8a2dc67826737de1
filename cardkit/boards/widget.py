"""The widget. It carries scenes to the browser and actions back, and trusts nothing that it is sent."""

import logging
import os
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any, ClassVar
from urllib.parse import parse_qsl
from uuid import uuid4

from anywidget import AnyWidget
from IPython.display import publish_display_data
from ipywidgets import Widget, widget_serialization
from traitlets import Instance, Unicode

from cardkit.boards.links import served
from cardkit.boards.scene import Message, Scene, render
from cardkit.boards.screen import Action, Screen, Visitor
from cardkit.cards import DECK, UNSEEN
from cardkit.drawing.art import definitions
from cardkit.errors import CardkitError, StoreError
from cardkit.store.database import Edition
from cardkit.store.players import LOCAL, browser_player
from cardkit.store.sign_ins import identify, sign_out

STATIC = Path(__file__).parent / "static"
# The browser loads one module, so the scripts are joined, and share one scope.
SCRIPTS = ("dom", "patch", "link", "sound", "show", "felt", "gestures", "keys", "panel", "runner", "main")
LONGEST_ACTION = 2_000
LONGEST_FIELDS = 8_000_000
SHORTEST_SECRET = 32


class Assets(Widget):  # type: ignore[misc]
    """The script, style and card art. Every board in a kernel names this one widget, so they are sent once."""

    script = Unicode("\n".join((STATIC / f"{name}.js").read_text("utf-8") for name in SCRIPTS)).tag(sync=True)
    style = Unicode("\n".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))).tag(sync=True)
    art = Unicode(definitions([*DECK, UNSEEN])).tag(sync=True)
    _shared: ClassVar["Assets | None"] = None

    @classmethod
    def shared(cls) -> "Assets":
        if cls._shared is None or cls._shared.comm is None:  # `Widget.close_all` closes it too
            cls._shared = cls()
        return cls._shared

    def set_state(self, sync_data: object) -> None:
        """No browser may change what another will run."""


class Board(AnyWidget):
    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    # A browser can overwrite these, so Python never reads them back.
    scene = Unicode().tag(sync=True)
    _assets = Instance(Assets).tag(sync=True, **widget_serialization)
    _id = Unicode().tag(sync=True)

    def __init__(self, screen: Screen, description: str = "board", picture: str = "") -> None:
        """`picture` is the SVG that a stored notebook shows in the board's place."""
        self.screen, self._description, self._picture = screen, description, picture
        self._busy = RLock()
        self._acting = False
        self._answered = ""
        self._visitor: Visitor | None = None
        self._edition: Edition | None = None
        screen.refresh = self._refresh
        self._refresh()  # first, so that the scene goes in the message that opens the widget
        own_id = uuid4().hex
        super().__init__(model_id=own_id, _id=own_id, _assets=Assets.shared())
        self.on_msg(self._received)

    @property
    def game(self) -> Any:
        """The game now on the board, which changes when the player deals again."""
        return getattr(self.screen, "game", None)

    def _refresh(self, failure: Exception | None = None) -> None:
        with self._busy:
            if self._acting:
                return  # a move is shown only once it is stored
            self._acting = True
            try:
                self._follow_store()
                scene = self.screen.scene()
            except Exception as error:
                scene, failure = Scene(), error
            finally:
                self._acting = False
            if failure:
                scene.messages.append(_explain(failure))
            self.scene = scene.json(answered=self._answered, whose=self._visitor and self._visitor.name)

    def _changed_hands(self) -> Visitor | None:
        """The new visitor, if someone has signed in or out at this browser, on any page."""
        now = self._visitor and _identified(self._visitor)
        return None if now == self._visitor else now

    def _restored(self) -> bool:
        if self._visitor:
            with suppress(StoreError):
                edition = self._visitor.store.edition()
                self._edition = self._edition or edition
                return edition != self._edition
        return False

    def _follow_store(self) -> bool:
        """Returns whether a restore or a sign-in has changed the screen."""
        if self._restored() and self._visitor:
            self._greet(_identified(self._visitor), self.screen.reopen)
            return True
        if visitor := self._changed_hands():
            self._greet(visitor, self.screen.greet)
        return bool(visitor)

    def _greet(self, visitor: Visitor, greet: Callable[[Visitor], None]) -> None:
        edition = None
        with suppress(StoreError):
            edition = visitor.store.edition()  # first, so that a restore during the greeting is noticed
        greet(visitor)
        self._visitor, self._edition = visitor, edition

    def _act(self, action: Action) -> None:
        if self._follow_store():
            return  # it was meant for the page as it was
        if action.verb == "sign_out" and self._visitor:
            sign_out(self._visitor.store, self._visitor.browser)
        else:
            self.screen.handle(action)

    def _received(self, _: object, content: object, buffers: object) -> None:
        if not isinstance(content, dict):
            return
        if "ping" in content:
            self.send({"pong": True})
            if self._restored() or self._changed_hands():
                self._refresh()
            return
        with self._busy:
            failure = None
            self._acting, self._answered = True, str(content.get("id"))[:40]
            try:
                if "hello" in content:
                    if self._restored():  # or a bad address would leave the stale page showing
                        self._follow_store()
                    self._greet(_visitor(content), self.screen.greet)
                else:
                    self._act(_action(content))
            except Exception as error:  # under Voila, an exception here would be seen by no one
                failure = error
            finally:
                self._acting = False
            self._refresh(failure)

    def close(self) -> None:
        if hasattr(self, "screen"):
            self.screen.close()
        super().close()

    def __repr__(self) -> str:
        return f"<cardkit {self._description}: run this cell to play>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if not bundle or served():
            return bundle
        if "JPY_SESSION_NAME" in os.environ:  # under a Jupyter server, which will save the output as it is
            publish_display_data({"text/html": self._still()})  # type: ignore[no-untyped-call]
        elif self._picture:
            bundle[0]["image/svg+xml"] = self._picture
        return bundle

    def _still(self) -> str:
        """An output of its own, which the live board hides. Reopened, it hides "model not found" instead."""
        picture = b64encode(self._picture.encode()).decode()
        return render("still.html", id=self.model_id, picture=picture, description=self._description)


def _explain(error: Exception) -> Message:
    if isinstance(error, CardkitError):
        return Message(str(error), "bad")
    logging.getLogger("cardkit").error("A board failed", exc_info=error)
    return Message(
        f"Something went wrong inside cardkit ({type(error).__name__}). The log has the details.", "bad"
    )


def _visitor(content: dict[str, object]) -> Visitor:
    secret, query = content["hello"], str(content.get("query", ""))[:LONGEST_ACTION]
    if not isinstance(secret, str) or not SHORTEST_SECRET <= len(secret) <= LONGEST_ACTION:
        raise CardkitError("This browser's key is damaged. Clear the site's data, then reload.")
    # Under JupyterHub the server is already one person's, whichever browser they use.
    browser = browser_player(secret) if served() and "JUPYTERHUB_USER" not in os.environ else LOCAL
    return _identified(Visitor(browser, dict(parse_qsl(query.lstrip("?"))), browser=browser))


def _identified(visitor: Visitor) -> Visitor:
    with suppress(StoreError):  # free play goes on without the store
        player, name = identify(visitor.store, visitor.browser)
        return replace(visitor, player=player, name=name)
    return visitor


def _action(content: dict[str, object]) -> Action:
    text, fields = content.get("action"), content.get("fields") or {}
    if not isinstance(text, str) or not isinstance(fields, dict):
        raise CardkitError("That message could not be read.")
    fields = {str(name): str(value) for name, value in fields.items()}
    if len(text) > LONGEST_ACTION or sum(map(len, fields.values())) > LONGEST_FIELDS:
        raise CardkitError("That is too much to send at once.")
    verb, _, argument = text.partition(" ")
    return Action(verb, argument, fields, str(content.get("revision")))
