"""Your data, on a site: take it to another device, bring it from one, or erase it."""

import gzip
import json
import time
from collections.abc import Mapping

from cardkit.app.asking_page import AskingPage
from cardkit.app.classroom.uploads import UPLOAD_LIMIT
from cardkit.app.in_browser.keeping import damaged_files
from cardkit.app.in_browser.page_board import Board
from cardkit.boards.links import lesson_href
from cardkit.boards.scene import Button, Message
from cardkit.boards.screen import Action
from cardkit.classroom.backups import backup, opened, restore
from cardkit.classroom.files import BadFile
from cardkit.errors import StoreError
from cardkit.lessons.course import lessons_folder, lessons_in
from cardkit.store.database import Store
from cardkit.store.players import LOCAL

MOST_UNPACKED = 50_000_000
COUNTED = {"games": ("game", "games"), "attempts": ("answer", "answers")}
COUNTED |= {"unfinished": ("exercise under way", "exercises under way"), "lab_results": ("chart", "charts")}
COUNTED |= {"homework": ("piece of homework", "pieces of homework")}
TOO_BIG = f"This file is over {UPLOAD_LIMIT / 1e6:g} MB, which is too big to bring into a browser."
DOWNLOAD_FIRST = Button("Download it first", "download")


def holdings(store: Store) -> str:
    """Such as "3 games and 1 answer", or "" if there is no work."""
    counts = {table: store.query(f"SELECT count(*) FROM {table}")[0][0] for table in COUNTED}
    parts = [f"{count:,} {COUNTED[table][count != 1]}" for table, count in counts.items() if count]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _is_a_servers(store: Store) -> bool:
    """Its games belong to browsers and students, and no page of a site would show them."""
    others = "SELECT 1 FROM students UNION ALL SELECT 1 FROM games WHERE player != ?"
    return bool(store.query(f"{others} LIMIT 1", LOCAL))


class YourData(AskingPage):
    name, title, template = "data", "Your data", "site/data.html"
    restored_note = Message("What this browser holds has been replaced.", "good")

    def values(self) -> Mapping[str, object]:
        try:
            held, fault = holdings(self.visitor.store), ""
        except StoreError as error:  # which erasing, or bringing a file in, will mend
            held, fault = "", str(error)
        return {"held": held, "fault": fault, "damaged": len(damaged_files()), "limit": UPLOAD_LIMIT}

    def do_download(self, action: Action) -> None:
        content = backup(self.visitor.store)
        self.offer(f"my-cardkit-{time.strftime('%Y-%m-%d')}.backup", content)
        if len(content) > UPLOAD_LIMIT:
            self.say(f"{TOO_BIG} An installed cardkit can restore it.", "bad")

    def do_damaged(self, action: Action) -> None:
        for number, path in enumerate(damaged_files(), 1):
            if number == action.number():
                self.offer(f"{path.name}.gz", gzip.compress(path.read_bytes()))

    def do_bring(self, action: Action) -> None:
        content = action.file("backup")
        if len(content) > UPLOAD_LIMIT:
            raise BadFile(f"{TOO_BIG} Nothing was changed.")
        with opened(content, MOST_UNPACKED) as copy:
            if _is_a_servers(copy):
                raise BadFile("This is a backup of a cardkit server, not of a browser. Nothing was changed.")
            brought = holdings(copy) or "no games or answers"

        def replace_all() -> None:
            restore(content, self.visitor.store)

        if held := self.values()["held"]:
            text = f"The file holds {brought}. This browser holds {held}, which will be lost."
            self.confirm("Replace what is here?", text, "Replace", replace_all, DOWNLOAD_FIRST)
        else:
            replace_all()

    def do_erase(self, action: Action) -> None:
        held = self.values()["held"]
        text = f"This browser holds {held}. " * bool(held) + (
            "All games, progress, homework, settings and edited notebooks of this site will be gone for good."
        )

        def erase() -> None:
            """The page does it, since not all of it is Python's: each lesson has a cookie for its step."""
            Board.post(json.dumps({"erase": [lesson_href(each.file) for each in lessons_in(lessons_folder())]}))

        self.confirm("Erase everything?", text, "Erase", erase, *[DOWNLOAD_FIRST] * bool(held))
