"""An exercise's moves, kept from one visit to the next. They are not an attempt, so no mark depends on them."""

import json
from contextlib import suppress
from hashlib import sha256

from cardkit.errors import IllegalMove, StoreError
from cardkit.lessons.exercise import Exercise, Moves
from cardkit.store.database import Store
from cardkit.store.progress import TryKey, keep_moves, kept_moves


class KeptTry:
    """Play goes on if the store fails, and the next move that can be kept brings the others with it."""

    def __init__(self, store: Store, player: str, exercise: Exercise, assignment: str | None) -> None:
        self.store, self.exercise = store, exercise
        self.key = TryKey(player, exercise.id, exercise.number, assignment)
        saved = json.loads(exercise.start.dumps())
        self.start = sha256(json.dumps([saved["start"], saved["moves"]]).encode()).hexdigest()[:16]
        self.known: Moves = ()
        """What this window last read or wrote."""

    def news(self) -> Moves:
        """The try as an earlier visit or another window left it, or no moves if there is none to catch up with."""
        with suppress(StoreError, IllegalMove):
            if (kept := kept_moves(self.store, self.key, self.start)) != self.known:
                self.known = kept
                self.exercise.replay(kept)
                return kept
        return ()

    def keep(self, moves: Moves) -> None:
        with suppress(StoreError):
            if moves != self.known:
                keep_moves(self.store, self.key, self.start, moves)
                self.known = moves
