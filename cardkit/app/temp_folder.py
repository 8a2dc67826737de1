"""A server's temporary folder. It is locked while the server lives, so the next can tell what a kill left."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardkit.errors import CardkitError

PREFIX, LOCK = "cardkit-", "server.lock"
LONGEST_TEMP_FOLDER = 21
"""A socket file's path may have 103 bytes. Our folder takes 17 of them, and Jupyter's name for one takes 65."""


@contextmanager
def temp_folder() -> Iterator[Path]:
    with ExitStack() as stack:
        try:
            root = Path(tempfile.gettempdir())
            if sys.platform != "win32" and len(os.fsencode(root)) > LONGEST_TEMP_FOLDER:
                root = Path("/tmp")
            _clear_abandoned(root)
            folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=root))
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            file = stack.enter_context((folder / LOCK).open("wb", buffering=0))
            _lock(file)
            file.write(b"locked")
        except OSError as error:
            raise CardkitError(f"The server cannot make its temporary folder: {error}.") from error
        yield folder


def _clear_abandoned(root: Path) -> None:
    for folder in root.glob(f"{PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's, or no server's at all
            if (folder / LOCK).stat().st_size:  # an empty one is about to be locked
                with (folder / LOCK).open("r+b") as file:
                    _lock(file)
                shutil.rmtree(folder)


def _lock(file: BinaryIO) -> None:
    """Raises OSError if it is held. The system lets go when the file is closed, or its process dies."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
