"""Reading a saved game. Every move is replayed, so a save cannot hold an impossible game."""

from typing import Any

from cardkit.errors import BadSave, CardkitError, UnknownGame, quoted
from cardkit.formats import field_of
from cardkit.game import DEAL_NUMBER, GIVE_UP, SAVE, Game, choose_options, choose_shuffle, stack_decks
from cardkit.registry import find_rules, not_loaded
from cardkit.rules.description import Described
from cardkit.rules.options import Value
from cardkit.rules.position import Position
from cardkit.shuffle import Dealer, Shuffled

dumps = Game.dumps


def loads(text: str | bytes) -> Game:
    """Read what `Game.dumps` wrote. Raises BadSave if it is damaged, too new or over 1 MB."""
    saved = SAVE.loads(text)
    try:
        return _replay(saved)
    except UnknownGame as error:
        raise BadSave(not_loaded(error.name)) from None
    except CardkitError as error:
        raise SAVE.damaged(error) from None


def _replay(saved: dict[str, Any]) -> Game:
    rules = find_rules(field_of(saved, "game", str))
    given = field_of(saved, "options", dict)
    options = choose_options(rules, next(iter(rules.rule_sets)), given)
    if missing := options.keys() - given.keys():
        raise BadSave(f"its options lack {', '.join(sorted(missing))}.")
    game = Game(rules, options, _read_start(rules, options, field_of(saved, "start", dict)))
    redo = field_of(saved, "redo", list)
    for number, step in enumerate(field_of(saved, "moves", list) + redo, 1):
        try:
            if step == GIVE_UP:
                game.resign()
            else:
                game.play(step)
        except CardkitError as error:
            raise BadSave(f"move {number}, {quoted(step)}, cannot be played. {error}") from None
    for _ in redo:
        game.undo()
    game.assisted = field_of(saved, "assisted", bool)
    return game


def _read_start(rules: type[Position], options: dict[str, Value], start: dict[str, Any]) -> Dealer | Described:
    if "position" in start:
        return Described.read(start["position"])
    if "decks" in start:
        return stack_decks(rules, options, start["decks"])
    shuffle = choose_shuffle(rules, field_of(start, "shuffle", str))
    if "seed" not in start:
        return Shuffled(DEAL_NUMBER.whole("deal", start.get("deal")), shuffle)
    seed = field_of(start, "seed", str)
    if not seed.isascii() or len(seed) > 200:
        raise BadSave("its seed must be at most 200 ASCII characters.")
    return Shuffled(seed, shuffle)
