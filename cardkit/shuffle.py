"""Shuffles that give the same cards on every machine, for ever. Golden tests pin them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from random import SystemRandom
from struct import unpack
from typing import TypeVar

from cardkit.cards import Cards

T = TypeVar("T")
RIFFLES = 3
SMALLEST_CUT = 5
_repeatable: ContextVar[Iterator[str]] = ContextVar("repeatable")


class Generator:
    """Random numbers from SHA-256 of "seed:hand:counter", read as big-endian 32-bit words."""

    def __init__(self, seed: int | str, hand: int = 1) -> None:
        self._words: Iterator[int] = (
            word
            for block in count()
            for word in unpack(">8I", sha256(f"{seed}:{hand}:{block}".encode()).digest())
        )

    def below(self, limit: int) -> int:
        """A uniform whole number from 0 to limit - 1."""
        fair = 2**32 - 2**32 % limit  # words past this would favour the low numbers
        while (word := next(self._words)) >= fair:
            pass
        return word % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        """A uniform shuffle (Fisher-Yates)."""
        mixed = list(items)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.below(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return tuple(mixed)

    def riffled(self, items: Sequence[T]) -> tuple[T, ...]:
        """One Gilbert-Shannon-Reeds riffle: a coin says which packet fills each place."""
        coins = [self.below(2) for _ in items]
        split = coins.count(0)
        packets = iter(items[:split]), iter(items[split:])
        return tuple(next(packets[coin]) for coin in coins)

    def cut(self, items: Sequence[T]) -> tuple[T, ...]:
        at = SMALLEST_CUT + self.below(len(items) - 2 * SMALLEST_CUT + 1)
        return (*items[at:], *items[:at])


def secret_seed() -> str:
    """256 bits, for deals that no player may look up."""
    seeds = _repeatable.get(None)
    return next(seeds) if seeds else SystemRandom().randbytes(32).hex()


@contextmanager
def secrets_from(seed: str) -> Iterator[None]:
    """For work that is stored nowhere, yet must be made twice: here this thread's secrets follow from `seed`."""
    token = _repeatable.set(sha256(f"{seed}:{number}".encode()).hexdigest() for number in count())
    try:
        yield
    finally:
        _repeatable.reset(token)


@dataclass(frozen=True)
class Shuffled:
    """Decks drawn from a seed: a public deal number, or a secret string."""

    seed: int | str
    shuffle: str

    def deck(self, pack: Cards, hand: int = 1) -> Cards:
        generator = Generator(self.seed, hand)
        if self.shuffle == "random":
            return generator.shuffled(pack)
        for _ in range(RIFFLES):
            pack = generator.riffled(pack)
        return generator.cut(pack)


@dataclass(frozen=True)
class Stacked:
    """Decks given card by card, one for each hand."""

    decks: tuple[Cards, ...]

    def deck(self, pack: Cards, hand: int = 1) -> Cards:
        return self.decks[hand - 1]


Dealer = Shuffled | Stacked
