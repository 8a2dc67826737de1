"""Positions and games that many tests use."""

import json
import os
import re
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit.cards import DECK, read_cards
from cardkit.registry import GAMES

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared" / "data"
DATA = Path(__file__).parent / "data"
PATIENCES = [name for name, entry in GAMES.items() if entry.rules.seats == 1]
SETUPS = [
    *((name, {"rules": rules}) for name in PATIENCES for rules in GAMES[name].rules.rule_sets),
    ("corner-card", {"redeals": 2}),
    *((name, GAMES[name].rules.lasting(2)) for name in GAMES if name not in PATIENCES),
]


def absent(what):
    """Something optional is not installed. CI installs everything, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def require(module):
    try:
        return import_module(module)
    except ImportError:
        absent(module)


def blocks(page, language):
    """The code blocks on a page of the manual."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


def read_traces(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def won_trace(name, **options):
    """A game that is played to a win, and its moves."""
    traces = read_traces(DATA / "traces-sample.jsonl")
    trace = next(each for each in traces if (each["game"], each["options"]) == (name, options))
    return cardkit.new_game(name, deck=trace["deck"], **options), [step["move"] for step in trace["steps"][:-1]]


def deck_starting(names, pack=DECK):
    """These cards on top, then the rest of the pack in order."""
    top, rest = read_cards(names), list(pack)
    for card in top:
        rest.remove(card)
    return [*top, *rest]


def wander(game, moves, seed=0):
    """Play up to so many random moves."""
    random = Random(seed)
    for _ in range(moves):
        if game.legal_moves():
            game.play(random.choice(game.legal_moves()))
    return game
