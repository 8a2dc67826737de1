"""The first page: the games, as pictures."""

import logging
from base64 import b64encode
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

from cardkit.app.pages import Page
from cardkit.app.setups import title_of
from cardkit.boards.links import LENGTH_FIELD, options_from
from cardkit.boards.parts.dealing import FAIR, GRADES
from cardkit.boards.parts.opponent import STRENGTHS
from cardkit.boards.screen import Action
from cardkit.coach.fair_deals import survey_of
from cardkit.drawing.layout import Layout, Seating
from cardkit.drawing.picture import draw
from cardkit.errors import StoreError
from cardkit.game import new_game
from cardkit.registry import GAMES, game_for_two, layout_of
from cardkit.rules.options import Choice, Option
from cardkit.rules.position import Position
from cardkit.store.history import latest, unfinished_matches
from cardkit.store.match import Match

PICTURE_DEAL, PICTURE_MOVES = 11, 17
MOST_MATCHES = 2
"""History has the older ones."""
SHUFFLES = {"riffle": "Three riffles", "random": "Fully random"}


@cache
def thumbnail(game_name: str) -> str:
    """An image's address. A fault in a teacher's game costs only its picture."""
    try:
        picture = _picture(game_name)
    except Exception:
        logging.getLogger("cardkit").exception("%s could not be drawn", game_name)
        picture = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    return "data:image/svg+xml;base64," + b64encode(picture.encode()).decode()


def _picture(game_name: str) -> str:
    """A few moves into one fixed deal."""
    game = new_game(game_name, deal=PICTURE_DEAL)
    while game.legal_moves() and len(game.moves) < PICTURE_MOVES:
        game.play(min(game.legal_moves(), key=game.moves.count))
    layout: Layout = layout_of(game_name)(game.view(), Seating())
    layout.captions = []
    for spot in layout.spots:
        spot.label = spot.note = ""
    return draw(layout)


def choices(option: Option) -> list[tuple[str, str]]:
    """What a form sends and shows for each value on offer."""
    offered = [("", "As the rules say")]
    for value in option.offered:
        text = option.words(value)
        offered.append((str(value) if isinstance(option, Choice) else text, text[:1].upper() + text[1:]))
    return offered


def option_choices(rules: type[Position], name: str) -> list[tuple[str, str]]:
    """Where there is only one rule set, what it says is shown, and comes first."""
    option, (usual, *others) = rules.options[name], (each.get(name) for each in rules.rule_sets.values())
    if others or usual not in option.offered:
        return choices(option)
    named = choices(option)[1:]
    return [named.pop(option.offered.index(usual)), *named]


def lengths(rules: type[Position]) -> list[tuple[str, str]]:
    return [(urlencode(options), text) for text, options in rules.lengths().items() if options]


class Lobby(Page):
    title = "cardkit"
    template = "lobby.html"

    def values(self) -> dict[str, object]:
        unfinished, matches = {}, []
        with suppress(StoreError):  # the table will say that it is not saving
            matches = unfinished_matches(self.visitor.store, self.visitor.player, MOST_MATCHES)
            for name in GAMES:
                row = latest(self.visitor.store, self.visitor.player, name)
                if row and row["result"] == "playing" and row["moves"]:
                    unfinished[name] = row["id"]
        games = [(entry.rules, thumbnail(name)) for name, entry in GAMES.items()]
        return {
            "games": games,
            "unfinished": unfinished,
            "matches": matches,
            "title_of": title_of,
            "choices": option_choices,
            "lengths": lengths,
            "length_field": LENGTH_FIELD,
            "shuffles": SHUFFLES,
            "grades": GRADES,
            "fair": FAIR,
            "survey_of": survey_of,
            "strengths": STRENGTHS,
        }

    def do_open_table(self, action: Action) -> None:
        store, fields = self.visitor.store, action.fields
        rule_set = fields.get("rules", "house")
        rules = game_for_two(action.argument or None, rule_set)
        terms: dict[str, Any] = options_from(rules, fields)
        terms |= {"practice": "practice" in fields, "game": rules.name, "rules": rule_set}
        with store.transaction():
            match = Match.arrange(store, self.visitor.player, **terms)
            match.sit(fields.get("name", ""))
        self.go({"table": match.id})
