"""The site as a zip file. It is too big for a scene, so it is left in a folder that the server hands out."""

import logging
import os
import secrets
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from cardkit.app import DOWNLOADS_PATH, DOWNLOADS_VARIABLE
from cardkit.background.executors import start_thread
from cardkit.errors import CardkitError
from cardkit.lessons.course import lessons_folder
from cardkit.whole_file import write_whole


class Download(NamedTuple):
    href: str
    size: int


def downloads_folder() -> Path | None:
    return Path(folder) if (folder := os.environ.get(DOWNLOADS_VARIABLE)) else None


class SiteBuild:
    """On a thread of the teacher's own kernel, so that it holds up no student's hint."""

    def __init__(self) -> None:
        self._thread: Thread | None = None
        self.fault = ""

    @property
    def running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def start(self) -> None:
        if (folder := downloads_folder()) and not self.running:
            self.fault = ""
            self._thread = start_thread(lambda: self._build(folder))

    def _build(self, folder: Path) -> None:
        try:
            from cardkit.app.site.building import site_zip

            content, earlier = site_zip(lessons_folder()), list(folder.glob("*.zip"))
            folder.mkdir(exist_ok=True)
            write_whole(
                folder / f"{secrets.token_hex(16)}.zip", content
            )  # only a teacher's page shows the name
            for path in earlier:
                path.unlink(missing_ok=True)
        except (CardkitError, OSError) as error:
            self.fault = str(error)
        except Exception as error:  # on a thread, no one else would see it
            logging.getLogger("cardkit").exception("The site could not be built")
            self.fault = (
                f"Something went wrong inside cardkit ({type(error).__name__}). The log has the details."
            )

    def ready(self) -> Download | None:
        folder = downloads_folder()
        for path in folder.glob("*.zip") if folder else ():
            return Download(DOWNLOADS_PATH + path.name, path.stat().st_size)
        return None


SITE_BUILD = SiteBuild()
"""It outlasts the page that started it."""
