"""Playing by rules of thumb, with no look at what the unseen cards might be."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cardkit.rules.position import Patience, Position, lead_of
from cardkit.rules.progress import Path, TooFar, Visited, gets_on, ways_on
from cardkit.shuffle import Generator

RuleOfThumb = Callable[[Any, str], Any]
"""Given a view and a move, says how much it likes the move: a number, or True or False. Its docstring says why."""
NEARBY = 1_000
"""How many positions a player looks through for a way on, once its rules only go round in circles."""


@dataclass(frozen=True)
class Thumb:
    """Ties that the rules leave go to the move that scores most, and then to the one listed first."""

    rules: Sequence[RuleOfThumb] = ()

    def pick(self, view: Any, moves: list[str], guess: Position | None) -> str:
        for rule in self.rules:
            if len(moves) > 1:
                liking = [rule(view, move) or 0 for move in moves]
                most = max(liking)
                moves = [move for move, liked in zip(moves, liking, strict=True) if liked == most]
        if len(moves) == 1 or guess is None:
            return moves[0]
        return max(moves, key=lambda move: lead_of(guess.after(move), guess.turn))

    def ranked(self, view: Any, moves: list[str]) -> list[str]:
        return sorted(moves, key=lambda move: [-(rule(view, move) or 0) for rule in self.rules])

    def __call__(self, view: Any, moves: list[str]) -> str | None:
        """Where the rules would go round in circles, it takes the shortest way on, or gives up."""
        guess = view.guess(Generator(0)) if hasattr(view, "guess") else None
        path = self.way_out(guess)
        return self.pick(view, moves, guess) if path is None else next(iter(path), None)

    def way_out(self, guess: Position | None) -> Path | None:
        """None unless the rules go round in circles. Then the shortest way on, which is empty if none is near."""
        if not (isinstance(guess, Patience) and guess.can_repeat and self._circles(guess)):
            return None
        with suppress(TooFar):
            for path, _ in ways_on(guess, NEARBY, giving_back=False):
                return path
        return ()

    def _circles(self, position: Patience) -> bool:
        visited, score, gaps = Visited(), position.score, position.view().gaps
        while moves := position.moves():
            if not visited.add(position):
                return True
            position = position.after(self.pick(position.view(), moves, position))
            if gets_on(position, score, gaps) or len(visited) > NEARBY:
                break
        return False
