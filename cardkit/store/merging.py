"""Joining two copies of a database that have each changed, as two tabs of a site may."""

import secrets
from contextlib import closing

from cardkit.store.database import MemoryStore, Store


def merge(base: Store, ours: Store, theirs: Store) -> bool:
    """Make in `theirs` the changes that led from `base` to `ours`. Where both changed a row, ours stands.

    A game that was played on differently in each becomes two games. Returns whether any did.
    """
    for name, store in ("base", base), ("ours", ours):
        store.edition()  # opening it brings it up to date
        theirs.query(f"ATTACH ? AS {name}", str(store.path))
    theirs.query("PRAGMA foreign_keys = OFF")  # or replacing a row would delete those that depend on it
    with closing(MemoryStore()) as new:  # a restored backup may have brought in others
        tables = [name for (name,) in new.query("SELECT name FROM sqlite_master WHERE type = 'table'")]
    with theirs.transaction():
        branched = _merge_games(theirs)
        for table in tables:
            if table not in ("games", "commands"):
                _merge_rows(theirs, table)
        for table in tables:
            for key in theirs.query("SELECT * FROM pragma_foreign_key_list(?)", table):
                if theirs.query(f"PRAGMA main.foreign_key_check({table})"):
                    parents = f"SELECT {_key_of(theirs, key['table'])} FROM main.{key['table']}"
                    theirs.query(f"DELETE FROM main.{table} WHERE {key['from']} NOT IN ({parents})")
    theirs.close()
    return branched


def _key_of(store: Store, table: str) -> str:
    return str(store.query("SELECT name FROM pragma_table_info(?) WHERE pk", table)[0][0])


def _only_in(one: str, other: str, table: str) -> str:
    return f"SELECT * FROM {one}.{table} EXCEPT SELECT * FROM {other}.{table}"


def _merge_games(store: Store) -> bool:
    """A log is taken whole, so that no game is ever a mixture of two."""
    store.query(
        f"""DELETE FROM main.games WHERE id NOT IN (SELECT id FROM ours.games)
        AND id NOT IN (SELECT id FROM ({_only_in("main", "base", "games")}))"""
    )
    changed = f"""SELECT id FROM ({_only_in("ours", "base", "games")})
        UNION SELECT game FROM ({_only_in("ours", "base", "commands")})"""
    branched = False
    for (game,) in store.query(changed):
        base, ours, theirs = (
            store.query(f"SELECT command FROM {copy}.commands WHERE game = ? ORDER BY revision", game)
            for copy in ("base", "ours", "main")
        )
        if theirs != base and theirs != ours[: len(theirs)]:
            if ours == theirs[: len(ours)]:
                continue
            branched, old, game = True, game, secrets.token_hex(8)
            for table, column in ("games", "id"), ("commands", "game"), ("reviews", "game"):
                store.query(f"UPDATE ours.{table} SET {column} = ? WHERE {column} = ?", game, old)
        store.query("INSERT OR REPLACE INTO main.games SELECT * FROM ours.games WHERE id = ?", game)
        store.query("DELETE FROM main.commands WHERE game = ?", game)
        store.query("INSERT INTO main.commands SELECT * FROM ours.commands WHERE game = ?", game)
    return branched


def _merge_rows(store: Store, table: str) -> None:
    columns = store.query("SELECT name, type, pk FROM pragma_table_info(?)", table)
    alike = " AND ".join(f'"{column["name"]}" IS ?' for column in columns)
    for row in store.query(_only_in("base", "ours", table)):
        store.query(f"DELETE FROM main.{table} WHERE {alike}", *row)
    numbered = tuple(columns[0]) == ("id", "INTEGER", 1)
    added = f"SELECT * FROM ({_only_in('ours', 'base', table)} EXCEPT SELECT * FROM main.{table}) ORDER BY 1"
    for first, *rest in store.query(added):
        if numbered and store.query(f"SELECT 1 FROM main.{table} WHERE id = ?", first):
            first = None  # each copy gave the next number to a row of its own
        store.query(f"INSERT OR REPLACE INTO main.{table} VALUES (?{', ?' * len(rest)})", first, *rest)
