"""A player's past games: finding one to resume, listing them, and counting results."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from sqlite3 import Row
from typing import Any

from cardkit.errors import CardkitError
from cardkit.game import Game
from cardkit.store.database import Store
from cardkit.store.match import COMPUTER, SHARED
from cardkit.store.record import FIRST_OPPONENT
from cardkit.store.stored_record import AGAINST, FREE_PLAY, StoredRecord

PERSON = "a person"
"""The opponent in a match's setup, unless it is the computer."""

_SEATED = f"kind = '{SHARED}' AND id IN (SELECT game FROM presence WHERE player = ?1)"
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
    return next(iter(store.query(sql, player, fresh.rules.name, fresh.dumps())), None)


def knows_deal(store: Store, player: str, fresh: Game) -> bool:
    """Whether the player has made a move in it, or has had help with it even before the first."""
    sql = f"SELECT 1 FROM games WHERE {_OWNED} AND game = ?2 AND start = ?3 AND (moves OR kind = 'assisted')"
    return bool(store.query(sql, player, fresh.rules.name, fresh.dumps()))


def first_of_deal(store: Store, player: str, fresh: Game) -> Row | None:
    """The first that the player finished themselves."""
    sql = """SELECT * FROM games WHERE player = ? AND game = ? AND start = ? AND result != 'playing'
        AND kind IN ('own', 'assisted') ORDER BY updated LIMIT 1"""
    return next(iter(store.query(sql, player, fresh.rules.name, fresh.dumps())), None)


def deals_played(store: Store, player: str, game_name: str) -> set[int]:
    sql = f"""SELECT json_extract(start, '$.start.deal') FROM games
        WHERE {_OWNED} AND game = ?2 AND moves AND json_valid(start)"""
    return {deal for (deal,) in store.query(sql, player, game_name)}


def past_games(store: Store, player: str, count: int, skip: int = 0) -> list[dict[str, Any]]:
    """The newest first, matches against people included."""
    rows = store.query(
        f"""SELECT id, game, kind, setup, score, moves, updated, {_RESULT} AS result FROM games
        WHERE ({_OWNED} AND moves) OR ({_SEATED}) ORDER BY updated DESC LIMIT ?2 OFFSET ?3""",
        player,
        count,
        skip,
    )
    return [
        (_from_seat(store, player, row) if row["kind"] == SHARED else dict(row, aid=row["kind"]))
        | {"gap": _has_gap(store, row["id"])}
        for row in rows
    ]


def _has_gap(store: Store, record_id: str) -> bool:
    return bool(store.query("SELECT count(*) <= max(revision) FROM commands WHERE game = ?", record_id)[0][0])


def unfinished_matches(store: Store, player: str, count: int) -> list[dict[str, Any]]:
    """The newest first, less any table that still has a free seat."""
    rows = store.query(
        f"SELECT * FROM games WHERE {_SEATED} AND result = 'playing' ORDER BY updated DESC", player
    )
    matches = (_from_seat(store, player, row) for row in rows)
    return list(islice((each for each in matches if each["opponent"]), count))


def _from_seat(store: Store, player: str, row: Row) -> dict[str, Any]:
    """A match's summary, which is stored as the first seat sees it, turned to face this player."""
    seated, aided = {}, False
    for (text,) in store.query(
        """SELECT command FROM commands WHERE game = ? AND CASE WHEN json_valid(command)
        THEN json_extract(command, '$.do') END IN ('sit', 'go_to', 'help', 'stand_in') ORDER BY revision""",
        row["id"],
    ):
        command = json.loads(text)
        if command["do"] == "sit":
            seated[command.get("player")] = command.get("name")
        elif command["do"] != "stand_in" or COMPUTER not in seated:
            aided = True
    summary = dict(row, aid="assisted" if aided else "own")
    summary["opponent"] = next((name for who, name in seated.items() if who != player and player in seated), "")
    if COMPUTER in seated:
        summary |= {"opponent": "the computer", "setup": row["setup"] + AGAINST + FIRST_OPPONENT}
    else:
        summary["setup"] += AGAINST + PERSON
    if list(seated)[1:] == [player]:
        summary["score"] = " to ".join(reversed(row["score"].split(" to ")))
        summary["result"] = {"won": "lost", "lost": "won"}.get(row["result"], row["result"])
    return summary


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
    for row in store.query(f"SELECT * FROM games WHERE {_SEATED} AND result != 'playing'", player):
        match = _from_seat(store, player, row)
        if match["opponent"]:
            tallies[row["game"], match["setup"]].results[match["aid"]][match["result"]] += 1
    return dict(tallies)


def uncoached(store: Store, player: str) -> Iterator[StoredRecord]:
    """The finished, unaided games whose deals the coach has not yet tried, less any that cannot be read."""
    sql = f"""SELECT id FROM games WHERE player = ?1 AND kind = 'own' AND moves AND coach_won IS NULL
        AND {_RESULT} != 'playing'"""
    for row in store.query(sql, player):
        with suppress(CardkitError):
            if record := StoredRecord.open(store, player, row["id"]):
                yield record


def note_coach_result(store: Store, record_id: str, won: bool) -> None:
    store.query("UPDATE games SET coach_won = ? WHERE id = ?", won, record_id)
