"""Saved games, as versioned JSON. Loading replays every move, so a save cannot hold an impossible game."""

import json
from typing import Any, TypeVar

from cardkit.errors import BadSave, CardkitError, quoted
from cardkit.game import DEAL_NUMBER, GIVE_UP, Game, choose_options, choose_shuffle, stack_decks
from cardkit.games.description import Described
from cardkit.games.options import Value
from cardkit.games.position import Position
from cardkit.registry import find_rules
from cardkit.shuffle import Dealer, Shuffled, Stacked

T = TypeVar("T")
FORMAT = "cardkit-game"
VERSION = 1
MAX_BYTES = 1_000_000


def dumps(game: Game) -> str:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "game": game.name,
        "options": game.options,
        "start": _write_start(game.start),
        "moves": game.steps,
        "redo": game.undone[::-1],
        "assisted": game.assisted,
    }
    return json.dumps(saved, separators=(",", ":"))


def loads(text: str | bytes) -> Game:
    """Read what `Game.dumps` wrote. Raises BadSave if it is damaged, too new or over 1 MB."""
    saved = _read_json(text)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise BadSave("This is not a cardkit saved game.")
    version = saved.get("version")
    if type(version) is not int or version < 1:
        raise BadSave(f"This saved game is damaged: its version is {quoted(version)}.")
    if version > VERSION:
        raise BadSave(
            f"This game was saved by a newer cardkit (format version {quoted(version)}; this one reads up to "
            f"{VERSION}). Upgrade cardkit to open it."
        )
    try:
        return _replay(saved)
    except CardkitError as error:
        raise BadSave(f"This saved game is damaged: {error}") from None


def _read_json(text: str | bytes) -> object:
    if not isinstance(text, str | bytes):
        raise BadSave(f"A saved game is text, not {type(text).__name__}.")
    too_big = BadSave("This is over 1 MB, which is too big to be a saved game.")
    if len(text) > MAX_BYTES:
        raise too_big
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if len(data) > MAX_BYTES:
        raise too_big
    try:
        return json.loads(data)  # given bytes, it detects UTF-16 and byte-order marks
    except RecursionError:
        raise BadSave("This saved game is damaged: it is nested too deeply.") from None
    except ValueError as error:
        raise BadSave(f"This saved game is damaged: it is not valid JSON ({error}).") from None


def _replay(saved: dict[str, Any]) -> Game:
    rules = find_rules(_field(saved, "game", str))
    given = _field(saved, "options", dict)
    options = choose_options(rules, next(iter(rules.rule_sets)), given)
    if missing := options.keys() - given.keys():
        raise BadSave(f"its options lack {', '.join(sorted(missing))}.")
    game = Game(rules, options, _read_start(rules, options, _field(saved, "start", dict)))
    redo = _field(saved, "redo", list)
    for number, step in enumerate(_field(saved, "moves", list) + redo, 1):
        try:
            game.resign() if step == GIVE_UP else game.play(step)
        except CardkitError as error:
            raise BadSave(f"move {number}, {quoted(step)}, cannot be played. {error}") from None
    for _ in redo:
        game.undo()
    game.assisted = _field(saved, "assisted", bool)
    return game


def _write_start(start: Dealer | Described) -> dict[str, object]:
    if isinstance(start, Described):
        return {"position": dict(start.parts)}
    if isinstance(start, Stacked):
        return {"decks": [" ".join(deck) for deck in start.decks]}
    return {"deal" if isinstance(start.seed, int) else "seed": start.seed, "shuffle": start.shuffle}


def _read_start(rules: type[Position], options: dict[str, Value], start: dict[str, Any]) -> Dealer | Described:
    if "position" in start:
        return Described.read(start["position"])
    if "decks" in start:
        return stack_decks(rules, options, start["decks"])
    shuffle = choose_shuffle(rules, _field(start, "shuffle", str))
    if "seed" not in start:
        return Shuffled(DEAL_NUMBER.check("deal", start.get("deal")) or 0, shuffle)
    seed = _field(start, "seed", str)
    if not seed.isascii() or len(seed) > 200:
        raise BadSave("its seed must be at most 200 ASCII characters.")
    return Shuffled(seed, shuffle)


def _field(record: dict[str, Any], name: str, kind: type[T]) -> T:
    value = record.get(name)
    if not isinstance(value, kind):
        raise BadSave(f'"{name}" cannot be {quoted(value)}.' if name in record else f'"{name}" is missing.')
    return value
