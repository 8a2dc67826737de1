"""A homework task on the felt."""

from collections.abc import Callable
from functools import partial

from cardkit.app.homework.pages import GONE, copy_at, work_address
from cardkit.boards.scene import Message, Scene, render
from cardkit.boards.table import Part, Table
from cardkit.classroom.copies import Copy, lacking
from cardkit.classroom.task_table import SetTask
from cardkit.drawing.layout import Layout
from cardkit.lessons.exercise_table import ExerciseTable

SHOWN = 12
"""How much of an id or name fits beside the score."""
OUT_OF_DATE = "Your hand-in file is now out of date. Save it again before you hand it in."


class WhoseTask(Part):
    table: ExerciseTable

    def __init__(self, table: ExerciseTable, copy: Copy) -> None:
        super().__init__(table)
        self.opened = copy

    @property
    def copy(self) -> Copy | None:
        return copy_at(self.opened.store, self.opened.work, self.opened.player)

    def cover(self) -> Scene | None:
        if self.copy:
            return None
        return Scene(title="Homework", html=render("homework/gone.html", "cardkit.app", gone=GONE))

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if copy := self.copy:
            scene.figures["Student"] = (
                copy.student if len(copy.student) <= SHOWN else f"{copy.student[: SHOWN - 1]}…"
            )
            if self.table.verdict and copy.saved and copy.unsaved:
                scene.messages.append(Message(OUT_OF_DATE))


def task_page(copy: Copy, place: int, go: Callable[..., None]) -> Table:
    """`go` leads to the student's list of tasks, or given `task=`, to one of them."""
    work, table = copy.work, SetTask(copy.work, place, copy.variant).table
    table.learner = copy.player, copy.store
    table.add(WhoseTask(table, copy))
    later = enumerate(zip(work.tasks, copy.progress().results, strict=True))
    to_do = (
        at for at, (task, result) in later if result.to_do and task.kind != "program" and not lacking(task)
    )
    following = next((at for at in to_do if at > place), 0)
    table.onward = ("Next task", partial(go, task=str(following + 1))) if following else ("Finish", go)
    table.back = "My work", go
    table.query = lambda: {**work_address(work, copy), "task": place + 1}
    return table
