"""A page that can ask before it acts, and give the browser a file."""

from collections.abc import Callable

from cardkit.app.pages import Page
from cardkit.boards.scene import Button, Dialog, Scene, download, render
from cardkit.boards.screen import Action


class AskingPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self._download: tuple[str, str] | None = None
        self._question: tuple[Dialog, Callable[[], None]] | None = None

    def scene(self) -> Scene:
        scene = super().scene()
        scene.dialog = self._question[0] if self._question else None
        scene.download, self._download = self._download, None
        return scene

    def offer(self, name: str, content: bytes) -> None:
        self._download = download(name, content)

    def confirm(self, question: str, text: str, label: str, then: Callable[[], None], *others: Button) -> None:
        choices = [Button("Cancel", "close", primary=True), *others, Button(label, "confirmed")]
        self._question = Dialog(question, render("text.html", text=[text]), choices), then

    def do_close(self, action: Action) -> None:
        self._question = None

    def do_confirmed(self, action: Action) -> None:
        question, self._question = self._question, None
        if question:
            question[1]()
