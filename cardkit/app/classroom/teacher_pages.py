"""What keeps students out of the teacher's pages, and what those pages share."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from cardkit.app.classroom.addresses import class_at
from cardkit.app.pages import Page
from cardkit.boards.scene import Button, Dialog, Message, Scene, download, render
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.table import Part
from cardkit.classroom.groups import Class
from cardkit.classroom.work import past_due_warning
from cardkit.store.sign_ins import has_teacher_key, hide_names, is_teacher, names_hidden, sign_in_teacher

NEEDS_KEY = "That needs the teacher's key."
POLL_MS = 2_000
"""Every page that shows a name polls, so that Hide names in one window reaches the projector's."""


def refusal(visitor: Visitor) -> Scene | None:
    """The store is asked before every action and every scene."""
    allowed = is_teacher(visitor.store, visitor.browser)
    return None if allowed else Scene(title="Teach", messages=[Message(NEEDS_KEY, "bad")])


class TeachersOnly(Part):
    def cover(self) -> Scene | None:
        return refusal(self.table.visitor)


class HidesNames:
    visitor: Visitor

    @property
    def hidden(self) -> bool:
        """Whether students' names must be kept off this screen."""
        return names_hidden(self.visitor.store, self.visitor.browser)

    # Two actions, not a switch: a tab that is out of date must do what its button says.
    def do_hide(self, action: Action) -> None:
        hide_names(self.visitor.store, self.visitor.browser, True)

    def do_unhide(self, action: Action) -> None:
        hide_names(self.visitor.store, self.visitor.browser, False)


class KeyPage(Page):
    """Shown in place of any teacher's page, whose address it keeps."""

    name, title, template = "teach", "Teach", "classroom/key.html"

    def address(self) -> Mapping[str, object]:
        return {name: value for name, value in self.visitor.query.items() if name != "token"}

    def values(self) -> Mapping[str, object]:
        return {"made": has_teacher_key(self.visitor.store)}

    def do_unlock(self, action: Action) -> None:
        sign_in_teacher(self.visitor.store, self.visitor.browser, action.fields.get("key", ""))


class TeacherPage(HidesNames, Page):
    name = "teach"
    kept: ClassVar[tuple[str, ...]] = ("page", "class", "work", "student", "plan")

    def __init__(self) -> None:
        super().__init__()
        self._download: tuple[str, str] | None = None
        self._question: tuple[Dialog, Callable[[], None]] | None = None

    @property
    def group(self) -> Class:
        return class_at(self.visitor)

    def address(self) -> Mapping[str, object]:
        return {name: value for name, value in self.visitor.query.items() if name in self.kept}

    def frame(self) -> Mapping[str, object]:
        return {**super().frame(), "hidden": self.hidden}

    def handle(self, action: Action) -> None:
        if not refusal(self.visitor):
            super().handle(action)

    def scene(self) -> Scene:
        if refused := refusal(self.visitor):
            return refused
        scene = super().scene()
        scene.dialog = self._question[0] if self._question else None
        scene.download, self._download = self._download, None
        return scene

    def offer(self, name: str, content: bytes) -> None:
        self._download = download(name, content)

    def confirm(self, question: str, text: str, label: str, then: Callable[[], None]) -> None:
        choices = [Button("Cancel", "close", primary=True), Button(label, "confirmed")]
        self._question = Dialog(question, render("text.html", text=[text]), choices), then

    def confirm_due(self, due: str | None, label: str, then: Callable[[], None]) -> None:
        """Ask first only if the date has passed."""
        if warning := past_due_warning(due):
            self.confirm("Use a due date in the past?", warning, label, then)
        else:
            then()

    def do_close(self, action: Action) -> None:
        self._question = None

    def do_confirmed(self, action: Action) -> None:
        question, self._question = self._question, None
        if question:
            question[1]()
