"""The one interface that the widget talks to: a screen gives scenes and takes actions."""

import os
from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from cardkit.boards.links import on_site
from cardkit.boards.scene import Message, Scene
from cardkit.errors import CardkitError
from cardkit.store.database import Store, default_store
from cardkit.store.players import LOCAL, Settings, load_settings
from cardkit.typed import read_number

F = TypeVar("F", bound=Callable[..., Any])
START_UP_VARIABLE = "CARDKIT_START_UP"
FRAGMENT = "#"
"""In a site's query, the name for what follows the address's #. No page puts it back in its address."""


@dataclass
class Visitor:
    player: str = LOCAL
    query: dict[str, str] = field(default_factory=dict)
    store: Store = field(default_factory=default_store)
    browser: str = LOCAL
    """The browser's own player. It differs from `player` while a student is signed in."""
    name: str = ""
    """Who is signed in, if anyone."""

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.store, self.player, os.environ.get(START_UP_VARIABLE, ""))


@dataclass(frozen=True)
class Action:
    """What a browser asked for. None of it can be trusted."""

    verb: str
    argument: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    revision: str = ""

    def file(self, name: str) -> bytes:
        """An uploaded file. The front end cuts it one byte past its input's data-limit."""
        if name not in self.fields:
            raise CardkitError("Choose a file first.")
        try:
            return b64decode(self.fields[name])
        except ValueError:
            raise CardkitError("That file did not arrive whole. Try again.") from None

    def number(self) -> int:
        return read_number("That action's argument", self.argument)


def positional(method: F) -> F:
    """Mark an action that is ignored unless it was made on the position now showing."""
    method.positional = True  # type: ignore[attr-defined]
    return method


class Screen(ABC):
    """A method named `do_<verb>` is an action that a browser may send. No other method can be reached."""

    restored_note = Message(
        ("Your data was changed in another tab" if on_site() else "A backup has been restored")
        + ", so this page has been opened afresh."
    )

    def __init__(self) -> None:
        self.visitor = Visitor()
        self.notes: list[Message] = []
        """Said until the next action."""
        self.refresh: Callable[[], None] = lambda: None
        """Sends a new scene. Any thread may call it."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @property
    def revision(self) -> str:
        return ""

    def address(self) -> Mapping[str, object]:
        """The dashboard's query that leads back here."""
        return {}

    def greet(self, visitor: Visitor) -> None:
        """A browser has shown this screen, and said who it is. It is called again when someone signs in or out."""
        self.visitor = visitor

    def reopen(self, visitor: Visitor) -> None:
        """A backup has been restored, so whatever was read from the store must be read again."""
        self.greet(visitor)

    def close(self) -> None:  # noqa: B027
        """Stop any background work."""

    def actors(self) -> list[object]:
        """The objects whose `do_` methods are on offer."""
        return [self]

    def handle(self, action: Action) -> None:
        methods = (getattr(actor, f"do_{action.verb}", None) for actor in self.actors())
        method = next(filter(None, methods), None)
        if action.revision != self.revision and (method is None or getattr(method, "positional", False)):
            return
        self.notes = []
        try:
            if method is None:
                raise CardkitError("That cannot be done here.")
            self.run(method, action)
        except CardkitError as error:
            self.say(str(error), "bad")

    def run(self, method: Callable[[Action], None], action: Action) -> None:
        method(action)

    def say(self, text: str, tone: str = "info") -> None:
        self.notes.append(Message(text, tone))
