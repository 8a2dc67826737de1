"""Where a learner has got to, besides their attempts: unfinished tries, lab results, and whose work is one person's."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from cardkit.store.attempts import RIGHT
from cardkit.store.database import Store
from cardkit.store.players import LOCAL

RESULTS_KEPT = 3
_THEM = "player IN (SELECT value FROM json_each(?))"
_THIS_TRY = "player = ? AND exercise = ? AND number IS ? AND assignment IS ?"


class TryKey(NamedTuple):
    player: str
    exercise: str
    number: int | None
    assignment: str | None
    """So that moves made with hints on offer never carry over into work that forbids them."""


class LabResult(NamedTuple):
    """The parts of a chart."""

    shapes: str
    height: float
    description: str
    caption: str


def kept_moves(store: Store, key: TryKey, start: str) -> tuple[str, ...]:
    """`start` stands for the position that they were made from, which a teacher may since have edited."""
    sql = f"SELECT moves FROM unfinished WHERE {_THIS_TRY} AND start = ? ORDER BY updated DESC"
    rows = store.query(sql, *key, start)
    return tuple(rows[0]["moves"].split()) if rows else ()


def keep_moves(store: Store, key: TryKey, start: str, moves: Sequence[str]) -> None:
    with store.transaction():
        store.query(f"DELETE FROM unfinished WHERE {_THIS_TRY}", *key)
        if moves:
            row = *key, start, " ".join(moves), time.time()
            store.query("INSERT INTO unfinished VALUES (?, ?, ?, ?, ?, ?, ?)", *row)


def unfinished_number(store: Store, player: str, skill: str) -> int | None:
    """Which of a drill's exercises the player last left half done, if any."""
    sql = "SELECT number FROM unfinished WHERE player = ? AND exercise = ? ORDER BY updated DESC"
    return next((row["number"] for row in store.query(sql, player, skill)), None)


def lab_results(store: Store, players: Sequence[str], step: str) -> list[LabResult]:
    """The newest first, less any that is damaged."""
    sql = f"""SELECT shapes, height, description, caption FROM lab_results WHERE {_THEM} AND step = ?
        AND typeof(height) = 'real' AND typeof(description) = 'text' AND typeof(caption) = 'text'"""
    rows = store.query(f"{sql} ORDER BY id DESC LIMIT ?", json.dumps(players), step, RESULTS_KEPT)
    return [LabResult(*row) for row in rows]


def keep_lab_result(store: Store, player: str, step: str, result: LabResult) -> None:
    with store.transaction():
        store.query("INSERT INTO lab_results VALUES (NULL, ?, ?, ?, ?, ?, ?)", player, step, *result)
        store.query(
            """DELETE FROM lab_results WHERE id IN (
                SELECT id FROM lab_results WHERE player = ? AND step = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            player,
            step,
            RESULTS_KEPT,
        )


def finished(store: Store, players: Sequence[str]) -> set[tuple[str, int | None]]:
    """Each exercise and lab step that any of these players has done, with its number if it is a drill's."""
    them = json.dumps(players)
    rows = store.query(
        f"""SELECT exercise, number FROM attempts WHERE {_THEM} AND result = ?
        UNION SELECT step, NULL FROM lab_results WHERE {_THEM}""",
        them,
        RIGHT,
        them,
    )
    return {(name, number) for name, number in rows}


def note_own_browser(store: Store, browser: str) -> None:
    """Its player is the person whose machine this is, and who is LOCAL in a notebook."""
    if not store.query("SELECT 1 FROM own_browsers WHERE player = ?", browser):
        store.query("INSERT OR IGNORE INTO own_browsers VALUES (?)", browser)


def owners_players(store: Store) -> list[str]:
    return [LOCAL, *(row["player"] for row in store.query("SELECT player FROM own_browsers"))]
