"""How many pages the system has room for. Past its limits, the server would fail for everyone."""

import sys
from contextlib import suppress

FILES_A_PAGE, OTHER_FILES = 22, 100
"""A page takes 19 open files while its browser keeps six connections, and more while it loads or asks the coach."""
USUAL_FILES = 4096
WINDOWS_SOCKETS, SOCKETS_A_PAGE, OTHER_SOCKETS = 512, 12, 32
"""On Windows, Voila waits on its sockets with `select`, which CPython builds for 512."""


def make_room(pages: int) -> int:
    """Raise what limits can be raised, and return how many of these pages fit."""
    if sys.platform == "win32":
        return min(pages, (WINDOWS_SOCKETS - OTHER_SOCKETS) // SOCKETS_A_PAGE)
    import resource

    files, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return pages
    wanted = max(USUAL_FILES, OTHER_FILES + FILES_A_PAGE * pages)
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while files < wanted:
        with suppress(ValueError, OSError, OverflowError):  # macOS has a ceiling below its hard limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            files = wanted
        wanted //= 2
    return max(1, min(pages, (files - OTHER_FILES) // FILES_A_PAGE))
