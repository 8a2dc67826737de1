"""The course's exercises and drills, by id. An id is a content module's name, a slash, and a function's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from cardkit.errors import BadExercise, BadPosition, quoted
from cardkit.game import DEAL_NUMBER
from cardkit.lessons import content
from cardkit.lessons.exercise import Exercise
from cardkit.shuffle import Generator

MOST_TRIES = 2_000
Maker = Callable[[Generator], Exercise | None]


@dataclass(frozen=True)
class Skill:
    title: str
    make: Maker


_exercises: dict[str, Callable[[], Exercise]] = {}
_skills: dict[str, Skill] = {}


def exercise(make: Callable[[], Exercise]) -> Callable[[], Exercise]:
    """Register an exercise. Progress is kept under the function's name, so it must not change."""
    _exercises[_id_of(make)] = make
    return make


def skill(title: str) -> Callable[[Maker], Maker]:
    """Register a drill. Its function is asked again if it returns None, or its exercise is refused."""

    def register(make: Maker) -> Maker:
        _skills[_id_of(make)] = Skill(title, make)
        return make

    return register


def _id_of(function: Any) -> str:
    return f"{function.__module__.rpartition('.')[2]}/{function.__name__}".replace("_", "-")


@cache
def _load() -> None:
    for module in iter_modules(content.__path__):
        import_module(f"{content.__name__}.{module.name}")


def exercise_ids() -> list[str]:
    _load()
    return list(_exercises)


def skills() -> dict[str, str]:
    """Each drill's id and title."""
    _load()
    return {name: each.title for name, each in _skills.items()}


def find_exercise(name: str, number: int | None = None) -> Exercise:
    """An exercise by its id, or given a number, that one of a drill's. It is the same every time."""
    known = exercise_ids() if number is None else list(skills())
    if name not in known:
        lesson = str(name).partition("/")[0]
        near = [each for each in known if each.startswith(f"{lesson}/")]
        listed = ", ".join(near or dict.fromkeys(each.partition("/")[0] + "/…" for each in known))
        raise BadExercise(
            f"There is no {'exercise' if number is None else 'drill'} {quoted(name)}. Try: {listed}"
        )
    return _made(name, None if number is None else DEAL_NUMBER.check("number", number))


@lru_cache(maxsize=1024)
def _made(name: str, number: int | None) -> Exercise:
    made = _exercises[name]() if number is None else _generated(name, number)
    return made.named(name, number)


def _generated(name: str, number: int) -> Exercise:
    generator = Generator(f"{name} {number}")
    for _ in range(MOST_TRIES):
        try:
            if made := _skills[name].make(generator):
                return made
        except (BadExercise, BadPosition):
            continue
    raise BadExercise(f"The drill {name} could not make exercise {number}. Try another number.")
