"""Opening the database, and turning its failures into errors that say what to do."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path

from cardkit.errors import StoreError
from cardkit.store.schema import APPLICATION_ID, MIGRATIONS

DATA_VARIABLE = "CARDKIT_DATA"
BUSY_SECONDS = 5


def data_folder() -> Path:
    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("cardkit", appauthor=False))


def default_store() -> "Store":
    return _store_in(data_folder())


@cache
def _store_in(folder: Path) -> "Store":
    return Store(folder)


class Store:
    """One connection, opened on first use and shared by a kernel's threads."""

    def __init__(self, folder: str | Path) -> None:
        self.path = Path(folder) / "cardkit.sqlite"
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None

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

    def check(self) -> None:
        """Read every page, and raise StoreError if any is damaged."""
        verdict = self.query("PRAGMA quick_check(1)")[0][0]
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])

    def copy_to(self, other: "Store") -> None:
        """Replace all that `other` holds, in one step, even while pages have it open."""
        with self._connected() as source, other._connected() as target:
            source.backup(target)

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
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise  # a fault in the query, not in the disk
            except (OSError, sqlite3.OperationalError) as error:
                if self._connection and not self._connection.in_transaction:
                    self.close()  # a connection opened read-only stays so, even once the disk is mended
                raise StoreError(f"The database cannot be used: {error}.") from error
            except sqlite3.DatabaseError as error:
                raise self._damaged(str(error)) from error

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.row_factory = sqlite3.Row
            if self._version(connection) < len(MIGRATIONS):
                self._migrate(connection)
            with suppress(sqlite3.OperationalError):  # another kernel is making the same change
                connection.execute("PRAGMA journal_mode = WAL")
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


class DamagedStore(StoreError):
    """The file is not a sound cardkit database."""
