"""Who is playing, and their settings."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from hashlib import sha256

from cardkit.errors import StoreError
from cardkit.store.database import Store

LOCAL = "local"
"""The player in a notebook."""


def browser_player(secret: str) -> str:
    """The player that a browser's secret stands for. Only this hash is ever stored."""
    return sha256(secret.encode(errors="replace")).hexdigest()


@dataclass
class Settings:
    border: int = 0
    back: int = 0
    deck: str = "two-colour"
    sound: bool = False
    pitch: int = 0
    """Semitones up or down."""
    pause: int = 20
    """The demo's pause, in tenths of a second."""
    keep_game: bool = True
    tutor: bool = False
    tips: bool = False
    start_up: str = ""
    """The server's start-up choices when they were last applied."""


def load_settings(store: Store, player: str, start_up: str = "") -> Settings:
    """A player's settings. Start-up choices apply once, so that the player's own later changes last."""
    chosen = {}
    with suppress(StoreError, ValueError):  # play goes on with the defaults
        for row in store.query("SELECT chosen FROM settings WHERE player = ?", player):
            chosen = json.loads(row["chosen"])
    settings = Settings(**{each.name: chosen[each.name] for each in fields(Settings) if each.name in chosen})
    if start_up != settings.start_up:
        settings.start_up = start_up
        settings.sound |= "S" in start_up
        settings.deck = "monochrome" if "M" in start_up else "two-colour" if "C" in start_up else settings.deck
    return settings


def save_settings(store: Store, player: str, settings: Settings) -> None:
    store.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", player, json.dumps(asdict(settings)))
