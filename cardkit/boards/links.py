"""A game's start as the query of a link, and back again."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from cardkit.game import Game, new_game
from cardkit.registry import find_rules
from cardkit.typed import read_number

ORIGIN_VARIABLE, TOKEN_VARIABLE = "CARDKIT_ORIGIN", "CARDKIT_TOKEN"
"""Set by `cardkit serve --host`: the address that other machines use, and the access token that they need."""


def link_to(query: Mapping[str, object]) -> dict[str, str]:
    """What the browser needs to write a link that works for someone else."""
    token = {"token": os.environ[TOKEN_VARIABLE]} if os.environ.get(TOKEN_VARIABLE) else {}
    return {"query": urlencode({**query, **token}), "origin": os.environ.get(ORIGIN_VARIABLE, "")}


def setup_arguments(game: Game) -> dict[str, Any]:
    """The arguments of `new_game` for another deal under the same rules."""
    return {"rules": next(iter(game.rules.rule_sets)), "shuffle": game.shuffle, **game.options}


def query_of(game: Game, with_deal: bool = True) -> dict[str, object]:
    rule_sets = game.rules.rule_sets
    rules = game.rule_set if game.rule_set in rule_sets else next(iter(rule_sets))
    query: dict[str, object] = {"game": game.name, "deal": game.deal if with_deal else None}
    query |= {"rules": rules if len(rule_sets) > 1 else None}
    query |= {"shuffle": game.shuffle if len(game.rules.shuffles) > 1 else None}
    query |= {
        name: str(value).lower()
        for name, value in game.options.items()
        if (name, value) not in rule_sets[rules].items()
    }
    return {name: value for name, value in query.items() if value is not None}


def game_from(query: Mapping[str, str]) -> Game:
    """Start the game that a link or form describes. Blank values, and names that mean nothing here, are ignored."""
    given = {name: value.strip() for name, value in query.items() if value.strip()}
    rules = find_rules(given.get("game"))
    arguments: dict[str, Any] = {name: given[name] for name in ("rules", "shuffle") if name in given}
    arguments |= {
        name: option.read(name, given[name]) for name, option in rules.options.items() if name in given
    }
    if "deal" in given:
        arguments["deal"] = read_number("deal", given["deal"])
    return new_game(rules.name, **arguments)
