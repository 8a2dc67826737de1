"""The tries in hand-in files, as they are kept for marking."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from cardkit.errors import IllegalMove, UnreadableMove
from cardkit.lessons.exercise import Exercise, Verdict
from cardkit.lessons.questions import UNREADABLE
from cardkit.store.database import Store


class Try(NamedTuple):
    task: int
    moves: str
    answer: str
    help: int
    only_help: bool
    made: float
    """By the student's clock."""


class HandedTry(NamedTuple):
    id: int
    player: str
    variant: int
    tried: Try
    moment: float
    """When it counts as made."""
    collected: float
    """When the teacher first had it, by the teacher's clock."""


def keep_tries(
    store: Store, assignment: str, player: str, variant: int, tries: Sequence[Try], now: float
) -> int:
    """Returns how many were new. Whatever its clock said, none was made after the next one, or after now."""
    moments = [*accumulate((each.made for each in reversed(tries)), min, initial=now)][:0:-1]
    sql = f"INSERT INTO handed_tries VALUES (NULL{', ?' * 11})"
    sql += " ON CONFLICT DO UPDATE SET moment = min(moment, excluded.moment)"  # whichever file comes first
    with store.transaction():
        before = tally(store, assignment)[0]
        for tried, moment in zip(tries, moments, strict=True):
            store.query(sql, assignment, player, variant, *tried, moment, now)
        return tally(store, assignment)[0] - before


def handed_tries(store: Store, assignment: str, player: str | None = None) -> list[HandedTry]:
    """The oldest first."""
    sql = "SELECT * FROM handed_tries WHERE assignment = ?1 AND (?2 IS NULL OR player = ?2) ORDER BY moment, id"
    return [
        HandedTry(
            row["id"],
            row["player"],
            row["variant"],
            Try(*(row[name] for name in Try._fields)),
            row["moment"],
            row["collected"],
        )
        for row in store.query(sql, assignment, player)
    ]


def tally(store: Store, assignment: str) -> tuple[int, float]:
    """It changes whenever tries are kept or dropped."""
    sql = "SELECT count(*), max(collected) FROM handed_tries WHERE assignment = ?"
    count, latest = store.query(sql, assignment)[0]
    return count, latest


def drop_tries(store: Store, assignment: str, player: str) -> None:
    store.query("DELETE FROM handed_tries WHERE assignment = ? AND player = ?", assignment, player)


def damage_in(exercise: Exercise, moves: Sequence[str], answer: str, verdict: Verdict | None) -> str:
    """What shows that no board recorded this try, if anything does."""
    if verdict and verdict.right:
        return ""
    if verdict and verdict.mistake == UNREADABLE:
        return verdict.text
    if not moves:
        return "" if verdict else "It has no move or answer."
    try:
        exercise.replay(moves[:-1])
    except IllegalMove as error:  # a board would have stopped there
        return str(error)
    try:
        exercise.replay(moves)
    except IllegalMove as error:  # trying such a move is one way to be wrong
        return str(error) if isinstance(error, UnreadableMove) else ""
    return ""
