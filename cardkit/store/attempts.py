"""Each try at an exercise, as the moves and answer that were given."""

import json
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from datetime import date
from typing import NamedTuple

from cardkit.store.database import Store

RIGHT, WRONG, HELPED = "right", "wrong", "help"


@dataclass(frozen=True)
class Attempt:
    player: str
    exercise: str
    number: int | None
    """Which of a drill's exercises it was."""
    moves: tuple[str, ...]
    answer: str
    help: int
    """The most help seen so far on this exercise, from 0 to 3."""
    result: str
    """RIGHT, WRONG, or HELPED for an unfinished try, kept so that a reload does not hide that help was given."""
    made: float = field(default_factory=time.time)
    assignment: str | None = None
    id: int | None = None


_COLUMNS = "player, exercise, number, moves, answer, help, result, made, assignment, id"


def save_attempt(store: Store, attempt: Attempt) -> None:
    values = [" ".join(value) if isinstance(value, tuple) else value for value in astuple(attempt)]
    store.query(f"INSERT INTO attempts ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", *values)


def find_attempts(store: Store, **columns: str | int | None) -> list[Attempt]:
    """The attempts whose columns have these values, such as `player=`, oldest first."""
    where = " AND ".join(f"{name} IS ?" for name in columns) or "1"
    rows = store.query(f"SELECT {_COLUMNS} FROM attempts WHERE {where} ORDER BY id", *columns.values())
    return [replace(Attempt(*row), moves=tuple(row["moves"].split())) for row in rows]


class Sitting(NamedTuple):
    """One player's attempts at one exercise on one day."""

    player: str
    exercise: str
    number: int | None
    day: date
    first_try: bool
    """Whether it was right before any wrong answer or hint."""
    solved: bool


def find_sittings(
    store: Store, players: Sequence[str], exercises: Sequence[str] | None = None, as_one: bool = False
) -> list[Sitting]:
    """Oldest first. A day is as this machine's clock has it. With `as_one`, all count as the first player's."""
    rows = store.query(
        # Beside min(), SQLite takes a bare column from the row that has the least.
        """SELECT coalesce(?4, player) AS who, exercise, number, date(made, 'unixepoch', 'localtime') AS day,
        result = ?3, total(result = ?3), min(id) AS first FROM attempts
        WHERE player IN (SELECT value FROM json_each(?1))
        AND (?2 = 'null' OR exercise IN (SELECT value FROM json_each(?2)))
        GROUP BY who, exercise, number, day ORDER BY first""",
        json.dumps(players),
        json.dumps(exercises),
        RIGHT,
        players[0] if as_one else None,
    )
    return [
        Sitting(row[0], row[1], row[2], date.fromisoformat(row[3]), bool(row[4]), bool(row[5])) for row in rows
    ]
