"""A lesson's words as HTML, with the pictures beside its notebook written into them."""

from collections.abc import Callable
from pathlib import Path

from jupyter_server.services.contents.filemanager import FileContentsManager
from nbconvert.filters.markdown_mistune import MarkdownWithMath
from voila.exporter import VoilaMarkdownRenderer

from cardkit.lessons.lesson_steps import Cell

UNREADABLE = OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError
"""What making a page of a damaged notebook may raise."""


def markdown_in(folder: Path) -> Callable[[Cell], str]:
    pictures = FileContentsManager(root_dir=str(folder))

    def markdown(cell: Cell) -> str:
        renderer = VoilaMarkdownRenderer(pictures, escape=False, attachments=cell.stored.get("attachments", {}))
        return str(MarkdownWithMath(renderer=renderer).render(cell.source))

    return markdown
