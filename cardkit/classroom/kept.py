"""The exercises that a teacher keeps. Work that is set holds its own copy, so nothing here can change it."""

import secrets
import time
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from cardkit.classroom.groups import Data, store_of
from cardkit.errors import BadExercise, BadOption, CardkitError, quoted
from cardkit.formats import field_of
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_exercises import EXERCISE, dump_exercise, load_exercise
from cardkit.store.database import Store
from cardkit.store.sign_ins import TEACHER

DRAFT_OF = "draft of "
"""With an exercise's id after it, the row of its changes that are not yet kept."""
GONE = "That exercise cannot be found. It may have been deleted."


class Kept(NamedTuple):
    id: str
    text: str
    """What `dump_exercise` wrote."""

    @property
    def written(self) -> dict[str, Any]:
        """The arguments of `new_exercise`, without its slow check."""
        return field_of(EXERCISE.loads(self.text), "own", dict)

    @property
    def name(self) -> str:
        try:
            return field_of(self.written, "name", str)
        except CardkitError:
            return "An exercise that cannot be opened"


def new_id() -> str:
    return secrets.token_hex(6)


def read_row(store: Store, row: str) -> str | None:
    return next((text for (text,) in store.query("SELECT exercise FROM own_exercises WHERE id = ?", row)), None)


def write_row(store: Store, row: str, text: str) -> None:
    """Like a class, it belongs to whoever has the teacher's key, at any browser."""
    store.query("REPLACE INTO own_exercises VALUES (?, ?, ?, ?)", row, TEACHER, text, time.time())


def delete_rows(store: Store, *rows: str) -> None:
    store.query(f"DELETE FROM own_exercises WHERE id IN ({', '.join('?' * len(rows))})", *rows)


def all_kept(store: Store) -> list[Kept]:
    rows = store.query("SELECT id, exercise FROM own_exercises WHERE id NOT GLOB ?", DRAFT_OF + "*")
    return sorted((Kept(*row) for row in rows), key=lambda each: each.name.casefold())


def find_kept(store: Store, kept_id: str) -> Kept:
    if kept_id.startswith(DRAFT_OF) or (text := read_row(store, kept_id)) is None:
        raise BadOption(GONE)
    return Kept(kept_id, text)


def keep(store: Store, kept_id: str, exercise: Exercise) -> None:
    with store.transaction():
        if any(each.name == exercise.title and each.id != kept_id for each in all_kept(store)):
            raise BadExercise(
                f"You already have an exercise called {exercise.title}. Give this one another name."
            )
        write_row(store, kept_id, dump_exercise(exercise))


def free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[:55].rstrip()} {number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


class KeptExercises(Mapping[str, Exercise]):
    """Each is checked only when it is asked for, since that can take seconds."""

    def __init__(self, kept: list[Kept]) -> None:
        self._texts = {each.name: each.text for each in kept}

    def __getitem__(self, name: str) -> Exercise:
        if name not in self._texts:
            raise KeyError(
                f"No kept exercise is called {quoted(name)}. There are: {', '.join(self) or 'none'}."
            )
        return load_exercise(self._texts[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __repr__(self) -> str:
        return f"<Kept exercises: {', '.join(self) or 'none'}>"


def kept_exercises(data: Data = None) -> Mapping[str, Exercise]:
    """Those under Your exercises on the dashboard, by name."""
    return KeptExercises(all_kept(store_of(data)))
