"""Deleting all that is known of a player."""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from cardkit.store.database import FILE_NAMES, Store
from cardkit.store.match import COMPUTER, SHARED

GONE = "(deleted)"
_THEM = "(SELECT value FROM json_each(?1))"


def erase_players(store: Store, players: Sequence[str]) -> None:
    """A match is also the other player's work, so it stays, without this one's name or chat, until both are gone."""
    them = json.dumps(list(players))
    with store.transaction():
        store.query(f"DELETE FROM games WHERE player IN {_THEM} AND kind != ?2", them, SHARED)
        for command, who, field in (
            ("sit", "json_extract(command, '$.player')", "name"),
            ("say", "player", "text"),
        ):
            store.query(
                f"""UPDATE commands SET command = json_set(command, '$.{field}', ?2)
                WHERE {who} IN {_THEM} AND json_extract(command, '$.do') = ?3""",
                them,
                GONE,
                command,
            )
        store.query(
            """DELETE FROM games WHERE id IN (
                SELECT game FROM commands WHERE json_extract(command, '$.do') = 'sit' GROUP BY game
                HAVING min(json_extract(command, '$.name') = ? OR json_extract(command, '$.player') = ?))""",
            GONE,
            COMPUTER,
        )
        # Found rather than listed, so that a table added later cannot be forgotten.
        for (table,) in store.query(
            """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
            WHERE tables.type = 'table' AND columns.name = 'player' AND tables.name NOT IN ('games', 'commands')"""
        ):
            store.query(f'DELETE FROM "{table}" WHERE player IN {_THEM}', them)
    store.flush()
    _remove_stray_copies(store.path.parent)


def _remove_stray_copies(data_folder: Path) -> None:
    """An earlier cardkit made its backups in a temporary folder here, which a kill left behind."""
    if data_folder.resolve() == Path(gettempdir()).resolve():
        return  # where such folders are other people's
    for folder in data_folder.glob("tmp" + "[a-z0-9_]" * 8):
        with suppress(OSError):
            if all(path.name in FILE_NAMES for path in folder.iterdir()):
                shutil.rmtree(folder)
