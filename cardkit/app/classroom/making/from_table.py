"""The way from a teacher's own game to an exercise."""

from collections.abc import Callable
from contextlib import suppress

from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table, note_help
from cardkit.drawing.layout import Layout
from cardkit.errors import StoreError
from cardkit.store.sign_ins import Refused, is_teacher

LABEL = "Make an exercise from this"
FOR_AN_EXERCISE = "exercise"
"""As a table's `new=`, it says that the teacher came to make one."""


class MakeExercise(Part):
    def __init__(self, table: Table, go: Callable[[dict[str, str]], None]) -> None:
        super().__init__(table)
        self.go = go

    def _is_offered(self) -> bool:
        visitor = self.table.visitor
        with suppress(StoreError):
            return bool(visitor.name) and is_teacher(visitor.store, visitor.browser)
        return False

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if not self._is_offered():
            return
        scene.menu.insert(0, Button(LABEL, "make_exercise"))
        if self.table.visitor.query.get("new") == FOR_AN_EXERCISE and not self.table.game.steps:
            scene.messages.append(
                Message(f"Play to the position that you want. Then open Menu, and choose {LABEL}.")
            )

    @positional
    def do_make_exercise(self, action: Action) -> None:
        from cardkit.app.classroom.making.drafts import Draft, begin_draft  # they load the classroom
        from cardkit.app.classroom.making.starts import moment_of

        if not self._is_offered():
            raise Refused("That needs the teacher's key.")
        table = self.table
        draft = Draft(*moment_of(table.game, table.step))
        if not table.finished:
            note_help(table)  # its maker can see every card
        self.go(begin_draft(table.visitor.store, draft))
