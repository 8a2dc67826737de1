"""Python's end of the line to a browser. It carries scenes out and actions back, and trusts nothing that it is sent."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import RLock
from typing import Any
from urllib.parse import parse_qsl

from cardkit.boards.links import on_site, served
from cardkit.boards.scene import Message, Scene
from cardkit.boards.screen import FRAGMENT, Action, Screen, Visitor
from cardkit.errors import CardkitError, StoreError
from cardkit.store.database import Edition
from cardkit.store.players import LOCAL, browser_player
from cardkit.store.sign_ins import identify, sign_out

LONGEST_ACTION = 2_000
LONGEST_FIELDS = 8_000_000
SHORTEST_SECRET = 32


class Host:
    """A subclass is the wire: it passes on each `scene` that is set and all that is sent, and calls `receive`."""

    scene: Any
    send: Callable[..., None]

    def host(self, screen: Screen) -> None:
        self.screen = screen
        self._busy = RLock()
        self._acting = False
        self._answered = ""
        self._visitor: Visitor | None = None
        self._edition: Edition | None = None
        screen.refresh = self._refresh
        self._refresh()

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
            self._shown()

    def _shown(self) -> None:
        """A scene has been sent, so all that led to it is stored."""

    def _act_from_python(self, change: Callable[[], None]) -> None:
        """Nothing is shown, on any thread, until the change is whole."""
        with self._busy:
            acting, self._acting = self._acting, True
            try:
                change()
            finally:
                self._acting = acting
            self._refresh()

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

    def receive(self, content: object) -> None:
        if not isinstance(content, dict):
            return
        if "ping" in content:
            self.send({"pong": True})
            if "redraw" in content or self._restored() or self._changed_hands():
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
    # A site's store and a hub's server are each one person's already.
    shared = served() and not on_site() and "JUPYTERHUB_USER" not in os.environ
    browser = browser_player(secret) if shared else LOCAL
    asked = dict(parse_qsl(query.lstrip("?")))
    if on_site() and (fragment := str(content.get("fragment", ""))[:LONGEST_FIELDS].removeprefix("#")):
        asked[FRAGMENT] = fragment
    return _identified(Visitor(browser, asked, browser=browser))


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
