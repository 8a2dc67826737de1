"""One deal for each day, the same for everyone."""

from datetime import date
from typing import NamedTuple

from cardkit.coach.fair_deals import model_player
from cardkit.coach.players import play_out
from cardkit.game import Game, new_game
from cardkit.registry import BUILT_IN, find_rules
from cardkit.rules.position import scores_of
from cardkit.store.database import Store
from cardkit.store.history import first_of_deal


class Result(NamedTuple):
    """The better result is the greater."""

    won: bool
    score: int


def deal_of(day: date) -> Game:
    """The patiences take turns, and the deal's number is the date."""
    patiences = [name for name in BUILT_IN if find_rules(name).seats == 1]
    return new_game(patiences[day.toordinal() % len(patiences)], deal=int(f"{day:%Y%m%d}"))


def experts_result(day: date) -> Result:
    game = deal_of(day)
    play_out(game, model_player(game.rules.name))
    return Result(game.status == "won", scores_of(game.position)[0])


def players_result(store: Store, player: str, day: date) -> tuple[Result | None, bool]:
    """The result of their first go, if it is over, and whether they had help. A later go knows the cards."""
    row = first_of_deal(store, player, deal_of(day))
    return (Result(row["result"] == "won", int(row["score"])), row["kind"] != "own") if row else (None, False)
