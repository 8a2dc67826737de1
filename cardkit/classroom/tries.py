"""One student's tries at an assignment, ready to be replayed."""

from contextlib import suppress
from dataclasses import dataclass

from cardkit.classroom.groups import Student
from cardkit.classroom.handed_tries import damage_in, handed_tries
from cardkit.classroom.marks import task_places
from cardkit.classroom.pairing import forfeited, hands_from, last_played, tables_of
from cardkit.classroom.progress import GAVE_UP, UNMARKED
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import Assignment
from cardkit.errors import IllegalMove
from cardkit.game import Game
from cardkit.lessons.exercise import Exercise, Moves, Verdict
from cardkit.store.attempts import HELPED, find_attempts
from cardkit.store.database import Store
from cardkit.store.match import Match


@dataclass(frozen=True)
class Tried:
    id: str
    place: int
    task: Task
    variant: int
    made: float
    moves: Moves = ()
    answer: str = ""
    helped: bool = False
    unfinished: bool = False
    match: Match | None = None
    handed_in: bool = False

    @property
    def exercise(self) -> Exercise:
        return self.task.exercise(self.variant)

    def verdict(self) -> Verdict | None:
        return None if self.match else self.exercise.judge(self.moves, self.answer)

    def outcome(self) -> str:
        if self.task.lacking:
            return f"{UNMARKED}. {self.task.lacking.removesuffix('.')}"
        if self.match and forfeited(self.match):
            return "no mark: the computer played most of their cards"
        if self.match:
            return "played out" if self.match.game.status == "over" else "still playing"
        verdict = self.verdict()
        if self.handed_in and damage_in(self.exercise, self.moves, self.answer, verdict):
            return "damaged, and not counted"
        if verdict:
            return ("right" if verdict.right else f"wrong: {verdict.mistake}") + ", with help" * self.helped
        return "still playing" if self.unfinished else GAVE_UP

    def game(self) -> Game:
        if self.match:
            return self.match.game
        game = self.exercise.replay()
        with suppress(IllegalMove):  # trying such a move is one way to be wrong
            for move in self.moves:
                game.play(move)
        return game


def tries_of(store: Store, work: Assignment, student: Student) -> list[Tried]:
    """The oldest first, with any that is still being played."""
    variant, player, tries = work.variant(student.player), student.player, []
    places = task_places(work, variant)
    for each in find_attempts(store, player=player, assignment=work.id):
        if each.result != HELPED and (at := places.get((each.exercise, each.number))) is not None:
            given = each.moves, each.answer, each.help > 0
            tries.append(Tried(str(each.id), at, work.tasks[at], variant, each.made, *given))
    for handed in handed_tries(store, work.id, player):
        if not (tried := handed.tried).only_help:
            where = tried.task, work.tasks[tried.task], handed.variant, handed.moment
            given = tuple(tried.moves.split()), tried.answer, tried.help > 0
            tries.append(Tried(f"handed{handed.id}", *where, *given, handed_in=True))
    sql = "SELECT task, state, updated FROM begun WHERE assignment = ? AND player = ? AND state != ''"
    for at, state, updated in store.query(sql, work.id, player):
        task = work.tasks[at]
        if task.kind != "table" or task.lacking:
            tries.append(Tried(f"now{at}", at, task, variant, updated, tuple(state.split()), unfinished=True))
            continue
        tables = tables_of(store, work, at, player)
        for number, match in enumerate(each for table in tables for each in hands_from(store, player, table)):
            made = match.ended_at() or last_played(store, match.id)[1]
            tries.append(Tried(f"now{at}" + f"-{number}" * (number > 0), at, task, variant, made, match=match))
    return sorted(tries, key=lambda each: each.made)
