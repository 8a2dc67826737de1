"""Work that is set for a class."""

import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date, datetime
from datetime import time as clock

from cardkit.classroom.groups import NAME_LENGTH, Class, find_class
from cardkit.classroom.tasks import Task
from cardkit.errors import BadOption, CardkitError, UnknownGame, quoted
from cardkit.formats import Format
from cardkit.shuffle import Generator
from cardkit.typed import one_line

ASSIGNMENT = Format("cardkit-assignment", 1, "assignment", CardkitError, most_bytes=50_000_000)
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
        return 0 if self.same else self.variants.get(player, Generator(player).below(2**32))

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

    def dumps(self) -> str:
        return ASSIGNMENT.dumps(asdict(self))

    def __repr__(self) -> str:
        due = f", due {self.due_text}" * bool(self.due) + ", which has passed" * self.overdue
        return f"<Assignment {self.title}: {len(self.tasks)} tasks{due}>"


def load_assignment(text: str) -> Assignment:
    saved = ASSIGNMENT.loads(text)
    try:
        tasks = tuple(Task(**task | {"seeds": tuple(task["seeds"])}) for task in saved.pop("tasks"))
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
    title, deadline, tasks = one_line(title, "title", NAME_LENGTH), read_due(due), list[Task]()
    for part in parts:
        if not isinstance(part, list | tuple) or not all(isinstance(task, Task) for task in part):
            raise BadOption(f"Work comes from lesson, drill, deal, own or table, not {quoted(part)}.")
        tasks += [task for task in part if task.kind != "exercise" or task not in tasks]
    if not 0 < len(tasks) <= MOST_TASKS:
        raise BadOption(f"Choose from 1 to {MOST_TASKS} things to do. This has {len(tasks)}.")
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
    return publish(group, prepare(players, title, parts, due, hints, same, chat))


def publish(group: Class, assignment: Assignment) -> Assignment:
    """Titles head gradebook columns, so a repeated one is numbered."""
    with group.store.transaction():
        if not group.store.query("SELECT 1 FROM classes WHERE id = ?", group.id):
            raise BadOption(f"{group.name} has been deleted.")
        taken = {each.title for each in assignments(group)}
        titles = [assignment.title, *(f"{assignment.title} {number}" for number in range(2, len(taken) + 2))]
        assignment = replace(assignment, title=next(title for title in titles if title not in taken))
        group.store.query(
            "INSERT INTO assignments VALUES (?, ?, ?)", assignment.id, group.id, assignment.dumps()
        )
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
