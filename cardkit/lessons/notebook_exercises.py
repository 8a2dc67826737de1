"""Exercises and drills, as boards for a notebook."""

from textwrap import wrap

from cardkit.boards.screen import Visitor
from cardkit.boards.widget import Board
from cardkit.drawing.picture import draw
from cardkit.game import any_deal
from cardkit.lessons.catalogue import find_exercise, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.exercise_layout import conceal, height_used, layout_for
from cardkit.lessons.exercise_table import ExerciseTable

LETTER_WIDTH = 12.5


class DrillTable(ExerciseTable):
    """One exercise after another. Unless a number is given, each learner starts at a random one."""

    def __init__(self, skill: str, number: int | None = None) -> None:
        super().__init__(
            find_exercise(skill, 1 if number is None else number), onward=("Another", self.next_in_drill)
        )
        self._unchosen = number is None

    def greet(self, visitor: Visitor) -> None:
        if self._unchosen:
            self._unchosen = False
            self.present(find_exercise(self.exercise.id, any_deal()))
        super().greet(visitor)


def exercise(which: str | Exercise) -> Board:
    """A board for one of the course's exercises, by id, or for one from `new_exercise`."""
    chosen = which if isinstance(which, Exercise) else find_exercise(which)
    return Board(ExerciseTable(chosen), f"exercise {chosen.id}", still(chosen, chosen.title))


def drill(skill: str, number: int | None = None) -> Board:
    """A board of endless practice at one skill. The same number always gives the same exercise."""
    table = DrillTable(skill, number)
    return Board(table, f"drill {skill}", still(table.exercise, f"Drill: {skills()[skill]}"))


def still(shown: Exercise, title: str) -> str:
    """The picture that a stored notebook shows in a board's place."""
    layout = layout_for(shown.start.position)
    conceal(layout, shown.hide)
    layout.height = height_used(layout)
    return draw(
        layout, [title, *wrap(shown.task, int(layout.width / LETTER_WIDTH) - 3), "▶ Run this cell to play"]
    )
