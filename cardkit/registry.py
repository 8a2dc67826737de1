"""The games that cardkit knows, by name."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from cardkit.errors import BadOption, UnknownGame, quoted
from cardkit.rules.options import Option
from cardkit.rules.position import Position

BUILT_IN = (
    *("betsy-ross", "corner-card", "pyramid", "sir-tommy", "calculation", "klondike"),
    *("pinochle", "classic-pinochle"),
)
"""Each has a folder in `games/`, with its rules, layout and strategy."""
RESERVED = {"game", "deal", "deck", "decks", "position", "rules", "shuffle"}
RESERVED |= {"grade", "id", "new", "opponent", "page", "replay", "table", "token"}
"""These mean something else to `new_game` or in a link, so an option of that name cannot be set there."""


@dataclass(frozen=True)
class Entry:
    rules: type[Position]
    layout: object
    strategy: object


GAMES: dict[str, Entry] = {}
CONSULTED: set[str] = set()
"""The games whose strategy this process has asked for, as any use of the coach does."""
_SHIPPED: dict[str, Entry] = {}


def register(rules: type[Position], layout: object, strategy: object = None) -> None:
    """Add a game. `layout` and `strategy` may be "module:name" strings, which load on first use."""
    _check_rules(rules)
    if not (layout is None or callable(layout) or _is_path(layout)):
        raise BadOption(f"A layout is a function of a view and a seating, not {quoted(layout)}.")
    if not (strategy is None or _is_path(strategy) or _is_strategy(strategy)):
        raise BadOption(f"A strategy is a list of rules of thumb, or a Strategy, not {quoted(strategy)}.")
    if (rules.name not in GAMES or is_built_in(rules.name)) and (clash := _clash(rules)):
        warnings.warn(clash, stacklevel=2)
    GAMES[rules.name] = Entry(rules, layout, strategy)


def _check_rules(rules: type[Position]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Position)):
        raise BadOption(f"register needs a game's rules, as a subclass of Position, not {quoted(rules)}.")
    lacks = [name for name in ("name", "title") if not isinstance(getattr(rules, name, None), str)]
    lacks += sorted(rules.__abstractmethods__)
    if lacks or not _bare(rules.name):
        raise BadOption(f"{rules.__name__} must define {', '.join(lacks) or 'name'}.")
    if not isinstance(rules.options, Mapping):
        raise BadOption(f'{rules.__name__}.options must be a dict, such as {{"wrap": Switch("King on ace")}}.')
    for name, option in rules.options.items():
        if not isinstance(option, Option):
            raise BadOption(f"The option {name} must be a Switch, a Number or a Choice, not {quoted(option)}.")
        if name in RESERVED:
            warnings.warn(f"Rename the option {name}: cardkit uses that word for something else.", stacklevel=3)


def _is_path(part: object) -> bool:
    return isinstance(part, str) and bool(re.fullmatch(r"[\w.]+[.:][\w.]+", part))


def _is_strategy(part: object) -> bool:
    thumbs = getattr(part, "rules_of_thumb", part)
    return isinstance(thumbs, list | tuple) and all(map(callable, thumbs))


def _clash(rules: type[Position]) -> str:
    if rules.name in _SHIPPED:
        return (
            f"{rules.__name__} replaces the built-in {_SHIPPED[rules.name].rules.title}. Lessons, stored games "
            "and marks go by the name, so they will use its rules. To keep both, give it another name."
        )
    for other in (entry.rules for entry in _SHIPPED.values()):
        for name in _names(rules):
            if _bare(name) in map(_bare, _names(other)):
                return f"{rules.__name__} and the built-in {other.title} are both called {quoted(name)}."
    return ""


def is_built_in(name: str) -> bool:
    """Whether the game is cardkit's own, and so the same wherever cardkit is installed."""
    return name in _SHIPPED and GAMES.get(name) is _SHIPPED[name]


def find_rules(name: object, rule_set: object = None) -> type[Position]:
    """Look a game up by any of its names, or its variant if that has the rule set and the game has not."""
    rules, wanted = _named(name), str(rule_set).strip().lower()
    return next((each for each in (rules, *variants_of(rules)) if wanted in each.rule_sets), rules)


def variants_of(rules: type[Position]) -> list[type[Position]]:
    return [entry.rules for entry in GAMES.values() if entry.rules.variant_of == rules.name]


def _named(name: object) -> type[Position]:
    """However it is spaced or capitalised. A game's `name` comes before its other names."""
    if isinstance(name, str):
        if name in GAMES:
            return GAMES[name].rules
        for count in 1, None:
            for entry in GAMES.values():
                if _bare(name) in map(_bare, _names(entry.rules)[:count]):
                    return entry.rules
    raise UnknownGame(
        f"There is no game called {quoted(name)}. The games are {', '.join(GAMES)}. "
        "A game of your own must be registered first: run its cell, or start cardkit with --games FILE.",
        name,
    )


def not_loaded(name: object) -> str:
    """What to say of something stored whose game is unknown."""
    return f"This needs the game {quoted(name)}, which is not loaded. Start cardkit with --games and its file."


def game_for_two(name: object = None, rule_set: object = None) -> type[Position]:
    """The named game, or else the first for two that was registered."""
    if name is None:
        name = next(name for name, entry in GAMES.items() if entry.rules.seats == 2)
    if (rules := find_rules(name, rule_set)).seats != 2:
        raise BadOption(f"{rules.title} is not a game for two.")
    return rules


def layout_of(name: str) -> Any:
    return _loaded(GAMES[name].layout)


def strategy_of(name: str) -> Any:
    CONSULTED.add(name)
    return _loaded(GAMES[name].strategy)


def _loaded(part: object) -> Any:
    return resolve_name(part) if isinstance(part, str) else part


def _names(rules: type[Position]) -> tuple[str, ...]:
    return rules.name, rules.title, *rules.other_names


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


for _name in BUILT_IN:
    _folder = f"cardkit.games.{_name.replace('-', '_')}"
    _rules = resolve_name(f"{_folder}:{_name.title().replace('-', '')}")
    GAMES[_name] = _SHIPPED[_name] = Entry(_rules, f"{_folder}.layout:layout", f"{_folder}.strategy:STRATEGY")
