"""A board with no ipywidgets. On a site this module stands in for `boards.widget`, which would load all of IPython."""

import json
from collections.abc import Callable
from itertools import count
from typing import ClassVar

from cardkit.boards.host import Host
from cardkit.boards.screen import Screen

_numbers = count()


class Board(Host):
    post: ClassVar[Callable[[str], object]]
    """Hands JSON to the page."""
    by_id: ClassVar[dict[str, "Board"]] = {}

    def __init__(self, screen: Screen, description: str = "board", picture: str = "") -> None:
        self.model_id = f"board{next(_numbers)}"
        self.by_id[self.model_id] = self
        self.host(screen)

    def _refresh(self, failure: Exception | None = None) -> None:
        before = getattr(self, "scene", None)
        super()._refresh(failure)
        if self.scene != before:
            Board.post(json.dumps({"board": self.model_id, "scene": self.scene}))

    def send(self, message: object) -> None:
        Board.post(json.dumps({"board": self.model_id, "message": message}))
