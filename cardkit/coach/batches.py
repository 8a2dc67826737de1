"""Playing a batch of numbered deals, with the same result in any thread or process."""

import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from types import ModuleType
from typing import NamedTuple

from cardkit.coach.players import PlayerError, play_from_seat
from cardkit.coach.strategy import Player
from cardkit.coach.watchdog import Stalled, run_watched
from cardkit.game import Game
from cardkit.games.options import Value
from cardkit.games.position import Position, scores_of, won_by
from cardkit.shuffle import Shuffled

Cast = tuple[type[Position], Player, Player]
"""The rules, the player and its opponent."""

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
        try:
            run_watched(self.play, lambda: self.game and (self.game, self.game.revision), move_seconds)
        except Stalled:
            assert self.game
            raise PlayerError.at(
                self.game,
                f"the player never finished choosing a move (it had {move_seconds:g} seconds). "
                "Look for an endless loop, or raise move_seconds.",
            ) from None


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
