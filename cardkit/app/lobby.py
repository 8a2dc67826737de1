"""The first page: the games, as pictures."""

import logging
from base64 import b64encode
from contextlib import suppress
from functools import cache

from cardkit.app.pages import Page
from cardkit.app.setups import title_of
from cardkit.boards.parts.dealing import FAIR, GRADES
from cardkit.boards.parts.opponent import STRENGTHS
from cardkit.boards.screen import Action
from cardkit.coach.fair_deals import survey_of
from cardkit.drawing.layout import Layout, Seating
from cardkit.drawing.picture import draw
from cardkit.errors import StoreError
from cardkit.game import new_game
from cardkit.registry import GAMES, layout_of
from cardkit.rules.options import Option
from cardkit.store.history import latest, unfinished_matches
from cardkit.store.match import Match
from cardkit.typed import read_number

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
    words = [option.words(value) for value in option.offered]
    return [("", "As the rules say"), *((text, text[:1].upper() + text[1:]) for text in words)]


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
            "choices": choices,
            "shuffles": SHUFFLES,
            "grades": GRADES,
            "fair": FAIR,
            "survey_of": survey_of,
            "strengths": STRENGTHS,
        }

    def do_open_table(self, action: Action) -> None:
        store, fields = self.visitor.store, action.fields
        with store.transaction():
            hands = read_number("hands", fields.get("hands", ""))
            match = Match.arrange(
                store, self.visitor.player, hands, "practice" in fields, game=action.argument or None
            )
            match.sit(fields.get("name", ""))
        self.go({"table": match.id})
