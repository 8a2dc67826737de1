"""Handed-in players as they are kept: each one's source, and what it did at each step when it was run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardkit.errors import StoreError
from cardkit.formats import Format
from cardkit.store.database import Store

PROGRAM = Format("cardkit-program", 1, "record of a player", StoreError, most_bytes=10_000_000)


class Step(NamedTuple):
    name: str
    """The same as its task's."""
    passed: bool
    reason: str


@dataclass(frozen=True)
class Program:
    file: str
    source: str
    steps: tuple[Step, ...]
    """Every one of the lab's, in order, whichever were set."""
    stopped: bool = False
    """Whether it crashed, met a limit or could not be loaded, which may be the machine's doing."""

    @property
    def reached(self) -> int:
        """The number of the last step that it passed."""
        return max((number for number, step in enumerate(self.steps, 1) if step.passed), default=0)

    def earned(self) -> dict[str, Step]:
        """A player that beats the tips need not always score, so a step is also earned by passing a later one."""
        outgrown = f"It counts, since this player passes step {self.reached}."
        return {
            step.name: Step(step.name, True, outgrown) if number < self.reached and not step.passed else step
            for number, step in enumerate(self.steps, 1)
        }

    def dumps(self) -> str:
        return PROGRAM.dumps(vars(self) | {"steps": [step._asdict() for step in self.steps]})


def load_program(text: str) -> Program:
    saved = PROGRAM.loads(text)
    try:
        return Program(steps=tuple(Step(**step) for step in saved.pop("steps")), **saved)
    except (KeyError, TypeError):
        raise PROGRAM.damaged("restore a backup.") from None


class KeptProgram(NamedTuple):
    id: int
    player: str
    program: Program
    collected: float
    """When the teacher first had it, by the teacher's clock."""


def kept_programs(store: Store, assignment: str, player: str | None = None) -> list[KeptProgram]:
    """The oldest first."""
    sql = "SELECT * FROM programs WHERE assignment = ?1 AND (?2 IS NULL OR player = ?2) ORDER BY collected, id"
    return [
        KeptProgram(row["id"], row["player"], load_program(row["record"]), row["collected"])
        for row in store.query(sql, assignment, player)
    ]


def best_of(kept: Sequence[KeptProgram]) -> KeptProgram:
    """Of equals, the first that passed a step, or else the newest, whose faults are the ones to mend."""
    best = max(kept, key=lambda each: each.program.reached)
    return best if best.program.reached else kept[-1]


def keep_program(store: Store, assignment: str, player: str, program: Program, now: float) -> bool:
    """Returns whether it was new. A second run of one source replaces the first only if it got further."""
    with store.transaction():
        same = [
            each for each in kept_programs(store, assignment, player) if each.program.source == program.source
        ]
        if any(_standing(each.program) >= _standing(program) for each in same):
            return False
        # A run is long, and the student or the work may have been deleted meanwhile.
        added = store.query(
            """INSERT INTO programs SELECT NULL, assignments.id, player, ?, ?
            FROM assignments JOIN students USING (class) WHERE assignments.id = ? AND player = ? RETURNING id""",
            program.dumps(),
            same[0].collected if same else now,
            assignment,
            player,
        )
        for each in same:
            store.query("DELETE FROM programs WHERE id = ?", each.id)
        return bool(added)


def _standing(program: Program) -> tuple[int, bool]:
    return program.reached, not program.stopped


def program_tally(store: Store, assignment: str) -> tuple[object, ...]:
    """It changes whenever players are kept or dropped."""
    sql = "SELECT count(*), max(id), max(collected) FROM programs WHERE assignment = ?"
    return tuple(store.query(sql, assignment)[0])


def drop_programs(store: Store, assignment: str, player: str) -> None:
    store.query("DELETE FROM programs WHERE assignment = ? AND player = ?", assignment, player)
