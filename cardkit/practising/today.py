"""The day's short list of drills and puzzles.

It is chosen by what was done before today, so it stays the same while the player works through it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice

from cardkit.errors import CardkitError
from cardkit.lessons.catalogue import find_exercise, skills
from cardkit.lessons.course import lessons_folder, lessons_in
from cardkit.lessons.exercise import Exercise
from cardkit.practising.mastery import drill_of, taught_ideas
from cardkit.practising.mistakes import MOST_PUZZLES, Reviewed, puzzle, reviewed_games
from cardkit.practising.spacing import due_dates
from cardkit.registry import GAMES
from cardkit.shuffle import Generator
from cardkit.store.attempts import Sitting, find_sittings
from cardkit.store.database import Store
from cardkit.store.players import LOCAL

MOST_DRILLS = 4


@dataclass(frozen=True)
class Task:
    id: str
    number: int
    title: str
    source: str
    """Why it is on the list."""
    make: Callable[[], Exercise]


class Today:
    def __init__(self, store: Store, player: str, day: date, others: Sequence[str] = ()) -> None:
        """`others` are the same person's other players, whose attempts count too."""
        self.day = day
        self._seed = f"{LOCAL if LOCAL in others else player} {day}"
        self.reviewed = reviewed_games(store, player)
        self._sittings = find_sittings(store, [player, *others], as_one=True)
        self._earlier = [each for each in self._sittings if each.day < day]
        self._now = {(each.exercise, each.number): each for each in self._sittings if each.day == day}
        self.tasks = self._first(MOST_DRILLS, self._drills())
        self.tasks += self._first(MOST_PUZZLES, self._puzzles(), _can_be_made)
        self.left = [task for task in self.tasks if not ((tried := self._tried(task)) and tried.solved)]

    @property
    def next_due(self) -> date | None:
        return min(_due(self._sittings).values(), default=None)

    def _tried(self, task: Task) -> Sitting | None:
        return self._now.get((task.id, task.number))

    def _first(self, count: int, tasks: Iterator[Task], usable: Callable[[Task], bool] = bool) -> list[Task]:
        """One that has been tried keeps its place, so that the list has an end."""
        every = list({task.id: task for task in tasks}.values())
        kept = list(islice(filter(usable, sorted(every, key=lambda task: not self._tried(task))), count))
        return [task for task in every if task in kept]

    def _drills(self) -> Iterator[Task]:
        due, titles, lessons = _due(self._earlier), skills(), lessons_in(lessons_folder())
        homes = {drill: lesson.title for lesson in lessons for drill in lesson.drills}
        solved = {each.exercise for each in self._sittings if each.solved}
        met = {each.exercise for each in self._sittings}
        met |= {
            drill for each in lessons if each.exercises and solved >= {*each.exercises} for drill in each.drills
        }
        met |= {
            drill_of(idea) or "" for each in taught_ideas().values() for idea in each if idea.step in solved
        }
        dates = {drill: due.get(drill, self.day) for drill in titles if drill in met}
        for drill in sorted(dates, key=dates.__getitem__):
            if dates[drill] <= self.day:
                number = Generator(f"{self._seed} {drill}").below(10**9)
                source = f"A drill from “{homes[drill]}”" if drill in homes else "A drill"
                yield Task(drill, number, titles[drill], source, partial(find_exercise, drill, number))

    def _puzzles(self) -> Iterator[Task]:
        """The best of each game before the second of any. One comes back until it is solved at the first try."""
        learned = {each.exercise for each in self._earlier if each.first_try}
        for rank in range(MOST_PUZZLES):
            for game in self.reviewed:
                if rank < len(game.mistakes) and game.mistakes[rank].id not in learned:
                    yield self._puzzle(game, rank)

    def _puzzle(self, game: Reviewed, rank: int) -> Task:
        mistake, number = game.mistakes[rank], self.day.toordinal()  # so that an old hint does not count today
        return Task(
            mistake.id,
            number,
            f"{GAMES[game.game].rules.title}, move {mistake.index + 1}",
            f"A puzzle from your game of {game.day.day} {game.day:%B}",
            lambda: puzzle(game, mistake).named(mistake.id, number),
        )


def _can_be_made(task: Task) -> bool:
    """A teacher may have changed a game's rules since it was played, and such a puzzle would hold up the list."""
    try:
        task.make()
    except CardkitError:
        return False
    return True


def _due(sittings: Sequence[Sitting]) -> dict[str, date]:
    drills = skills()
    return due_dates(each for each in sittings if each.exercise in drills)
