"""Opening the database, and turning its failures into errors that say what to do."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path

from cardkit.errors import StoreError
from cardkit.store.schema import APPLICATION_ID, MIGRATIONS
from cardkit.whole_file import write_whole

DATA_VARIABLE = "CARDKIT_DATA"
BUSY_SECONDS = 5
FILE_NAME = "cardkit.sqlite"
FILE_NAMES = tuple(FILE_NAME + ending for ending in ("-wal", "-shm", "-journal", ""))
"""The files that SQLite keeps beside the database, and the database itself."""
SMALLEST_BYTES = 512
JOURNAL = "MEMORY" if sys.platform == "emscripten" else "WAL"
"""A browser's files are in memory and have one user, and the database must be whole in one file to be kept."""

Edition = tuple[int, int]


def data_folder() -> Path:
    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("cardkit", appauthor=False))


def is_database_file(path: Path) -> bool:
    """Judged by name: closing a file that SQLite has open would release this process's locks on it."""
    return any(
        each.name.casefold() in FILE_NAMES and each.with_name(FILE_NAME).exists()
        for each in (path, Path(os.path.realpath(path)))
    )


def default_store() -> "Store":
    return _store_in(data_folder())


@cache
def _store_in(folder: Path) -> "Store":
    return Store(folder)


class Store:
    """One connection, opened on first use and shared by a kernel's threads."""

    def __init__(self, folder: str | Path) -> None:
        self.path = Path(folder) / FILE_NAME
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        self._file = 0
        """Which file the connection has open."""

    def query(self, sql: str, *values: object) -> list[sqlite3.Row]:
        """Run one statement. Outside `transaction`, it is committed at once."""
        with self._connected() as connection:
            return connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the write lock, so that what was read is still true at the commit."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield

    def edition(self) -> Edition:
        """Changes when a backup is restored, which makes whatever was read before untrue."""
        with self._connected() as connection:
            # SQLite counts a copy over the database as a change of schema.
            return self._file, connection.execute("PRAGMA schema_version").fetchone()[0]

    def check(self) -> None:
        """Read every page, and raise StoreError if any is damaged."""
        verdict = self.query("PRAGMA quick_check(1)")[0][0]
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])

    def copy_to(self, other: "Store") -> None:
        """Replace all that `other` holds, in one step, even while pages have it open."""

        def give_up_if_locked(status: int, *_: int) -> None:  # Python would try again for ever
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise sqlite3.OperationalError("database is locked")

        with self._connected() as source, other._connected() as target:
            source.backup(target, progress=give_up_if_locked)

    def flush(self) -> None:
        """Empty the write-ahead log, where deleted rows would linger."""
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection and not self._connection.in_transaction and self._replaced():
                    self.close()
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
                    raise StoreError(
                        "That has been deleted, or is not in the backup that was restored."
                    ) from error
                raise  # a fault in the query, not in the disk
            except (OSError, sqlite3.OperationalError) as error:
                if self._connection and not self._connection.in_transaction:
                    self.close()  # a connection opened read-only stays so, even once the disk is mended
                raise StoreError(f"The database cannot be used: {error}.") from error
            except sqlite3.DatabaseError as error:
                raise self._damaged(str(error)) from error

    def _replaced(self) -> bool:
        """Whether another file has taken this one's place, as when a damaged one is set aside."""
        try:
            return self.path.stat().st_ino != self._file
        except OSError:
            return False

    def _connect(self) -> sqlite3.Connection:
        left = [path for name in FILE_NAMES[:-1] if (path := self.path.with_name(name)).exists()]
        if not self.path.exists():
            for path in left:  # SQLite would replay a departed database's log into the new one
                path.unlink(missing_ok=True)
            # It appears whole, so an empty file is never one that another kernel has just begun.
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(MemoryStore()) as new:
                write_whole(self.path, new.content(), replace=False, mode=0o644)
        found = self.path.stat()
        if found.st_size < SMALLEST_BYTES and self.path.is_file():
            raise self._damaged("it is empty, or cut short")
        self._file = found.st_ino
        return sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)

    def _open(self) -> sqlite3.Connection:
        connection = self._connect()
        try:
            connection.row_factory = sqlite3.Row
            if self._version(connection) < len(MIGRATIONS):
                self._migrate(connection)
            with suppress(sqlite3.OperationalError):  # another kernel is making the same change
                connection.execute(f"PRAGMA journal_mode = {JOURNAL}")
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise self._damaged("it belongs to another program")
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The database was written by a newer cardkit (version {version}). Upgrade cardkit."
            )
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for migration in MIGRATIONS[self._version(connection) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _damaged(self, cause: str) -> "DamagedStore":
        return DamagedStore(
            f"The database {self.path.name} is damaged ({cause}). It has been left as it is: restore a backup, "
            "or move it out of the data folder to start afresh."
        )


class MemoryStore(Store):
    """A working copy that never touches the disk, so that a crash leaves no student's data behind."""

    def __init__(self, content: bytes = b"") -> None:
        super().__init__("")
        self._content = content

    def content(self) -> bytes:
        """The bytes of a database file."""
        with self._connected() as connection:
            return connection.serialize()

    def _replaced(self) -> bool:
        return False

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA temp_store = MEMORY")
        if self._content:
            content, self._content = bytearray(self._content), b""
            content[18:20] = 1, 1  # the header's mark for a write-ahead log, which memory cannot have
            connection.deserialize(content)
        return connection


class DamagedStore(StoreError):
    """The file is not a sound cardkit database."""
