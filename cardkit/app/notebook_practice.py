"""The Practice page by itself, for a notebook."""

from dataclasses import replace

from cardkit.app.dashboard import Dashboard
from cardkit.app.practice_page import HOME, open_practice
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Screen, Visitor
from cardkit.boards.widget import Board


def practice() -> Board:
    """About five minutes of drills and puzzles, the day's deal, and how far you have got."""
    return Board(PracticeAlone(), "practice")


class PracticeAlone(Dashboard):
    """The browser's address belongs to the notebook, so it is neither read nor written."""

    def greet(self, visitor: Visitor) -> None:
        query = {name: str(value) for name, value in self.current.address().items()} if self.current else HOME
        super().greet(replace(visitor, query=query))

    def _open(self, visitor: Visitor) -> Screen:
        return open_practice(visitor, self.go, in_notebook=True)

    def scene(self) -> Scene:
        scene = super().scene()
        scene.address, scene.look["show"] = None, False
        return scene
