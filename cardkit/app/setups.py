"""A stored game's rules and opponent, in a player's words."""

from collections.abc import Mapping

from cardkit.boards.parts.opponent import STRENGTHS
from cardkit.registry import GAMES
from cardkit.rules.options import Option, Switch
from cardkit.store.history import PERSON
from cardkit.store.stored_record import AGAINST


def title_of(game_name: str) -> str:
    return GAMES[game_name].rules.title if game_name in GAMES else game_name


def in_words(game_name: str, setup: str) -> str:
    """`setup` is the stored key, such as "hands 1, against tips"."""
    options = GAMES[game_name].rules.options if game_name in GAMES else {}
    rules, _, opponent = setup.partition(AGAINST)
    parts = [_rule(options, part) for part in rules.split(", ") if part]
    if opponent == PERSON:
        parts.append("against a friend")
    elif opponent:
        parts.append(f"{STRENGTHS.get(opponent, opponent)} opponent")
    return " · ".join(part[0].upper() + part[1:] for part in parts)


def _rule(options: Mapping[str, Option], part: str) -> str:
    name, _, value = part.partition(" ")
    if name not in options:
        return part
    label = options[name].label
    if isinstance(options[name], Switch):
        return f"{label}: {'yes' if value == 'True' else 'no'}"
    things = label.lower().removesuffix("s" * (value == "1"))
    return f"{'no' if value == '0' else value} {things}"
