"""All that Python sends to a browser. The front end draws it and knows no rules."""

import json
from base64 import b64encode
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


@dataclass
class Button:
    label: str
    action: str
    """A verb, then its argument. The front end does a few verbs itself: see `act` in static/main.js."""
    key: str = ""
    """The shortcut to show beside the label."""
    enabled: bool = True
    primary: bool = False
    unread: int = 0
    """A count to show on the button's corner."""


@dataclass
class Message:
    text: str
    tone: str = "info"
    """info, good, lost, bad (a refusal or an error), coach, idea or busy."""
    html: str = ""
    """Shown in place of `text`, which is still what is read aloud."""


@dataclass
class Dialog:
    title: str
    html: str = ""
    buttons: list[Button] = field(default_factory=list)
    dismiss: str = "close"
    """The action for Escape and the close button."""
    style: str = ""


@dataclass
class Scene:
    """A table if `felt` is set, and otherwise a page of `html`."""

    revision: str = ""
    title: str = ""
    subtitle: str = ""
    subtitle_html: str = ""
    """Shown in place of `subtitle`."""
    data: dict[str, object] = field(default_factory=dict)
    """The root element's data- attributes."""
    felt: dict[str, Any] | None = None
    html: str = ""
    """The page, or the panel beside a table. Anything with a data-action sends it, a form with its fields."""
    figures: dict[str, str] = field(default_factory=dict)
    scores: list[list[str]] = field(default_factory=list)
    race: list[float] = field(default_factory=list)
    """How much of each player's row of `scores` to fill in."""
    prompt: str = ""
    messages: list[Message] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)
    """Cards to ring, each with a word to write on it or ""."""
    pencil: dict[str, int] = field(default_factory=dict)
    """The number that the player has pencilled on each card."""
    memo: tuple[str, str | None] | None = None
    """A name, and text for the browser to keep under it. With None, it sends `recall` and any text that it has."""
    banner: str = ""
    """Says that the cards are not the game's own."""
    glow: list[str] = field(default_factory=list)
    """Spots to point at."""
    moves: list[Button] = field(default_factory=list)
    """Buttons for this moment in the game."""
    buttons: list[Button] = field(default_factory=list)
    exit: Button | None = None
    """The way out, beside the title."""
    menu: list[Button] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)
    slider: tuple[int, int] | None = None
    """The replay's place and length."""
    dialog: Dialog | None = None
    auto: tuple[str, int] | None = None
    """An action for the browser to send after so many milliseconds. This paces the computer's play."""
    without_motion: str = ""
    """An action to send at once instead, if the player has asked their system for less motion."""
    look: dict[str, object] = field(default_factory=dict)
    address: str | None = None
    """The query that leads back here. Only the dashboard sets it."""
    download: tuple[str, str] | None = None
    """A file's name and its bytes in base64, to be saved once. See `download`."""

    def offer(self, button: Button) -> None:
        """Add a button for this moment in the game, with its key."""
        self.moves.append(button)
        self.keys[button.key] = button.action

    def spare_key(self, key: str, action: str) -> str:
        """Give an action a key, and return it, unless the game's own moves use that key."""
        if any(key in typed.split() for typed in self.keys):
            return ""
        self.keys[key] = action
        return key

    def show_steps(self, step: int, last: int) -> None:
        """A slider, buttons and arrow keys that send `seek`, for going through a game."""
        back, forward = f"seek {step - 1}", f"seek {step + 1}"
        self.slider = step, last
        self.keys |= {"ArrowLeft": back, "ArrowRight": forward}
        self.moves = [Button("Back", back, "←", step > 0), Button("Forward", forward, "→", step < last)]

    def json(self, **extra: object) -> str:
        return json.dumps(vars(self) | extra, default=vars, separators=(",", ":"))


def download(name: str, content: bytes) -> tuple[str, str]:
    return name, b64encode(content).decode()


def render(template: str, package: str = "cardkit.boards", /, **values: object) -> str:
    """Fill in one of a package's templates. Every value is escaped."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package), autoescape=True, undefined=StrictUndefined, auto_reload=False
    )
