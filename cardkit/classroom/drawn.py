"""A teacher's exercises as data. A drill's are drawn when it is set, so that its function need go nowhere."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from cardkit.errors import BadExercise, quoted
from cardkit.game import any_deal
from cardkit.lessons.catalogue import as_made, exercise_ids, origin_of, skills
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_exercises import EXERCISE, dump_exercise, load_exercise, written_form
from cardkit.shuffle import Generator

MOST_STUDENTS = 40
"""A bigger class shares the exercises that are drawn for so many."""
SHARED = 40
"""Whoever was not in the class list has a selection from the first so many, so a link need hold no more."""
MOST_DRAWN = 10_000
"""More than any drill is asked for."""
LOADING_SECONDS, LOADING_BYTES = 2, 200_000
"""Marking loads each exercise again. Past either, students have the same ones in different places."""
DRAWING_SECONDS = 45
"""Past this, there need only be enough for one student."""


@dataclass(frozen=True)
class Drawn:
    """One of the tasks that share a drill's exercises."""

    texts: tuple[str, ...] = field(repr=False)
    turn: int
    turns: int

    def text(self, variant: int) -> str:
        """No student has one twice, if there are as many as there are tasks."""
        if variant < len(self.texts):
            return self.texts[(variant + self.turn * max(1, len(self.texts) // self.turns)) % len(self.texts)]
        order = _order(variant, len(self.shared().texts))
        return self.texts[order[self.turn % len(order)]]

    def shared(self) -> "Drawn":
        return replace(self, texts=self.texts[: max(SHARED, self.turns)])


@lru_cache(maxsize=256)
def _order(variant: int, size: int) -> tuple[int, ...]:
    return Generator(f"drawn {variant}").shuffled(range(size))


def draw(make: Callable[[int], Exercise], turns: int, students: int | None) -> list[Drawn]:
    """A drill's tasks. With None for the students, everyone will have the same."""
    readers = 1 if students is None else min(students, MOST_STUDENTS)
    wanted = turns if students is None else max(turns * readers, SHARED)
    texts, repeats, loading, began = list[str](), 0, 0.0, time.monotonic()
    for number in count(any_deal()):
        if (text := text_of(make(number))) in texts:
            repeats += 1
        else:
            before = time.process_time()
            opened(text)  # so that the teacher, not the class, finds out if it cannot be opened
            texts, repeats, loading = [*texts, text], 0, loading + time.process_time() - before
        costly = loading > LOADING_SECONDS or sum(map(len, texts)) > LOADING_BYTES
        late = time.monotonic() - began > DRAWING_SECONDS
        enough = turns if late else max(turns, readers) if costly else wanted
        if len(texts) >= enough or repeats > 20 + 8 * len(texts) * (not late):  # or it has no more to give
            break
    return [Drawn(tuple(texts), turn, turns) for turn in range(turns)]


def text_of(exercise: Exercise) -> str:
    """The exercise in full if it was written with `new_exercise`, and otherwise its id."""
    if written_form(exercise):
        return dump_exercise(exercise)
    if exercise.id in (exercise_ids() if exercise.number is None else skills()):
        made = as_made(exercise.id, exercise.number)
        if _asked(made) == _asked(exercise):  # a changed copy keeps its id
            return dump_exercise(
                made if written_form(made) and not origin_of(exercise.id).shipped else exercise
            )
    raise BadExercise(
        f"{quoted(exercise.title)} cannot be set, since it is not from new_exercise. Write it with that."
    )


def _asked(exercise: Exercise) -> object:
    return exercise.title, exercise.task, exercise.start.position, exercise.solution()


@lru_cache(maxsize=2048)
def opened(text: str) -> Exercise:
    """Loading checks an exercise, which may take a search, so each is loaded once for all who have it."""
    return load_exercise(text)


class Needs(NamedTuple):
    """What a process must have registered to open some exercises."""

    games: tuple[str, ...] = ()
    rule_sets: tuple[str, ...] = ()
    """One may lead to a variant, which is a game of its own."""
    ids: tuple[str, ...] = ()


@lru_cache(maxsize=512)
def needs_of(texts: tuple[str, ...]) -> Needs:
    saved = list(map(EXERCISE.loads, texts))
    own = [each.get("own", {}) for each in saved]
    return Needs(_named(own, "game"), _named(own, "rules"), _named(saved, "id"))


def _named(saved: list[dict[str, object]], part: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(each[part]) for each in saved if each.get(part)))
