"""All data as one file: the database, gzipped. Its schema's version is the backup's version."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from cardkit.classroom.files import BadFile, Source, read_bytes, read_up_to
from cardkit.classroom.groups import Data, store_of
from cardkit.errors import StoreError
from cardkit.store.database import FILE_NAME, FILE_NAMES, DamagedStore, MemoryStore, Store
from cardkit.store.schema import APPLICATION_ID
from cardkit.store.sign_ins import HIDES_NAMES

MOST_BYTES = 1_000_000_000
TEACHERS = ("teacher_key", "teacher_sign_ins")
ACCESS = (*TEACHERS, "sign_ins", "wrong_codes")
"""Who may get in belongs to the machine, so these tables are left out."""
HIDING = f"settings WHERE player GLOB '{HIDES_NAMES}*'"
"""So does Hide names, or a restore would put names on the projector."""
UNSOUND = "This is not a cardkit backup, or it is damaged. Nothing was changed."


def backup(data: Data = None) -> bytes:
    """The backup's contents. It holds the students' names and codes, so keep it private."""
    store = store_of(data)
    with _explained("No backup was made."), closing(MemoryStore()) as copy:
        if not store.path.exists() or not any(
            store.query(f'SELECT 1 FROM "{table}" LIMIT 1') for table in _tables(store)
        ):
            raise StoreError(f"No cardkit data was found in {store.path.parent}.")
        store.check()
        store.copy_to(copy)
        _drop_access(copy)
        copy.query("VACUUM")
        return gzip.compress(copy.content(), compresslevel=6)


def restore(source: Source, data: Data = None) -> Path | None:
    """Replace all data with a backup's. The teacher's key stays, and students must sign in again.

    A damaged database is set aside, and its new path is returned.
    """
    store, aside = store_of(data), None
    with opened(source, MOST_BYTES) as copy:
        _drop_access(copy)
        with suppress(DamagedStore):
            _keep_teachers(store, copy)
        try:
            store.check()
        except DamagedStore:
            aside = _replace_damaged(store, copy)
        else:
            copy.copy_to(store)
    with suppress(StoreError):  # the restore stands even so
        store.flush()
    return aside


@contextmanager
def opened(source: Source, most_bytes: int) -> Iterator[MemoryStore]:
    """A backup, checked and brought up to date, in memory."""
    with _explained("Nothing was changed."), closing(MemoryStore(_unpacked(source, most_bytes))) as copy:
        _check(copy)
        yield copy


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise StoreError(f"There is not enough memory for a backup of this size. {outcome}") from None
    except OSError as error:
        raise StoreError(f"The data folder cannot be used: {error.strerror}. {outcome}") from error
    except StoreError as error:
        raise type(error)(f"{error} {outcome}") from error


def _unpacked(source: Source, most_bytes: int) -> bytes:
    with gzip.GzipFile(fileobj=io.BytesIO(read_bytes(source, most_bytes))) as file:
        try:
            header = file.read(100)
            if not header.startswith(b"SQLite format 3") or int.from_bytes(header[68:72]) != APPLICATION_ID:
                raise BadFile(UNSOUND)
            file.seek(0)
            content = read_up_to(file, most_bytes + 1)
        except (OSError, EOFError, zlib.error):
            raise BadFile(UNSOUND) from None
    if len(content) > most_bytes:
        raise BadFile(
            f"This backup holds over {most_bytes / 1e6:,g} MB, which is too much. Nothing was changed."
        )
    return content


def _check(copy: Store) -> None:
    try:
        copy.check()  # opening it also brings an older backup up to date, and refuses a newer one
    except DamagedStore:
        raise BadFile(UNSOUND) from None
    with closing(MemoryStore()) as new:
        if not _tables(copy) >= _tables(new):
            raise BadFile(UNSOUND)


def _tables(store: Store) -> set[str]:
    return {name for (name,) in store.query("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _drop_access(copy: Store) -> None:
    for table in ACCESS:
        copy.query(f"DELETE FROM {table}")
    copy.query(f"DELETE FROM {HIDING}")


def _keep_teachers(store: Store, copy: Store) -> None:
    for rows in *TEACHERS, HIDING:
        for row in store.query(f"SELECT * FROM {rows}"):
            copy.query(f"INSERT INTO {rows.split()[0]} VALUES ({', '.join('?' * len(row))})", *row)


def _replace_damaged(store: Store, copy: Store) -> Path:
    """The damaged files get a name that is free, and are put back if the copy fails."""
    folder = store.path.parent
    prefixes = (f"damaged-{number}-" if number > 1 else "damaged-" for number in count(1))
    prefix = next(each for each in prefixes if not (folder / (each + FILE_NAME)).exists())
    store.close()
    moved = []
    try:
        for name in FILE_NAMES:
            with suppress(FileNotFoundError):
                (folder / name).rename(folder / (prefix + name))
                moved.append(name)
        copy.copy_to(store)
    except BaseException:
        store.close()
        for name in FILE_NAMES:
            if name in moved:
                (folder / (prefix + name)).replace(folder / name)
            elif FILE_NAME in moved:
                (folder / name).unlink(missing_ok=True)
        raise
    return folder / (prefix + FILE_NAME)
