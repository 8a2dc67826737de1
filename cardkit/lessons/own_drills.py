"""A teacher's own drill: a function that makes one exercise after another."""

import random
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardkit.errors import BadDeck, BadExercise, BadPosition, CardkitError, IllegalMove, quoted
from cardkit.game import DEAL_NUMBER
from cardkit.lessons.catalogue import MOST_TRIES
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_exercises import written_form
from cardkit.shuffle import Generator
from cardkit.typed import one_line

NAME_LENGTH = 60
MOST_SECONDS = 20
"""Refusing a position can take a long search, so the tries are limited in time too."""
REFUSALS = BadExercise, BadPosition, BadDeck, IllegalMove


class DrillGenerator(random.Random, Generator):
    """Python's own `Random`, which teachers know, with what the course's drills use besides."""

    def __init__(self, seed: str) -> None:
        random.Random.__init__(self, seed)
        Generator.__init__(self, seed)


@dataclass(frozen=True, eq=False)
class Drill:
    name: str
    make: Callable[[Any], Exercise | None] = field(repr=False)

    def exercise(self, number: int) -> Exercise:
        """The same number always gives the same exercise."""
        seed, outside = f"{self.name} {DEAL_NUMBER.whole('number', number)}", random.getstate()
        random.seed(f"{seed} random")  # for a function that calls the module, and not its generator
        try:
            return self._made(DrillGenerator(seed))
        finally:
            random.setstate(outside)

    def _made(self, generator: DrillGenerator) -> Exercise:
        deadline, cause = time.monotonic() + MOST_SECONDS, None
        for _ in range(MOST_TRIES):
            try:
                made = self.make(generator)
            except REFUSALS as error:
                made, cause = None, error
            except Exception as error:
                raise self._refusal(f"failed{self._line(error)}. {_explained(error)}") from error
            if isinstance(made, Exercise):
                return made
            if made is not None:
                raise self._refusal(f"must return an exercise from new_exercise, not {quoted(made)}.")
            if time.monotonic() > deadline:
                break
        if cause:
            raise self._refusal(f"was refused every time, and last{self._line(cause)}: {cause}") from cause
        raise self._refusal("gave None every time. It should end with return new_exercise(...).")

    def _refusal(self, fault: str) -> BadExercise:
        return BadExercise(f"The function for the drill {quoted(self.name)} {fault}")

    def _line(self, error: Exception) -> str:
        file = getattr(getattr(self.make, "__code__", None), "co_filename", None)
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        return f" at line {lines[-1]}" if lines else ""


def _explained(error: Exception) -> str:
    if isinstance(error, CardkitError):
        return str(error)
    if isinstance(error, AttributeError) and isinstance(error.obj, DrillGenerator):
        return (
            f"The generator has no {error.name}. It is a random.Random: use randint, choice, sample or shuffle."
        )
    if isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next:
        return f"It must take one argument, as in def make(generator): {error}"
    return f"{type(error).__name__}: {error}"


def new_drill(name: str, make: Callable[[Any], Exercise | None]) -> Drill:
    """Write an endless drill. `make(generator)` returns an exercise from `new_exercise`.

    The generator is a `random.Random`. If `make` returns None, or its exercise is refused, it is asked again.
    """
    if not callable(make):
        raise BadExercise(
            f"new_drill needs a name and then a function, with no brackets after it, not {quoted(make)}."
        )
    made = Drill(one_line(name, "drill's name", NAME_LENGTH), make)
    if not alike(made.exercise(1), made.exercise(1)):
        raise made._refusal(
            "gave two different exercises for one number. Take every choice from its generator, "
            "even a deal's number, and keep nothing from one call to the next."
        )
    return made


def alike(one: Exercise, other: Exercise) -> bool:
    first, second = ((written_form(each), each.task, each.start.position) for each in (one, other))
    return first == second
