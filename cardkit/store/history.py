"""A player's past games: finding one to resume, listing them, and counting results."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from sqlite3 import Row

from cardkit.game import Game
from cardkit.store.database import Store
from cardkit.store.stored_record import FREE_PLAY, StoredRecord

_OWNED = f"player = ?1 AND kind IN {FREE_PLAY}"
# An unfinished game counts as abandoned once the player has turned to another deal of the same game.
_RESULT = f"""CASE WHEN result = 'playing' AND kind IN {FREE_PLAY} AND EXISTS (
    SELECT 1 FROM games AS later WHERE later.player = games.player AND later.game = games.game
    AND later.updated > games.updated AND later.kind IN {FREE_PLAY}) THEN 'abandoned' ELSE result END"""


def open_own(store: Store, player: str, record_id: str) -> StoredRecord | None:
    owned = store.query(f"SELECT 1 FROM games WHERE {_OWNED} AND id = ?2", player, record_id)
    return StoredRecord.open(store, player, record_id) if owned else None


def latest(store: Store, player: str, game_name: str) -> Row | None:
    sql = f"SELECT * FROM games WHERE {_OWNED} AND game = ?2 ORDER BY updated DESC LIMIT 1"
    return next(iter(store.query(sql, player, game_name)), None)


def latest_of_deal(store: Store, player: str, fresh: Game) -> Row | None:
    sql = f"SELECT * FROM games WHERE {_OWNED} AND game = ?2 AND start = ?3 AND moves ORDER BY updated DESC LIMIT 1"
    return next(iter(store.query(sql, player, fresh.name, fresh.dumps())), None)


def past_games(store: Store, player: str, count: int, skip: int = 0) -> list[Row]:
    """The newest first, matches against people included."""
    return store.query(
        f"""SELECT id, game, kind, setup, score, moves, updated, {_RESULT} AS result FROM games
        WHERE (({_OWNED}) OR id IN (SELECT game FROM presence WHERE player = ?1)) AND (moves OR kind = 'shared')
        ORDER BY updated DESC LIMIT ?2 OFFSET ?3""",
        player,
        count,
        skip,
    )


@dataclass
class Tally:
    """Results under one game and setup."""

    results: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each kind of game, how many had each result."""
    coach_played: int = 0
    coach_won: int = 0
    """The coach's record on the deals that the player played unaided."""


def statistics(store: Store, player: str) -> dict[tuple[str, str], Tally]:
    tallies: defaultdict[tuple[str, str], Tally] = defaultdict(Tally)
    for row in store.query(
        f"""SELECT game, setup, kind, {_RESULT} AS outcome, count(*) AS games, count(coach_won) AS coached,
        total(coach_won) AS coach_won FROM games WHERE {_OWNED} AND kind != 'uploaded' AND moves
        GROUP BY game, setup, kind, outcome HAVING outcome != 'playing'""",
        player,
    ):
        tally = tallies[row["game"], row["setup"]]
        tally.results[row["kind"]][row["outcome"]] += row["games"]
        if row["kind"] == "own":
            tally.coach_played += row["coached"]
            tally.coach_won += int(row["coach_won"])
    return dict(tallies)


def next_uncoached(store: Store, player: str) -> StoredRecord | None:
    """A finished, unaided game whose deal the coach has not yet tried."""
    sql = f"""SELECT id FROM games WHERE player = ?1 AND kind = 'own' AND moves AND coach_won IS NULL
        AND {_RESULT} != 'playing' LIMIT 1"""
    return next((StoredRecord.open(store, player, row["id"]) for row in store.query(sql, player)), None)


def note_coach_result(store: Store, record_id: str, won: bool) -> None:
    store.query("UPDATE games SET coach_won = ? WHERE id = ?", won, record_id)
