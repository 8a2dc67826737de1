"""Playing a batch of numbered deals, with the same result in any thread or process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple, TypeVar

from cardkit.background.copying import random_modules
from cardkit.background.watchdog import Stalled, run_watched
from cardkit.coach.notices import compiling
from cardkit.coach.players import PlayerError, play_from_seat
from cardkit.coach.strategy import Player
from cardkit.game import Game
from cardkit.rules.options import Value
from cardkit.rules.position import Position, scores_of, won_by
from cardkit.shuffle import Shuffled

T = TypeVar("T")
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


def play_batch(job: Job, deals: Sequence[int]) -> list[Outcome]:
    game: Game | None = None

    def play(deal: int, seat: int) -> Outcome:
        nonlocal game
        rules, player, opponent = job.cast()
        game = Game(rules, job.options, Shuffled(deal, job.shuffle))
        if job.move_seconds is not None:
            for module in random_modules():
                module.seed((deal * rules.seats + seat) % 2**32)
        play_from_seat(game, seat, player, opponent)
        scores = scores_of(game.position)
        lead = scores[seat] - scores[1 - seat] if rules.seats > 1 else 0
        return Outcome(deal, won_by(game.position, seat), scores[seat], len(game.moves), seat, lead)

    def play_all() -> list[Outcome]:
        seats = range(job.cast()[0].seats)
        return [play(deal, seat) for deal in deals for seat in seats]

    if job.move_seconds is None:
        return play_all()
    with _RANDOM_IN_USE, _random_state_kept():
        return time_each_move(play_all, lambda: game, job.move_seconds, ", or raise move_seconds")


def time_each_move(
    play: Callable[[], T], playing: Callable[[], Game | None], seconds: float, advice: str = ""
) -> T:
    """Call `play`, but raise PlayerError if the game that is being played waits that long for a move."""
    try:
        return run_watched(
            play, lambda: (game := playing()) and not compiling() and (game, game.revision), seconds
        )
    except Stalled:
        game = playing()
        assert game
        raise PlayerError.at(
            game,
            f"the player never finished choosing a move (it had {seconds:g} seconds). "
            f"Look for an endless loop{advice}.",
        ) from None


@contextmanager
def _random_state_kept() -> Iterator[None]:
    ours, *numpy = random_modules()
    state, numpy_states = ours.getstate(), [module.get_state() for module in numpy]
    try:
        yield
    finally:
        ours.setstate(state)
        for module, numpy_state in zip(numpy, numpy_states, strict=True):
            module.set_state(numpy_state)
