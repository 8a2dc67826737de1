"""Each idea's page has its sentence and weight, and an example in which it says what is quoted."""

import re

import pytest

import cardkit
from cardkit.registry import GAMES
from tests.support import ROOT

USUAL_PARTS = {"sir-tommy": {"rules": "classic"}, "pyramid": {"discarded": "..."}}


def view_in(game, section):
    parts = USUAL_PARTS.get(game, {}) | dict(re.findall(r"`(\w+): ([^`]+)`", section))
    for name, text in parts.items():
        if name in ("piles", "cross", "columns", "pyramid"):
            parts[name] = text.split(" / ")
        elif name in ("pass", "tricks", "declaring"):
            parts[name] = int(text)
    rules = parts.pop("rules", "house")
    return cardkit.new_game(game, rules=rules, position=parts).view()


def quote(idea, view, move):
    assert move in view.moves()
    said = idea(view, move)
    return f"- `{move}` counts " + (f"{said.amount}: {said.text}".replace("-", "−", 1) if said else "0.")


@pytest.mark.parametrize("game", GAMES)
def test_the_page_agrees_with_the_ideas(game):
    page = (ROOT / "docs" / "ideas" / f"{game}.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^### (.*)\n((?:(?!#).*\n)*)", page, re.M))
    for idea in cardkit.ideas(game):
        section = sections[idea.name]
        quoted = re.findall(r"^(- `(.+?)`.*)", section, re.M)
        assert idea.text in section and quoted
        assert f"| {idea.name} | `{idea.id}` |{f' {idea.weight} |' * bool(idea.weight)}" in page
        for line, move in quoted:
            assert line == quote(idea, view_in(game, section), move)
