"""What keeps students out of the teacher's pages, and what those pages share."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from cardkit.app.asking_page import AskingPage
from cardkit.app.classroom.addresses import class_at
from cardkit.app.pages import Page
from cardkit.boards.scene import Message, Scene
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


class TeacherPage(HidesNames, AskingPage):
    name = "teach"
    kept: ClassVar[tuple[str, ...]] = ("page", "class", "work", "student", "plan")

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
        return refusal(self.visitor) or super().scene()

    def confirm_due(self, due: str | None, label: str, then: Callable[[], None]) -> None:
        """Ask first only if the date has passed."""
        if warning := past_due_warning(due):
            self.confirm("Use a due date in the past?", warning, label, then)
        else:
            then()
