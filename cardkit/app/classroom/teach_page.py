"""The teacher's first page."""

import time
from collections.abc import Mapping

from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.app.classroom.uploads import UPLOAD_LIMIT, upload
from cardkit.boards.scene import Message
from cardkit.boards.screen import Action
from cardkit.classroom.backups import backup, restore
from cardkit.classroom.groups import classes
from cardkit.classroom.plans import PLANS


class Home(TeacherPage):
    title, template = "Teach", "classroom/home.html"
    restored_note = Message("The backup is restored. Students must type their codes again.", "good")

    def values(self) -> Mapping[str, object]:
        return {"classes": classes(self.visitor.store), "plans": PLANS, "limit": UPLOAD_LIMIT}

    def do_backup(self, action: Action) -> None:
        self.offer(f"cardkit-{time.strftime('%Y-%m-%d')}.backup", backup(self.visitor.store))

    def do_restore(self, action: Action) -> None:
        content = upload(action, "backup", "cardkit restore")

        def replace_all() -> None:
            restore(content, self.visitor.store)

        self.confirm(
            "Replace all data?", "All that was done since that backup will be lost.", "Restore", replace_all
        )
