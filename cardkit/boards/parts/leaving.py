"""Leaving the table, after confirming."""

from collections.abc import Callable

from cardkit.boards.scene import Button, Dialog, Scene, render
from cardkit.boards.screen import Action
from cardkit.boards.table import Part, Table
from cardkit.drawing.layout import Layout


class Leaving(Part):
    def __init__(self, table: Table, leave: Callable[[], None] | None) -> None:
        """With nowhere to go, as in a notebook, leaving only gives up the keyboard."""
        super().__init__(table)
        self.leave = leave

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.keys = dict.fromkeys(("F9", "Escape", "Q"), "leaving") | scene.keys
        scene.menu.insert(0, Button("Leave the table", "leaving", "F9"))
        if self.leave:
            # A table that belongs to a page, such as set work, leads back to that page.
            label = "Leave" if "page" in self.table.address() else "Games"
            scene.exit = Button(label, "leaving" if self.table.record.unsaved else "leave")

    def do_leaving(self, action: Action) -> None:
        kept = (
            "This game is not saved, and will be lost."
            if self.table.record.unsaved
            else "You can come back to this game."
        )
        choices = [
            Button("Leave", "leave" if self.leave else "release leave", primary=True),
            Button("Stay", "close"),
        ]
        self.table.dialog = lambda scene: Dialog("Leave the table?", render("text.html", text=[kept]), choices)

    def do_leave(self, action: Action) -> None:
        self.table.dialog = None
        if self.leave:
            self.leave()
        else:
            self.table.say("You have left the table. Click it to come back.")
