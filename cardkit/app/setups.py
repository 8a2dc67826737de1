"""A stored game's rules and opponent, in a player's words."""

from cardkit.boards.parts.dealing import KINDS
from cardkit.boards.parts.opponent import STRENGTHS
from cardkit.errors import BadOption
from cardkit.registry import GAMES, not_loaded
from cardkit.store.history import PERSON
from cardkit.store.stored_record import AGAINST, GRADED


def title_of(game_name: str) -> str:
    return GAMES[game_name].rules.title if game_name in GAMES else game_name


def lacking(game_name: str) -> str:
    """Why a stored game cannot be opened, if it cannot."""
    return "" if game_name in GAMES else not_loaded(game_name)


def in_words(game_name: str, setup: str) -> str:
    """`setup` is the stored key, such as "hands 1, against tips"."""
    setup, _, grade = setup.partition(GRADED)
    rules, _, opponent = setup.partition(AGAINST)
    parts = _rules(game_name, [part for part in rules.split(", ") if part])
    if opponent == PERSON:
        parts.append("against a friend")
    elif opponent:
        parts.append(f"{STRENGTHS.get(opponent, opponent)} opponent")
    if grade:
        parts.append(KINDS.get(grade, grade))
    return " · ".join(part[0].upper() + part[1:] for part in parts)


def _rules(game_name: str, parts: list[str]) -> list[str]:
    options, others = {}, []
    for part in parts:
        name, _, text = part.partition(" ")
        try:
            options[name] = GAMES[game_name].rules.options[name].read(name, text)
        except (KeyError, BadOption):  # the game may have changed since, or not be loaded
            others.append(part.replace("_", " "))
    return GAMES[game_name].rules.in_words(options) + others if options else others
