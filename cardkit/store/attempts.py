"""Each try at an exercise, as the moves and answer that were given."""

import time
from dataclasses import astuple, dataclass, field, replace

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
