"""Reading and writing a teacher's files, with errors that say what to do."""

import os
import re
from io import BufferedIOBase, BytesIO
from pathlib import Path

from cardkit.errors import CardkitError, quoted
from cardkit.store.database import is_database_file
from cardkit.whole_file import write_whole

Source = str | os.PathLike[str] | bytes
"""A file's path, or its contents."""


class BadFile(CardkitError, ValueError):
    """A file is missing, too big, damaged or ambiguous."""


def read_bytes(source: Source, limit: int) -> bytes:
    if not isinstance(source, str | os.PathLike | bytes):
        raise BadFile(f"Give a file's path, not {quoted(source)}.")
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = read_up_to(file, limit + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BadFile(f"{os.fspath(source)[:200]!r} cannot be read: {cause}.") from None
    if len(source) > limit:
        raise BadFile(f"This file is over {limit / 1e6:,g} MB, which is too big.")
    return source


def read_up_to(file: BufferedIOBase, most: int) -> bytes:
    """In pieces, since `file.read(most)` claims that much memory however small the file is."""
    content = BytesIO()
    while piece := file.read(min(2**20, most - content.tell())):
        content.write(piece)
    return content.getvalue()


def write_bytes(path: Path, content: bytes) -> None:
    try:
        if is_database_file(path):
            raise BadFile(f"{path} holds cardkit's own data, so it was not written. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    except OSError as error:
        raise BadFile(f"{path} cannot be written: {error.strerror}.") from None


def files_in(folder: str | os.PathLike[str]) -> list[Path]:
    """Every file at any depth, less those that editors and archives leave behind."""
    root = Path(folder)
    if not root.is_dir():
        raise BadFile(f"There is no folder {root}.")
    return sorted(path for path in root.rglob("*") if path.is_file() and not is_litter(path.relative_to(root)))


def is_litter(path: Path) -> bool:
    return any(
        part.startswith((".", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")) for part in path.parts
    )


def file_name(*words: str) -> str:
    """A name without an ending that is safe on any system."""
    return re.sub(r"\W+", "-", " ".join(words)).strip("-")[:60] or "cardkit"
