"""Work that is set for a class."""

import secrets
import time
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from datetime import time as clock
from itertools import product
from typing import Any

from cardkit.classroom.drawn import MOST_DRAWN, Drawn
from cardkit.classroom.groups import NAME_LENGTH, Class, find_class
from cardkit.classroom.tasks import Task, with_drills_drawn
from cardkit.errors import BadOption, CardkitError, UnknownGame, quoted
from cardkit.formats import Format
from cardkit.lessons.catalogue import origin_of
from cardkit.own_games import Origin, origin_of_game
from cardkit.registry import find_rules
from cardkit.shuffle import Generator
from cardkit.typed import one_line

ASSIGNMENT = Format("cardkit-assignment", 2, "assignment", CardkitError, most_bytes=50_000_000)
MOST_TASKS = 200
Due = str | date | None


@dataclass(frozen=True, repr=False)
class Assignment:
    id: str
    title: str
    tasks: tuple[Task, ...]
    hints: bool = True
    due: float | None = None
    same: bool = False
    """Whether everyone gets the same drills and deals."""
    chat: bool = False
    """Whether students may chat at tables for two."""
    variants: dict[str, int] = field(default_factory=dict)
    """A different number for each player who was in the class when the work was set."""

    def variant(self, player: str) -> int:
        """Whoever is not listed keeps clear of the exercises that were drawn for the class, which a link leaves out."""
        least = MOST_DRAWN if any(task.drawn for task in self.tasks) else 0
        return 0 if self.same else self.variants.get(player, max(least, Generator(player).below(2**32)))

    @property
    def due_text(self) -> str:
        return "" if self.due is None else _in_words(self.due)

    def is_late(self, moment: float) -> bool:
        return self.due is not None and moment > self.due

    @property
    def overdue(self) -> bool:
        return self.is_late(time.time())

    @property
    def lacking(self) -> str:
        """Why this work cannot be marked here, if it cannot."""
        return next((task.lacking for task in self.tasks if task.lacking), "")

    def require_games(self) -> None:
        if self.lacking:
            raise UnknownGame(f"{self.title} cannot be marked. {self.lacking}")

    def teachers_own(self) -> dict[str, Origin]:
        """Each game, exercise and drill that this work names and cardkit does not ship, with where it is from."""
        named = (product(task.needs.games, (None, *task.needs.rule_sets)) for task in self.tasks)
        games = (find_rules(*pair) for pairs in named for pair in pairs)
        origins = {rules.title: origin_of_game(rules.name) for rules in games}
        origins |= {name: origin_of(name) for task in self.tasks for name in task.needs.ids}
        return {name: origin for name, origin in origins.items() if not origin.shipped}

    def dumps(self) -> str:
        """In version 1 if that can hold it, so that a site or a student with an earlier cardkit can open it."""
        drawn = list(dict.fromkeys(task.drawn.texts for task in self.tasks if task.drawn))
        body = {name: getattr(self, name) for name in self.__dataclass_fields__}
        body["tasks"] = [_saved_task(task, drawn) for task in self.tasks]
        if drawn or any(task.kind == "program" for task in self.tasks):
            return ASSIGNMENT.dumps(body | {"drawn": drawn})
        return replace(ASSIGNMENT, version=1).dumps(body)

    def __repr__(self) -> str:
        due = f", due {self.due_text}" * bool(self.due) + ", which has passed" * self.overdue
        return f"<Assignment {self.title}: {len(self.tasks)} tasks{due}>"


def _saved_task(task: Task, drawn: list[tuple[str, ...]]) -> dict[str, object]:
    saved = {name: getattr(task, name) for name in ("kind", "name", "title", "source", "rules", "seeds")}
    if task.drawn:
        saved["drawn"] = drawn.index(task.drawn.texts), task.drawn.turn, task.drawn.turns
    return saved


def _loaded_task(saved: dict[str, Any], drawn: dict[int, tuple[str, ...]]) -> Task:
    share = None
    if "drawn" in saved:
        place, turn, turns = saved.pop("drawn")
        if not (drawn[place] and type(turn) is type(turns) is int and 0 <= turn < turns):
            raise ValueError(turn)
        share = Drawn(drawn[place], turn, turns)
    return Task(seeds=tuple(saved.pop("seeds")), drawn=share, drill=None, **saved)


def load_assignment(text: str) -> Assignment:
    saved = ASSIGNMENT.loads(text)
    try:
        drawn = dict(enumerate(map(tuple, saved.pop("drawn", ()))))
        tasks = tuple(_loaded_task(task, drawn) for task in saved.pop("tasks"))
        return Assignment(tasks=tasks, **saved)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ASSIGNMENT.damaged("ask your teacher for a new copy.") from None


def class_of(group: Class | str) -> Class:
    """A name stands for the class in the usual data folder."""
    if isinstance(group, str):
        return find_class(group)
    if not isinstance(group, Class):
        raise BadOption(f"The class comes first, from make_class or find_class, not {quoted(group)}.")
    return group


def checked_work(assignment: object) -> Assignment:
    """For a call that is given no class in which to look a title up."""
    if not isinstance(assignment, Assignment):
        raise BadOption(f"This needs work from set_work or find_assignment, not {quoted(assignment)}.")
    return assignment


def read_due(due: Due) -> float | None:
    """A date means the end of that day, by this machine's clock."""
    if not due:
        return None
    try:
        if isinstance(due, str):
            due = (
                date.fromisoformat(due.strip())
                if len(due.strip()) <= 10
                else datetime.fromisoformat(due.strip())
            )
        return (due if isinstance(due, datetime) else datetime.combine(due, clock(23, 59, 59))).timestamp()
    except (ValueError, TypeError, OverflowError, OSError):
        raise BadOption(f"Write the due date as 2031-03-25 or 2031-03-25 16:00, not {quoted(due)}.") from None


def past_due_warning(due: Due) -> str:
    """What to tell a teacher who chooses this date, if it has passed."""
    moment = read_due(due)
    if moment is None or moment >= time.time():
        return ""
    return f"{_in_words(moment)} has passed, so nothing solved after it earns a mark."


def _in_words(moment: float) -> str:
    return time.strftime("%a %d %b %Y, %H:%M", time.localtime(moment))


def prepare(
    players: Sequence[str],
    title: str,
    parts: Iterable[Sequence[Task]],
    due: Due,
    hints: bool,
    same: bool,
    chat: bool,
) -> Assignment:
    """Draw the secrets and find the deals. It needs no store, so a worker can do it."""
    title, deadline, chosen = one_line(title, "title", NAME_LENGTH), read_due(due), dict[object, Task]()
    for part in parts:
        if not isinstance(part, list | tuple) or not all(isinstance(task, Task) for task in part):
            raise BadOption(
                f"Work comes from lesson, drill, deal, own or table, not {quoted(part)}. "
                "Give an exercise of your own to classroom.own, and a drill to classroom.drill."
            )
        for task in part:  # results are kept by name, so a second such task could never be marked
            chosen.setdefault(task.name if task.kind in ("exercise", "program") else len(chosen), task)
    tasks = list(chosen.values())
    if not 0 < len(tasks) <= MOST_TASKS:
        raise BadOption(f"Choose from 1 to {MOST_TASKS} things to do. This has {len(tasks)}.")
    tasks = with_drills_drawn(tasks, None if same else len(players))
    ready = tuple(task.prepared(1 if same else max(1, len(players)), at) for at, task in enumerate(tasks, 1))
    variants = {player: at for at, player in enumerate(players)}
    return Assignment(
        secrets.token_hex(6), title, ready, bool(hints), deadline, bool(same), bool(chat), variants
    )


def set_work(
    group: Class | str,
    title: str,
    *parts: Sequence[Task],
    due: Due = None,
    hints: bool = True,
    same: bool = False,
    chat: bool = False,
) -> Assignment:
    """Each part comes from `plan`, `lesson`, `exercise`, `drill`, `deal`, `own` or `table`."""
    group = class_of(group)
    players = [each.player for each in group.students()]
    work = prepare(players, title, parts, due, hints, same, chat)
    _require_reach(work)
    return publish(group, work)


def _require_reach(work: Assignment) -> None:
    """Students work in other processes, which have only what cardkit ships and what games files register."""
    for name, origin in work.teachers_own().items():
        if origin.module:
            advice = f"Students will have {name} only if the server or site is given it with --games FILE."
            warnings.warn(advice, stacklevel=3)
        elif not origin.loaded:
            is_exercise = any(name in task.needs.ids for task in work.tasks)
            raise BadOption(
                f"{name} exists only in this notebook or script, so it would not reach students, and no work "
                "was set. Register it in a file instead. Load that here with cardkit.load_games, after a "
                "restart, and give it to the server or site with --games FILE."
                + " Or write it with new_exercise or new_drill, which need no file."
                * is_exercise
            )


def publish(group: Class, assignment: Assignment) -> Assignment:
    """Titles head gradebook columns, so a repeated one is numbered."""
    with group.store.transaction():
        if not group.store.query("SELECT 1 FROM classes WHERE id = ?", group.id):
            raise BadOption(f"{group.name} has been deleted.")
        taken = {each.title for each in assignments(group)}
        titles = [assignment.title, *(f"{assignment.title} {number}" for number in range(2, len(taken) + 2))]
        assignment = replace(assignment, title=next(title for title in titles if title not in taken))
        if len(record := assignment.dumps()) > ASSIGNMENT.most_bytes - 1_000:  # room for a due date
            raise BadOption("This work is too big to keep. Set it in smaller parts.")
        group.store.query("INSERT INTO assignments VALUES (?, ?, ?)", assignment.id, group.id, record)
    return assignment


def assignments(group: Class | str) -> list[Assignment]:
    """The newest first."""
    group = class_of(group)
    rows = group.store.query("SELECT record FROM assignments WHERE class = ? ORDER BY rowid DESC", group.id)
    return [load_assignment(row[0]) for row in rows]


def find_assignment(group: Class | str, title: Assignment | str) -> Assignment:
    """By title or by id. Given the work itself, it is read again, since its due date may have moved."""
    group, known = class_of(group), title if isinstance(title, Assignment) else None
    for row in group.store.query(
        "SELECT record FROM assignments WHERE class = ?1 AND ?2 IN (id, json_extract(record, '$.title'))",
        group.id,
        known.id if known else str(title),
    ):
        return load_assignment(row[0])
    titles = ", ".join(each.title for each in assignments(group)) or "none"
    raise BadOption(
        f"{group.name} has no work called {quoted(known.title if known else title)}. It has: {titles}."
    )


def change_due(group: Class | str, assignment: Assignment | str, due: Due) -> Assignment:
    changed = replace(find_assignment(group, assignment), due=read_due(due))
    class_of(group).store.query("UPDATE assignments SET record = ? WHERE id = ?", changed.dumps(), changed.id)
    return changed


def delete_assignment(group: Class | str, assignment: Assignment | str) -> None:
    """With every try at it."""
    group = class_of(group)
    if not isinstance(assignment, Assignment):
        assignment = find_assignment(group, assignment)
    with group.store.transaction():
        for table, column in ("attempts", "assignment"), ("begun", "assignment"), ("assignments", "id"):
            group.store.query(f"DELETE FROM {table} WHERE {column} = ?", assignment.id)
