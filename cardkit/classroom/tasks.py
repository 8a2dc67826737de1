"""The things that can be set. A task and a student's variant give the same exercise every time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from cardkit.classroom.drawn import Drawn, Needs, draw, needs_of, opened, text_of
from cardkit.classroom.program_steps import steps_in
from cardkit.coach.players import play_out
from cardkit.errors import BadExercise, BadOption, UnknownGame, quoted
from cardkit.game import Game, choose_options, choose_shuffle
from cardkit.lessons.catalogue import exercise_ids, find_exercise, origin_of, skills
from cardkit.lessons.course import Lesson, lessons_folder, lessons_in
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.goals import win
from cardkit.lessons.move_exercises import WholeDeal
from cardkit.lessons.own_drills import Drill
from cardkit.registry import find_rules, game_for_two, not_loaded
from cardkit.rules.options import Number
from cardkit.shuffle import Generator, Shuffled, secret_seed

COUNT = Number("Count", 1, 20)
MOST_DEALS = 40
"""A bigger class shares this many deals."""
MOST_TRIES = 3_000
"""Under the hardest rules, the search stops here with the deals that it has."""
PROGRAM_ADVICE = "Do it in the lab Write a player, and hand in your player's .py file."


@dataclass(frozen=True)
class Task:
    kind: Literal["exercise", "drill", "deal", "own", "table", "program"]
    name: str
    """The exercise's or the drill's id. Attempts are kept under it."""
    title: str
    source: str = ""
    """A lesson's notebook, a deal's or a table's game, or a teacher's exercise as text."""
    rules: str = "house"
    seeds: tuple[str, ...] = ()
    """Secret. A drill has one, and a deal has one for each deal that students may get."""
    drawn: Drawn | None = None
    """The exercises of a teacher's drill, once it is set."""
    drill: Drill | None = field(default=None, repr=False)
    """The drill itself, until then."""

    @cached_property
    def needs(self) -> Needs:
        if self.kind == "own":
            return needs_of(self.drawn.texts if self.drawn else (self.source,))
        if self.kind in ("deal", "table"):
            return Needs(games=(self.source,) if self.source else ())
        return Needs(ids=() if self.kind == "program" else (self.name,))

    @property
    def game(self) -> str:
        """The game that a deal, a table or a teacher's exercise names, if any. Of several, one that is lacking."""
        return min(self.needs.games, key=_is_loaded, default="")

    @property
    def lacking(self) -> str:
        """Why this task cannot be played or marked here, if it cannot."""
        return not_loaded(game) if (game := self.game) and not _is_loaded(game) else ""

    def number(self, variant: int) -> int | None:
        return Generator(f"{self.seeds[0]}/{variant}").below(2**32) if self.kind == "drill" else None

    def exercise(self, variant: int) -> Exercise:
        if self.lacking:
            raise UnknownGame(self.lacking, self.game)
        if self.kind == "program":
            raise BadExercise(f"{self.title} has no board. {PROGRAM_ADVICE}")
        if self.kind == "deal":
            seed = self.seeds[variant % len(self.seeds)]
            return _whole_deal(self.name, self.title, self.source, self.rules, seed)
        if self.kind == "own":
            return _own(self.name, self.drawn.text(variant) if self.drawn else self.source)
        return find_exercise(self.name, self.number(variant))

    def prepared(self, variants: int, place: int) -> "Task":
        """With its secrets drawn. For a deal, that is a search which can take some seconds."""
        if self.kind == "drill":
            return replace(self, seeds=(secret_seed(),))
        if self.kind == "exercise" and (text := _only_here(self.name, None)):
            return Task("own", f"own {place}", self.title, text)
        if self.kind in ("exercise", "program"):
            return self
        seeds = _winnable(self.source, self.rules, min(variants, MOST_DEALS)) if self.kind == "deal" else ()
        return replace(self, name=f"{self.kind} {place}", seeds=seeds)


def with_drills_drawn(tasks: Sequence[Task], students: int | None) -> list[Task]:
    """Each drill that only this process has becomes a teacher's exercises. They share a title, as mistakes go by it."""
    listed = {name: _listed_drill(name) for name in {task.name for task in tasks if task.kind == "drill"}}
    drills = [listed[task.name] if task.kind == "drill" else task.drill for task in tasks]
    counts = Counter(filter(None, drills))
    turns = {each: iter(draw(each.exercise, count, students)) for each, count in counts.items()}
    return [
        Task("own", "", each.name, (drawn := next(turns[each])).texts[0], drawn=drawn) if each else task
        for task, each in zip(tasks, drills, strict=True)
    ]


def _listed_drill(name: str) -> Drill | None:
    if not _only_here(name, 1):
        return None
    return Drill(skills()[name], lambda generator: find_exercise(name, generator.below(2**32)))


def _only_here(name: str, number: int | None) -> str:
    """An exercise as text, if it can be written out and its id would mean nothing to another process."""
    if (origin := origin_of(name)).shipped or origin.loaded:
        return ""
    text = text_of(find_exercise(name, number))
    return "" if needs_of((text,)).ids else text


def _is_loaded(game: str) -> bool:
    try:
        return bool(find_rules(game))
    except UnknownGame:
        return False


def course() -> list[Lesson]:
    """The lessons that can be set, each with only the catalogue's own exercises and drills."""
    exercises, drills = exercise_ids(), skills()
    known = [
        replace(
            each,
            exercises=tuple(name for name in each.exercises if name in exercises),
            drills=tuple(name for name in each.drills if name in drills),
        )
        for each in lessons_in(lessons_folder())
    ]
    return [each for each in known if each.exercises or steps_in(each)]


def lesson(name: str) -> list[Task]:
    """All of a lesson's exercises. Its name is its number, or its notebook's name without the number."""
    names = []
    for each in course():
        number, _, short = each.file.removesuffix(".ipynb").partition("-")
        if str(name).lstrip("0") == number.lstrip("0") or name in (short, each.file):
            asked = [Task("exercise", one, find_exercise(one).title, each.file) for one in each.exercises]
            return asked + [Task("program", one, title, each.file) for one, title in steps_in(each).items()]
        names.append(short)
    raise BadOption(f"There is no lesson {quoted(name)} with exercises. The lessons are: {', '.join(names)}.")


def exercise(name: str) -> list[Task]:
    """One of the course's exercises, by id."""
    home = next((each.file for each in course() if name in each.exercises), "")
    return [Task("exercise", name, find_exercise(name).title, home)]


def drill(skill: str | Drill, count: int = 5) -> list[Task]:
    """Exercises from one of the course's drills, by id, or from one that `cardkit.new_drill` made."""
    if isinstance(skill, Drill):
        return [Task("own", "", skill.name, text_of(skill.exercise(1)), drill=skill)] * _checked(count)
    if not isinstance(skill, str) or skill not in skills():
        raise BadOption(f"There is no drill {quoted(skill)}. The drills are: {', '.join(skills())}.")
    return [Task("drill", skill, f"{skills()[skill]} {number}") for number in range(1, _checked(count) + 1)]


def deal(game: str, rules: str = "house", count: int = 1) -> list[Task]:
    """Whole deals of a patience, each of which the `tips` player wins without seeing a hidden card."""
    kind = find_rules(game, rules)
    if kind.seats > 1:
        raise BadOption(f"{kind.title} cannot be set as a whole deal. Choose a patience.")
    choose_options(kind, rules, {})
    title = f"Win a game of {kind.title}" + f" ({rules} rules)" * (rules != "house")
    return [Task("deal", "", title, kind.name, rules)] * _checked(count)


def own(written: Exercise | Drill) -> list[Task]:
    """An exercise from `cardkit.new_exercise`, or one for each student from `cardkit.new_drill`."""
    if isinstance(written, Drill):
        return drill(written, 1)
    if not isinstance(written, Exercise):
        raise BadOption(f"own needs an exercise from cardkit.new_exercise, not {quoted(written)}.")
    opened(text := text_of(written))  # so that the teacher, not the class, finds out if it cannot be opened
    return [Task("own", "", written.title, text)]


def table(game: str | None = None, rules: str = "house") -> list[Task]:
    """One hand of a game for two, against a classmate."""
    kind = game_for_two(game, rules)
    choose_options(kind, rules, {})
    title = kind.title + f" ({rules} rules)" * (rules != "house" and not kind.variant_of)
    source = kind.name if game or kind.variant_of else ""
    return [Task("table", "", f"Play a hand of {title} with a classmate", source, rules)]


def _checked(count: int) -> int:
    return COUNT.whole("The number of exercises or deals", count)


def _secret_game(game: str, rules: str, seed: str) -> Game:
    kind = find_rules(game)
    return Game(kind, choose_options(kind, rules, {}), Shuffled(seed, choose_shuffle(kind, None)))


def _winnable(game: str, rules: str, wanted: int) -> tuple[str, ...]:
    found: list[str] = []
    for _ in range(MOST_TRIES):
        if play_out(_secret_game(game, rules, seed := secret_seed()), "tips").status == "won":
            found.append(seed)
        if len(found) == wanted:
            break
    if not found:
        raise BadOption(
            f"No deal of {find_rules(game).title} that the tips win was found. Try the other rules."
        )
    return tuple(found)


@lru_cache(maxsize=512)
def _whole_deal(name: str, title: str, game: str, rules: str, seed: str) -> Exercise:
    return WholeDeal(
        id=name,
        title=title,
        task="This deal can be won by following the tips, without knowing any hidden card.",
        start=_secret_game(game, rules, seed),
        goal=win(),
        nudge="Look at every card that can move, and at what it would cover.",
        why="You won.",
    )


@lru_cache(maxsize=2048)
def _own(name: str, text: str) -> Exercise:
    return opened(text).named(name)
