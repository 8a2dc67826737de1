"""Exercises and drills, as boards for a notebook."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from textwrap import wrap

from cardkit.boards.table import Part
from cardkit.boards.widget import Board
from cardkit.drawing.picture import draw
from cardkit.errors import BadExercise, StoreError
from cardkit.game import any_deal
from cardkit.lessons.catalogue import find_exercise, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.exercise_layout import opening_layout
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.own_drills import Drill, alike
from cardkit.lessons.prose import plain
from cardkit.store.progress import unfinished_number

LETTER_WIDTH = 12.5
MOST_SKIPPED = 10


class RandomStart(Part):
    """Each learner starts a drill somewhere else, or where they left off. Until one arrives, a stored notebook shows the first."""

    table: ExerciseTable
    chosen_for = ""

    def __init__(self, table: ExerciseTable, numbered: Callable[[int], Exercise]) -> None:
        super().__init__(table)
        self.numbered = numbered

    def greet(self) -> None:
        skill, visitor, number = self.table.exercise.id, self.table.visitor, None
        if visitor.player != self.chosen_for:
            self.chosen_for = visitor.player
            with suppress(StoreError):
                number = unfinished_number(visitor.store, visitor.player, skill)
            self.table.present(self.numbered(any_deal() if number is None else number))


def exercise(which: str | Exercise) -> Board:
    """A board for one of the course's exercises, by id, or for one from `new_exercise`."""
    if isinstance(which, Drill):
        raise BadExercise(f"{which.name} is a drill. Play it with cardkit.drill.")
    chosen = which if isinstance(which, Exercise) else find_exercise(which)
    return Board(ExerciseTable(chosen), f"exercise {chosen.id}", still(chosen, chosen.title))


def drill(skill: str | Drill, number: int | None = None) -> Board:
    """A board of endless practice at one of the course's drills, by id, or at one from `new_drill`.

    The same number always gives the same exercise.
    """
    numbered = partial(_own, skill) if isinstance(skill, Drill) else partial(find_exercise, skill)
    table = ExerciseTable(numbered(1 if number is None else number))
    if isinstance(skill, Drill):
        name, title, another = skill.name, skill.name, partial(_another, table, skill)
    else:
        name, title, another = skill, skills()[skill], partial(table.next_in_drill)
    table.onward = "Another", another
    if number is None:
        table.add(RandomStart(table, numbered))
    return Board(table, f"drill {name}", still(table.exercise, f"Drill: {title}"))


def _own(own: Drill, number: int) -> Exercise:
    return own.exercise(number).named(f"own-drills/{own.name}", int(number))


def _another(table: ExerciseTable, own: Drill) -> None:
    """A drill with little variety often repeats itself, which would look as if the button did nothing."""
    last = table.exercise.number or 0
    shown, later = own.exercise(last), range(last + 1, last + MOST_SKIPPED)
    table.present(_own(own, next((each for each in later if not alike(own.exercise(each), shown)), last + 1)))
    table.greet(table.visitor)


def still(shown: Exercise, title: str) -> str:
    """The picture that a stored notebook shows in a board's place."""
    layout, task = opening_layout(shown), plain(shown.task, shown.markdown)
    return draw(layout, [title, *wrap(task, int(layout.width / LETTER_WIDTH) - 3), "▶ Run this cell to play"])
