"""Worksheets for a class, or in a number of versions, and their key."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, NamedTuple

from markupsafe import Markup

from cardkit.classroom.groups import NAME_LENGTH, Class
from cardkit.classroom.paper.entries import AWAY_FROM_PAPER, Entry, filled
from cardkit.classroom.paper.showing import Showing
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import MOST_TASKS, Assignment, class_of, find_assignment
from cardkit.drawing.ink import definitions_for, suit_styles, with_suits_marked
from cardkit.errors import BadOption, quoted
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_drills import Drill, alike
from cardkit.rules.options import Number
from cardkit.shuffle import Generator, secrets_from
from cardkit.typed import one_line

VERSIONS, BATCH = Number("Versions", 1, 200), Number("Batch", 1, 10**9)
MOST_PRINTED = 10_000
"""Tasks, on all the sheets together."""
MOST_REPEATS = 30
Work = Assignment | str | Sequence[Task] | Sequence[Sequence[Task]]


class Reader(NamedTuple):
    variant: int
    name: str = ""


@dataclass(frozen=True)
class Version:
    number: int
    entries: tuple[Entry, ...]
    names: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """Its letters come from the questions, so a key to other questions is seen not to match."""
        digest = sha256("".join(f"{entry.question}{entry.room}" for entry in self.entries).encode()).digest()
        return f"Version {self.number}-{''.join('BCDFGHJKLMNPRSTW'[byte % 16] for byte in digest[:3])}"


@dataclass(frozen=True)
class PrintRun:
    """All that is needed to make the pages. It holds no store, so a worker can make them."""

    title: str
    tasks: tuple[Task, ...]
    readers: tuple[Reader, ...]
    class_name: str = ""
    batch: int | None = None
    """For tasks that have not been set, what their drills and deals follow from."""

    def without_names(self) -> "PrintRun":
        return replace(self, readers=tuple(Reader(each.variant) for each in self.readers))

    def pages(self, key: bool = False, rules: bool = False) -> bytes:
        versions = self._versions()
        distinct = list({each.number: each for each in versions}.values())
        if key:
            body, footers = self._key(distinct), []
        else:
            names = [each.name for each in self.readers]
            sheets = list(zip(names, versions if self.class_name else distinct, strict=False))
            body = filled("sheets.html", run=self, sheets=sheets, rules=_rules_in(versions[0]) if rules else [])
            footers = [_css_text(name or version.label) for name, version in sheets]
        return filled(
            "page.html",
            title=f"{self.title}{': key' * key}",
            suit_styles=Markup(suit_styles()),
            art=Markup(definitions_for(body)),
            body=Markup(with_suits_marked(body)),
            footers=footers,
        ).encode()

    def _key(self, versions: Sequence[Version]) -> Markup:
        """An answer, or else a reason, that is the same in every version is given once."""
        shared, reasons = [], dict[Markup, list[int]]()
        for place, entries in enumerate(zip(*(each.entries for each in versions), strict=True)):
            if len({each.why for each in entries}) > 1:
                continue
            if len({each.answer for each in entries}) == 1:
                shared.append(place)
            elif entries[0].why:
                reasons.setdefault(entries[0].why, []).append(place + 1)
        return filled("key.html", run=self, versions=versions, shared=shared, reasons=reasons)

    def _prepared(self) -> Iterable[Task]:
        for place, task in enumerate(self.tasks, 1):
            if self.batch is not None:
                with secrets_from(f"worksheet {self.batch} {place}"):
                    task = task.prepared(len(self.readers), place)
            yield task

    def _versions(self) -> list[Version]:
        """Each reader's. Those with the same exercises share one."""
        tasks = list(self._prepared())
        entries: dict[tuple[int, Exercise | None], Entry] = {}
        found: dict[tuple[object, ...], Version] = {}
        versions = []

        for reader in self.readers:
            own = tuple(
                entries.setdefault((place, each), Entry(tasks[place], Showing(each) if each else None))
                for place, each in enumerate(self._exercises(tasks, reader.variant))
            )
            versions.append(found.setdefault(tuple(map(id, own)), Version(len(found) + 1, own)))
            versions[-1].names.extend([reader.name] if reader.name else [])
        return versions

    def _exercises(self, tasks: Sequence[Task], variant: int) -> list[Exercise | None]:
        made: list[Exercise | None] = []
        for place, task in enumerate(tasks, 1):
            if task.drill:
                made.append(_unrepeated(task.drill, Generator(f"{self.batch} {place} {variant}"), made))
            else:
                made.append(None if task.kind in AWAY_FROM_PAPER else task.exercise(variant))
        return made


def _unrepeated(drill: Drill, generator: Generator, earlier: Sequence[Exercise | None]) -> Exercise:
    """From a teacher's drill that has not been set. It may have few to give, so a repeat is the last resort."""
    for _ in range(MOST_REPEATS):
        exercise = drill.exercise(generator.below(2**32))
        if not any(other and alike(exercise, other) for other in earlier):
            break
    return exercise


def _rules_in(version: Version) -> list[object]:
    games = (each.shown.exercise.start.rules for each in version.entries if each.shown)
    return [rules for rules in dict.fromkeys(games) if rules.instructions]


def _css_text(text: str) -> Markup:
    return Markup("".join(f"\\{ord(letter):06x}" for letter in text))


def _tasks_in(work: object) -> tuple[Task, ...]:
    parts = work if isinstance(work, list | tuple) else [work]
    tasks: list[Any] = [task for part in parts for task in (part if isinstance(part, list | tuple) else [part])]
    if not all(isinstance(task, Task) for task in tasks):
        raise BadOption(
            f"A worksheet is made from set work, or from lesson, drill, deal, own or plan, not {quoted(work)}."
        )
    if not 0 < len(tasks) <= MOST_TASKS:
        raise BadOption(f"Choose from 1 to {MOST_TASKS} things to print. This has {len(tasks)}.")
    return tuple(task for at, task in enumerate(tasks) if task.kind != "exercise" or task not in tasks[:at])


def print_run(group: Class | str | int | None, work: Work, title: str = "", batch: int = 1) -> PrintRun:
    known = class_of(group) if isinstance(group, Class | str) else None
    if isinstance(work, str) and not known:
        raise BadOption(f"To print the work called {quoted(work)}, give its class.")
    if isinstance(work, Assignment | str):
        work = find_assignment(known, work) if known else work
    assigned = work if isinstance(work, Assignment) else None
    if known:
        if not (students := known.students()):
            raise BadOption(f"{known.name} has no students. Add some, or print a number of versions.")
        namesakes = Counter(each.name for each in students)
        readers = [
            Reader(
                assigned.variant(each.player) if assigned else at,
                each.label if namesakes[each.name] > 1 else each.name,
            )
            for at, each in enumerate(students)
        ]
    else:
        count = VERSIONS.whole("The number of versions", 1 if group is None else group)
        readers = [Reader(0 if assigned and assigned.same else at) for at in range(count)]
    tasks = assigned.tasks if assigned else _tasks_in(work)
    if len(tasks) * len(readers) > MOST_PRINTED:
        raise BadOption(
            f"{len(readers)} sheets of {len(tasks)} tasks are over the limit of {MOST_PRINTED:,} tasks."
        )
    title = one_line(title or (assigned.title if assigned else "Worksheet"), "title", NAME_LENGTH + 10)
    batch = BATCH.whole("The batch", batch)
    return PrintRun(title, tasks, tuple(readers), known.name if known else "", None if assigned else batch)


def worksheet(
    group: Class | str | int | None,
    work: Work,
    key: bool = False,
    *,
    title: str = "",
    batch: int = 1,
    rules: bool = False,
) -> bytes:
    """An HTML page to print: a sheet for each student of a class, or a number of versions, or else their `key`.

    `work` is set work, its title, or tasks from `lesson`, `drill`, `deal`, `own` or `plan`. Such tasks give the
    same questions every time, and another `batch` number gives others. `rules` adds each game's rules.
    """
    return print_run(group, work, title, batch).pages(bool(key), bool(rules))
