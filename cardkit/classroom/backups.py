"""All data as one file: the database, gzipped. Its schema's version is the backup's version."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from cardkit.classroom.files import BadFile, Source, read_bytes
from cardkit.classroom.groups import Data, store_of
from cardkit.store.database import DamagedStore, Store

MOST_BYTES = 1_000_000_000
ACCESS = ("teacher_key", "teacher_sign_ins", "sign_ins", "wrong_codes")
"""Who may get in belongs to the machine, so these tables are left out."""


@contextmanager
def _scratch(store: Store) -> Iterator[Store]:
    store.check()
    # Inside the data folder, which is private, and which the caller knows to hold students' data.
    with TemporaryDirectory(dir=store.path.parent) as folder, closing(Store(folder)) as scratch:
        yield scratch


def backup(data: Data = None) -> bytes:
    """The backup's contents. It holds the students' names and codes, so keep it private."""
    store = store_of(data)
    with _scratch(store) as copy:
        store.copy_to(copy)
        for table in ACCESS:
            copy.query(f"DELETE FROM {table}")
        copy.query("VACUUM")
        copy.close()
        return gzip.compress(copy.path.read_bytes(), compresslevel=6)


def restore(source: Source, data: Data = None) -> None:
    """Replace all data with a backup's. The teacher's key stays, and students must sign in again."""
    store, packed = store_of(data), read_bytes(source, MOST_BYTES)
    unsound = BadFile("This is not a cardkit backup, or it is damaged. Nothing was changed.")
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise unsound from None
    if not content.startswith(b"SQLite format 3") or len(content) > MOST_BYTES:
        raise unsound
    _set_aside_if_damaged(store)
    with _scratch(store) as copy:
        copy.path.write_bytes(content)
        try:
            copy.check()  # opening it also brings an older backup up to date, and refuses a newer one
        except DamagedStore:
            raise unsound from None
        for table in ACCESS:
            copy.query(f"DELETE FROM {table}")
        for table in "teacher_key", "teacher_sign_ins":
            for row in store.query(f"SELECT * FROM {table}"):
                copy.query(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
        copy.copy_to(store)
    store.flush()


def _set_aside_if_damaged(store: Store) -> None:
    try:
        store.check()
    except DamagedStore:
        store.close()
        for path in store.path.parent.glob(f"{store.path.name}*"):
            path.replace(path.with_name(f"damaged-{path.name}"))
