"""What the dashboard's pages share."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from cardkit.boards.links import lesson_href, on_site
from cardkit.boards.scene import Message, Scene, render
from cardkit.boards.screen import Action, Screen
from cardkit.errors import CardkitError

NAVIGATION = {"": "Games", "course": "Course", "practice": "Practice", "history": "History"}
NAVIGATION |= {"statistics": "Statistics", "homework": "Homework", "work": "Class work", "teach": "Teach"}
NAVIGATION |= {"data": "Your data"}
NEED_A_SERVER, NEED_A_SITE = ("work", "teach"), ("homework", "data")


class Page(Screen):
    name: ClassVar[str] = ""
    """Its `page=` in the address."""
    title: ClassVar[str]
    template: ClassVar[str]
    poll_ms = 0
    """How often a live page is drawn again."""

    def __init__(self) -> None:
        super().__init__()
        self.go: Callable[[dict[str, str]], None] = lambda query: None

    def values(self) -> Mapping[str, object]:
        """What the template needs."""
        return {}

    def address(self) -> Mapping[str, object]:
        return {"page": self.name} if self.name else {}

    def handle(self, action: Action) -> None:
        if action.verb != "poll":  # which must not clear a message
            super().handle(action)

    def frame(self) -> Mapping[str, object]:
        """What every template of this kind of page gets."""
        absent = NEED_A_SERVER if on_site() else NEED_A_SITE
        pages = {name: label for name, label in NAVIGATION.items() if name not in absent}
        return {"navigation": pages, "here": self.name, "lesson_href": lesson_href, "on_site": on_site()}

    def scene(self) -> Scene:
        frame = self.frame()
        try:
            html, trouble = render(self.template, "cardkit.app", **{**frame, **self.values()}), []
        except CardkitError as error:
            html, trouble = render("page.html", "cardkit.app", **frame), [Message(str(error), "bad")]
        auto = ("poll", self.poll_ms) if self.poll_ms else None
        return Scene(title=self.title, html=html, messages=self.notes + trouble, auto=auto)
