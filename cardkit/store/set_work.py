"""Which set work, if any, a lesson's exercise counts towards."""

import time

from cardkit.store.database import Store


def set_as_work(store: Store, player: str, exercise: str) -> tuple[str | None, bool]:
    """The newest assignment, not yet due, that sets this exercise for this student, and if it allows hints."""
    for assignment, hints in store.query(
        """SELECT assignments.id, json_extract(record, '$.hints') FROM students JOIN assignments USING (class)
        WHERE player = ?1 AND coalesce(json_extract(record, '$.due'), ?2) >= ?2 AND EXISTS (
            SELECT 1 FROM json_each(record, '$.tasks')
            WHERE json_extract(value, '$.kind') = 'exercise' AND json_extract(value, '$.name') = ?3)
        ORDER BY assignments.rowid DESC LIMIT 1""",
        *(player, time.time(), exercise),
    ):
        return assignment, bool(hints)
    return None, True
