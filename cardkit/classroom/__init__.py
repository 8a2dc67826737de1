"""Classes, set work and marks. The dashboard and the command line call these same functions."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardkit.classroom.backups import backup as backup
    from cardkit.classroom.backups import restore as restore
    from cardkit.classroom.groups import classes as classes
    from cardkit.classroom.groups import find_class as find_class
    from cardkit.classroom.groups import make_class as make_class
    from cardkit.classroom.groups import new_key as new_key
    from cardkit.classroom.hand_ins import grade as grade
    from cardkit.classroom.homework import Homework as Homework
    from cardkit.classroom.homework import notebook as notebook
    from cardkit.classroom.marks import mark as mark
    from cardkit.classroom.plans import plan as plan
    from cardkit.classroom.roster import Person as Person
    from cardkit.classroom.roster import read_roster as read_roster
    from cardkit.classroom.tasks import deal as deal
    from cardkit.classroom.tasks import drill as drill
    from cardkit.classroom.tasks import exercise as exercise
    from cardkit.classroom.tasks import lesson as lesson
    from cardkit.classroom.tasks import own as own
    from cardkit.classroom.tasks import table as table
    from cardkit.classroom.tournament.referee import run_tournament as run_tournament
    from cardkit.classroom.work import assignments as assignments
    from cardkit.classroom.work import change_due as change_due
    from cardkit.classroom.work import delete_assignment as delete_assignment
    from cardkit.classroom.work import find_assignment as find_assignment
    from cardkit.classroom.work import set_work as set_work

_NAMES = {
    "backups": ("backup", "restore"),
    "groups": ("classes", "find_class", "make_class", "new_key"),
    "hand_ins": ("grade",),
    "homework": ("Homework", "notebook"),
    "marks": ("mark",),
    "plans": ("plan",),
    "roster": ("Person", "read_roster"),
    "tasks": ("deal", "drill", "exercise", "lesson", "own", "table"),
    "tournament.referee": ("run_tournament",),
    "work": ("assignments", "change_due", "delete_assignment", "find_assignment", "set_work"),
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
