"""The games that cardkit knows, by name."""

import re
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from cardkit.errors import BadOption, quoted
from cardkit.rules.position import Position

BUILT_IN = "betsy-ross", "corner-card", "pyramid", "sir-tommy", "calculation", "klondike", "pinochle"
"""Each has a folder in `games/`, with its rules, layout and strategy."""


@dataclass(frozen=True)
class Entry:
    rules: type[Position]
    layout: object
    strategy: object


GAMES: dict[str, Entry] = {}


def register(rules: type[Position], layout: object, strategy: object = None) -> None:
    """Add a game. `layout` and `strategy` may be "module:name" strings, which load on first use."""
    if not (isinstance(rules, type) and issubclass(rules, Position)):
        raise BadOption(f"register needs a game's rules, as a subclass of Position, not {quoted(rules)}.")
    GAMES[rules.name] = Entry(rules, layout, strategy)


def find_rules(name: object) -> type[Position]:
    """Look a game up by any of its names, however it is spaced or capitalised."""
    for entry in GAMES.values():
        rules = entry.rules
        if isinstance(name, str) and _bare(name) in map(_bare, (rules.name, rules.title, *rules.other_names)):
            return rules
    raise BadOption(f"There is no game called {quoted(name)}. The games are {', '.join(GAMES)}.")


def game_for_two(name: object = None) -> type[Position]:
    """The named game, or else the first for two that was registered."""
    if name is None:
        return next(entry.rules for entry in GAMES.values() if entry.rules.seats == 2)
    if (rules := find_rules(name)).seats != 2:
        raise BadOption(f"{rules.title} is not a game for two.")
    return rules


def layout_of(name: str) -> Any:
    return _loaded(GAMES[name].layout)


def strategy_of(name: str) -> Any:
    return _loaded(GAMES[name].strategy)


def _loaded(part: object) -> Any:
    return resolve_name(part) if isinstance(part, str) else part


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


for _name in BUILT_IN:
    _folder = f"cardkit.games.{_name.replace('-', '_')}"
    _rules = resolve_name(f"{_folder}:{_name.title().replace('-', '')}")
    register(_rules, f"{_folder}.layout:layout", f"{_folder}.strategy:STRATEGY")
