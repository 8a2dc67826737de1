"""Set work, as a board needs it: what an exercise counts towards, and how far a task has got."""

import time

from cardkit.store.database import Store


def set_as_work(store: Store, player: str, exercise: str) -> dict[str, bool]:
    """Each assignment, not yet due, that sets this exercise for this student, and if it allows hints. Newest first."""
    rows = store.query(
        """SELECT assignments.id, json_extract(record, '$.hints') FROM students JOIN assignments USING (class)
        WHERE player = ?1 AND coalesce(json_extract(record, '$.due'), ?2) >= ?2 AND EXISTS (
            SELECT 1 FROM json_each(record, '$.tasks')
            WHERE json_extract(value, '$.kind') = 'exercise' AND json_extract(value, '$.name') = ?3)
        ORDER BY assignments.rowid DESC""",
        player,
        time.time(),
        exercise,
    )
    return {assignment: bool(hints) for assignment, hints in rows}


def keep_state(store: Store, assignment: str, task: int, player: str, state: str) -> None:
    """Note the moves of a try so far, or the id of the student's table for two."""
    store.query("REPLACE INTO begun VALUES (?, ?, ?, ?, ?)", assignment, task, player, state, time.time())


def kept_state(store: Store, assignment: str, task: int, player: str) -> str:
    sql = "SELECT state FROM begun WHERE assignment = ? AND task = ? AND player = ?"
    return next((row["state"] for row in store.query(sql, assignment, task, player)), "")
