"""Writing a file whole or not at all, so that a full disk or a crash leaves the earlier one as it was."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes, *, replace: bool = True, mode: int = 0o666) -> None:
    """Without `replace`, a file that is already there stays. `mode` is for a new file. Raises OSError."""
    if path.exists():
        if not replace:
            return
        if not path.is_file():  # a pipe or a device, which cannot be swapped for another
            path.write_bytes(content)
            return
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    path = Path(os.path.realpath(path))  # so that a link stays a link
    draft = path.with_name(f".cardkit-{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(OSError):  # there may be no earlier file, and some disks have no modes
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(path)
        else:
            _add(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _add(draft: Path, path: Path) -> None:
    """Of several processes that add a file at once, the first wins."""
    try:
        os.link(draft, path)
    except (OSError, AttributeError):
        if not path.exists():  # this disk, or a browser, has no hard links
            with suppress(FileExistsError):
                draft.rename(path)
