"""Exercises and drills, as boards for a notebook."""

from contextlib import suppress
from textwrap import wrap

from cardkit.boards.table import Part
from cardkit.boards.widget import Board
from cardkit.drawing.picture import draw
from cardkit.errors import StoreError
from cardkit.game import any_deal
from cardkit.lessons.catalogue import find_exercise, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.exercise_layout import opening_layout
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.store.progress import unfinished_number

LETTER_WIDTH = 12.5


class RandomStart(Part):
    """Each learner starts a drill somewhere else, or where they left off. Until one arrives, a stored notebook shows the first."""

    table: ExerciseTable
    chosen_for = ""

    def greet(self) -> None:
        skill, visitor, number = self.table.exercise.id, self.table.visitor, None
        if visitor.player != self.chosen_for:
            self.chosen_for = visitor.player
            with suppress(StoreError):
                number = unfinished_number(visitor.store, visitor.player, skill)
            self.table.present(find_exercise(skill, any_deal() if number is None else number))


def exercise(which: str | Exercise) -> Board:
    """A board for one of the course's exercises, by id, or for one from `new_exercise`."""
    chosen = which if isinstance(which, Exercise) else find_exercise(which)
    return Board(ExerciseTable(chosen), f"exercise {chosen.id}", still(chosen, chosen.title))


def drill(skill: str, number: int | None = None) -> Board:
    """A board of endless practice at one skill. The same number always gives the same exercise."""
    table = ExerciseTable(find_exercise(skill, 1 if number is None else number))
    table.onward = "Another", table.next_in_drill
    if number is None:
        table.add(RandomStart(table))
    return Board(table, f"drill {skill}", still(table.exercise, f"Drill: {skills()[skill]}"))


def still(shown: Exercise, title: str) -> str:
    """The picture that a stored notebook shows in a board's place."""
    layout = opening_layout(shown)
    return draw(
        layout, [title, *wrap(shown.task, int(layout.width / LETTER_WIDTH) - 3), "▶ Run this cell to play"]
    )
