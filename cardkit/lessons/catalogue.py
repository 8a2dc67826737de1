"""The course's exercises and drills, by id. Progress is stored under ids, so they never change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, overload

from cardkit.errors import BadExercise, BadPosition, quoted
from cardkit.game import DEAL_NUMBER
from cardkit.lessons import content
from cardkit.lessons.exercise import Exercise
from cardkit.own_games import Origin, note_origin
from cardkit.shuffle import Generator

MOST_TRIES = 2_000
Builder = Callable[[], Exercise]
Maker = Callable[[Generator], Exercise | None]


@dataclass(frozen=True)
class Skill:
    title: str
    make: Maker


_exercises: dict[str, Builder] = {}
_skills: dict[str, Skill] = {}
_owners: dict[str, str] = {}
_origins: dict[str, Origin] = {}


@overload
def exercise(make: str) -> Callable[[Builder], Builder]: ...
@overload
def exercise(make: Builder) -> Builder: ...
def exercise(make: str | Builder) -> Callable[[Builder], Builder] | Builder:
    """Register an exercise: `@exercise("lesson/name")`. With no id, it is named after its function."""

    def register(function: Builder) -> Builder:
        _exercises[_claim(make if isinstance(make, str) else "", function)] = function
        return function

    return register if isinstance(make, str) else register(make)


def skill(title: str, id: str = "") -> Callable[[Maker], Maker]:
    """Register a drill. Its function is asked again if it returns None, or its exercise is refused."""

    def register(make: Maker) -> Maker:
        _skills[_claim(id, make)] = Skill(title, make)
        return make

    return register


def _claim(name: str, function: Any) -> str:
    """Refuse a copied id, which would replace another's puzzle and take its progress."""
    owner = f"{function.__module__.rpartition('.')[2]}/{function.__name__}".replace("_", "-")
    if name and _owners.setdefault(name, owner) != owner:
        raise BadExercise(f"The id {quoted(name)} is already taken. Give {function.__name__} one of its own.")
    if (name := name or owner) in _origins:  # a notebook's cell has been edited and run again
        as_made.cache_clear()
        _made.cache_clear()
    _origins[name] = note_origin()
    return name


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


def origin_of(name: str) -> Origin:
    _load()
    return _origins.get(name, Origin())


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
    return as_made(name, number).named(name, number)


@lru_cache(maxsize=1024)
def as_made(name: str, number: int | None) -> Exercise:
    """As its function returned it, with no id of the catalogue's."""
    return _exercises[name]() if number is None else _generated(name, number)


def _generated(name: str, number: int) -> Exercise:
    generator, cause = Generator(f"{name} {number}"), "Try another number."
    for _ in range(MOST_TRIES):
        try:
            if made := _skills[name].make(generator):
                return made
        except (BadExercise, BadPosition) as error:
            cause = f"Its last try was refused: {error}"
    raise BadExercise(f"The drill {name} could not make exercise {number}. {cause}")
