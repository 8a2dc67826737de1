"""Playing a batch of numbered deals, with the same result in any thread or process."""

import ctypes
import pickle
import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from threading import Lock, Thread
from types import ModuleType
from typing import Any, NamedTuple

import cloudpickle

from cardkit.coach.notices import compiling
from cardkit.coach.players import PlayerError, play_from_seat
from cardkit.coach.strategy import Player
from cardkit.game import Game
from cardkit.games.options import Value
from cardkit.games.position import Position, scores_of, won_by
from cardkit.shuffle import Shuffled

Cast = tuple[type[Position], Player, Player]
"""The rules, the player and its opponent."""
TICK = 0.05
_RANDOM_IN_USE = Lock()


class Outcome(NamedTuple):
    deal: int
    won: bool
    score: int
    moves: int
    seat: int = 0
    lead: int = 0
    """The score less the opponent's, where there is one."""


@dataclass(frozen=True)
class Job:
    cast: Callable[[], Cast]
    """Makes fresh copies, so that no player remembers another deal."""
    options: Mapping[str, Value]
    shuffle: str
    move_seconds: float | None
    """None where the players are cardkit's own, which need no watching."""


def play_batch(job: Job, deals: Sequence[int]) -> tuple[list[Outcome], float]:
    """The outcomes, and the seconds that each deal took."""
    batch = _Batch(job, deals)
    if job.move_seconds is None:
        batch.play()
    else:
        with _RANDOM_IN_USE, _random_state_kept():
            batch.play_watched(job.move_seconds)
    return batch.outcomes, batch.seconds / len(deals)


class _Batch:
    def __init__(self, job: Job, deals: Sequence[int]) -> None:
        self.job, self.deals = job, deals
        self.outcomes: list[Outcome] = []
        self.seconds = 0.0
        self.game: Game | None = None
        self.error: BaseException | None = None

    def play(self) -> None:
        start, seats = time.perf_counter(), self.job.cast()[0].seats
        for deal in self.deals:
            self.outcomes += [self._play_deal(deal, seat) for seat in range(seats)]
        self.seconds = time.perf_counter() - start

    def _play_deal(self, deal: int, seat: int) -> Outcome:
        rules, player, opponent = self.job.cast()
        game = self.game = Game(rules, self.job.options, Shuffled(deal, self.job.shuffle))
        if self.job.move_seconds is not None:
            for module in _random_modules():
                module.seed((deal * rules.seats + seat) % 2**32)
        play_from_seat(game, seat, player, opponent)
        scores = scores_of(game.position)
        lead = scores[seat] - scores[1 - seat] if rules.seats > 1 else 0
        return Outcome(deal, won_by(game.position, seat), scores[seat], len(game.moves), seat, lead)

    def play_watched(self, move_seconds: float) -> None:
        """Play on another thread, and give up on it if the game stands still."""
        thread = Thread(target=self._play_or_keep_error, daemon=True)
        thread.start()
        last, waited = None, 0.0
        try:
            while thread.is_alive():
                thread.join(TICK)
                game = self.game
                now = game, game and game.revision
                last, waited = now, waited + TICK if now == last and not compiling() else 0
                if game and waited >= move_seconds:
                    raise PlayerError.at(
                        game,
                        f"the player never finished choosing a move (it had {move_seconds:g} seconds). "
                        "Look for an endless loop, or raise move_seconds.",
                    )
        except BaseException:
            # Python has no other way to stop a thread that is in an endless loop.
            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
            stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt))
            raise
        if self.error:
            raise self.error

    def _play_or_keep_error(self) -> None:
        try:
            self.play()
        except BaseException as error:
            self.error = error


def _random_modules() -> list[ModuleType]:
    # numpy loads its random module on first use, which would be too late to seed it.
    return [random, sys.modules["numpy"].random] if "numpy" in sys.modules else [random]


@contextmanager
def _random_state_kept() -> Iterator[None]:
    ours, *numpy = _random_modules()
    state, numpy_states = ours.getstate(), [module.get_state() for module in numpy]
    try:
        yield
    finally:
        ours.setstate(state)
        for module, numpy_state in zip(numpy, numpy_states, strict=True):
            module.set_state(numpy_state)


@contextmanager
def copier(cast: Cast) -> Iterator[Callable[[], Cast] | None]:
    """A picklable function that copies the cast, or None if it cannot be copied."""
    classes: dict[type, dict[str, Any]] = {}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            reduced = super().reducer_override(value)
            if isinstance(value, type) and reduced is not NotImplemented:
                classes[value] = dict(vars(value))
            return reduced

    # The user's own modules go by value: their state is then copied too, and no worker need import them.
    modules = {module for part in cast if (module := _users_module(part))}
    file, copy = BytesIO(), None
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    with suppress(Exception):
        Pickler(file).dump(cast)
        copy = partial(pickle.loads, file.getvalue())
    for module in modules:
        with suppress(ValueError):
            cloudpickle.unregister_pickle_by_value(module)
    try:
        yield copy
    finally:
        # Loading a class in the process that defined it overwrites its methods with copies.
        for kind, attributes in classes.items():
            for name, value in attributes.items():
                if vars(kind).get(name) is not value:
                    with suppress(AttributeError, TypeError):
                        setattr(kind, name, value)


def _users_module(part: object) -> ModuleType | None:
    name = getattr(part.func if isinstance(part, partial) else part, "__module__", None) or ""
    module = sys.modules.get(name)
    file = getattr(module, "__file__", None)
    installed = not file or "site-packages" in file or name.partition(".")[0] in sys.stdlib_module_names
    return None if installed or name.startswith("cardkit.") else module
