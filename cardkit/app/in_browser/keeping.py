"""What `keeper.js` needs done to the database when it brings in what the browser has stored."""

from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Protocol

from cardkit.store.database import FILE_NAME, DamagedStore, Store, data_folder, default_store
from cardkit.store.schema import APPLICATION_ID, MIGRATIONS


class Buffer(Protocol):
    """A JavaScript array of bytes."""

    def to_bytes(self) -> bytes: ...


def is_newer(start: Buffer) -> bool:
    """Whether a database that starts so has had migrations that this page does not know."""
    header = start.to_bytes()
    return int.from_bytes(header[68:72]) == APPLICATION_ID and int.from_bytes(header[60:64]) > len(MIGRATIONS)


def close_store() -> None:
    """So that SQLite remembers no page of a file that is about to change."""
    default_store().close()


def damaged_files() -> list[Path]:
    return sorted(data_folder().glob(f"damaged-*{FILE_NAME}"))


def _set_aside(path: Path) -> None:
    places = (data_folder() / f"damaged-{number}-{FILE_NAME}" for number in count(1))
    path.rename(next(place for place in places if not place.exists()))


def _is_damaged(store: Store) -> bool:
    try:
        with closing(store):
            store.check()
    except DamagedStore:
        return True
    return False


def set_aside_if_damaged() -> bool:
    store = default_store()
    if damaged := store.path.exists() and _is_damaged(store):
        _set_aside(store.path)
    return damaged


def merge_in(before: Buffer, stored: Buffer) -> bool:
    """This tab and another have each changed `before`. Returns whether `stored` was damaged, and is set aside."""
    from tempfile import TemporaryDirectory

    from cardkit.store.merging import merge

    ours = default_store()
    with TemporaryDirectory() as folder:
        base, theirs = Store(Path(folder, "base")), Store(Path(folder, "theirs"))
        for store, buffer in (base, before), (theirs, stored):
            if content := buffer.to_bytes():
                store.path.parent.mkdir()
                store.path.write_bytes(content)
        if _is_damaged(theirs):
            if theirs.path.read_bytes() not in map(Path.read_bytes, damaged_files()):
                _set_aside(theirs.path)
            return True
        if _is_damaged(base):  # and so was set aside, and this tab began afresh
            base.path.unlink()
        with closing(ours), closing(base), closing(theirs):
            branched = merge(base, ours, theirs)
        if branched:
            ours.path.unlink()  # a new file is a new edition, at which the page reads its game again
        ours.path.write_bytes(theirs.path.read_bytes())
    return False
