"""The coach's review of each finished game, kept because it takes seconds to make."""

from sqlite3 import Row

from cardkit.store.database import Store

RECENT = 20
"""How many finished games of each kind are looked back on."""


def finished_games(store: Store, player: str) -> list[Row]:
    """A player's own recent games, the newest first, each with its `review` or None.

    A review is help. So an abandoned game, which can be taken up again, is left out, and so are matches and
    uploads, which may copy a game in progress. Set work is not in this table at all.
    """
    return store.query(
        """SELECT id, recent.game, kind, updated, review FROM (
            SELECT id, game, kind, updated, row_number() OVER (PARTITION BY game ORDER BY updated DESC) AS age
            FROM games WHERE player = ? AND kind IN ('own', 'assisted') AND result != 'playing' AND moves > 1
        ) AS recent LEFT JOIN reviews ON reviews.game = id WHERE age <= ? ORDER BY updated DESC""",
        player,
        RECENT,
    )


def keep_review(store: Store, record_id: str, review: str) -> None:
    store.query("REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?", review, record_id)
