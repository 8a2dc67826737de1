"""All that a browser holds for a site, as one file: a backup, with one more table for JupyterLite's notebooks."""

import gzip
import json
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from cardkit.classroom.backups import UNSOUND, backup, opened
from cardkit.classroom.files import BadFile
from cardkit.store.database import MemoryStore, Store
from cardkit.store.players import LOCAL

MOST_BYTES, MOST_UNPACKED = 5_000_000, 50_000_000
TOO_BIG = f"This file is over {MOST_BYTES / 1e6:g} MB, which is too big to bring into a browser."
COUNTED = {
    "games": ("game", "games"),
    "attempts": ("answer", "answers"),
    "unfinished": ("exercise under way", "exercises under way"),
    "lab_results": ("chart", "charts"),
    "homework": ("piece of homework", "pieces of homework"),
}
Notebooks = dict[str, dict[str, Any]]
"""Jupyter's model of each file, by its path."""


@dataclass
class Brought:
    backup: bytes
    notebooks: Notebooks
    holdings: str


def holdings(store: Store, notebooks: int = 0) -> str:
    """Such as "3 games and 1 answer", or "" if there is no work."""
    counts = {nouns: store.query(f"SELECT count(*) FROM {table}")[0][0] for table, nouns in COUNTED.items()}
    counts["notebook", "notebooks"] = notebooks
    parts = [f"{count:,} {nouns[count != 1]}" for nouns, count in counts.items() if count]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def write_data(store: Store, notebooks: Notebooks) -> bytes:
    with closing(MemoryStore(gzip.decompress(backup(store)) if holdings(store) else b"")) as copy:
        copy.query("DROP TABLE IF EXISTS notebooks")  # as an installed cardkit's restore leaves it
        copy.query("CREATE TABLE notebooks (path TEXT PRIMARY KEY, model TEXT NOT NULL)")
        for path, model in notebooks.items():
            copy.query("INSERT INTO notebooks VALUES (?, ?)", path, json.dumps(model))
        return gzip.compress(copy.content(), compresslevel=6)


def read_data(content: bytes) -> Brought:
    if len(content) > MOST_BYTES:
        raise BadFile(f"{TOO_BIG} Nothing was changed.")
    with opened(content, MOST_UNPACKED) as copy:
        if copy.query("SELECT 1 FROM students UNION ALL SELECT 1 FROM games WHERE player != ? LIMIT 1", LOCAL):
            # Its games belong to browsers and students, and no page of a site would show them.
            raise BadFile("This is a backup of a cardkit server, not of a browser. Nothing was changed.")
        notebooks = _take_notebooks(copy)
        return Brought(gzip.compress(copy.content(), 1), notebooks, holdings(copy, len(notebooks)))


def _take_notebooks(copy: Store) -> Notebooks:
    if not copy.query("SELECT 1 FROM sqlite_master WHERE name = 'notebooks'"):
        return {}
    try:
        rows = copy.query("SELECT * FROM notebooks")
        found = {path: json.loads(model, parse_constant=int) for path, model in rows}  # JavaScript has no NaN
        sound = all(model["path"] == path and model["type"] for path, model in found.items())
    except (ValueError, TypeError, KeyError, RecursionError):
        sound = False
    if not sound:
        raise BadFile(UNSOUND)
    copy.query("DROP TABLE notebooks")
    return found
