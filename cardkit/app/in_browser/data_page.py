"""Your data, on a site: take it to another device, bring it from one, or erase it.

Only the page can reach JupyterLite's notebooks and the cookies. `stored.js` adds the first to each action here.
"""

import gzip
import json
import time
from collections.abc import Mapping
from contextlib import suppress

from cardkit.app.asking_page import AskingPage
from cardkit.app.in_browser.data_file import MOST_BYTES, TOO_BIG, Notebooks, holdings, read_data, write_data
from cardkit.app.in_browser.keeping import damaged_files
from cardkit.app.in_browser.page_board import Board
from cardkit.boards.links import lesson_href
from cardkit.boards.scene import Button, Message
from cardkit.boards.screen import Action
from cardkit.classroom.backups import restore
from cardkit.errors import CardkitError, StoreError
from cardkit.lessons.course import lessons_folder, lessons_in

DOWNLOAD_FIRST = Button("Download it first", "download")
LEFT_OUT = "Your notebooks are too big for this file. In JupyterLite, choose File > Download for each."


def _names(action: Action) -> list[str]:
    """The paths of the notebooks that this browser holds."""
    return list(json.loads(action.fields.get("notebook_names", "[]")))


class YourData(AskingPage):
    name, title, template = "data", "Your data", "site/data.html"
    restored_note = Message("What this browser holds has been replaced.", "good")

    def values(self) -> Mapping[str, object]:
        try:
            summary = f"It holds {holdings(self.visitor.store) or 'no games or answers'}."
        except StoreError as error:  # which erasing, or bringing a file in, will mend
            summary = str(error)
        return {"summary": summary, "damaged": len(damaged_files()), "limit": MOST_BYTES}

    def _held(self, notebooks: int) -> str:
        with suppress(StoreError):
            return holdings(self.visitor.store, notebooks)
        return "data that cannot be read"

    def do_download(self, action: Action) -> None:
        notebooks: Notebooks = json.loads(action.fields.get("notebooks", "{}"))
        left_out = len(notebooks) < len(_names(action))
        if not holdings(self.visitor.store, len(notebooks)):
            raise CardkitError(LEFT_OUT if left_out else "There is nothing to download yet.")
        content = write_data(self.visitor.store, notebooks)
        self.offer(f"my-cardkit-{time.strftime('%Y-%m-%d')}.backup", content)
        if left_out:
            self.say(LEFT_OUT, "bad")
        if len(content) > MOST_BYTES:
            self.say(f"{TOO_BIG} An installed cardkit can restore it.", "bad")

    def do_damaged(self, action: Action) -> None:
        for number, path in enumerate(damaged_files(), 1):
            if number == action.number():
                self.offer(f"{path.name}.gz", gzip.compress(path.read_bytes()))

    def do_bring(self, action: Action) -> None:
        brought = read_data(action.file("backup"))

        def replace_all() -> None:
            restore(brought.backup, self.visitor.store)
            if brought.notebooks:
                Board.post(json.dumps({"notebooks": brought.notebooks}))

        if held := self._held(len(brought.notebooks.keys() & _names(action))):
            text = f"The file holds {brought.holdings or 'no games or answers'}. "
            text += f"This browser holds {held}, which will be lost."
            self.confirm("Replace what is here?", text, "Replace", replace_all, DOWNLOAD_FIRST)
        else:
            replace_all()

    def do_erase(self, action: Action) -> None:
        def erase() -> None:  # each lesson has a cookie for its step
            Board.post(json.dumps({"erase": [lesson_href(each.file) for each in lessons_in(lessons_folder())]}))

        text = "All your games, progress, homework, notebooks and settings on this site will be gone for good."
        if held := self._held(len(_names(action))):
            self.confirm(
                "Erase everything?", f"This browser holds {held}. {text}", "Erase", erase, DOWNLOAD_FIRST
            )
        else:
            self.confirm("Erase everything?", text, "Erase", erase)
