"""Five 45-minute lesson plans. They quote no odds: each trial is run when the teacher asks for it."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from cardkit.classroom import tasks
from cardkit.classroom.tasks import Task
from cardkit.errors import BadOption, quoted

MAKERS: dict[str, Any] = {
    "exercise": tasks.exercise,
    "drill": tasks.drill,
    "deal": tasks.deal,
    "table": tasks.table,
}


def _tasks(parts: list[list[Any]]) -> list[Task]:
    return [task for kind, *arguments in parts for task in MAKERS[kind](*arguments)]


@dataclass(frozen=True)
class Step:
    minutes: int
    title: str
    text: str
    alone: str = ""
    """What changes when there is only the projector."""
    work: list[list[Any]] = field(default_factory=list)
    """What is set for the students: each is a maker's name, then its arguments."""
    show: list[str] = field(default_factory=list)
    """The ids of exercises and drills for the projector."""
    game: str = ""
    """The query of a game for the projector."""
    trials: list[dict[str, Any]] = field(default_factory=list)
    """Arguments for `simulate`."""
    questions: list[list[str]] = field(default_factory=list)
    """Each with its answer."""


@dataclass(frozen=True)
class Plan:
    name: str
    title: str
    summary: str
    aims: list[str]
    steps: list[Step]

    def work(self) -> list[Task]:
        return _tasks([part for step in self.steps for part in step.work])


PLANS = [
    Plan(**plan | {"steps": [Step(**step) for step in plan["steps"]]})
    for plan in tomllib.loads((files(__package__) / "plans.toml").read_text(encoding="utf-8"))["plans"]
]


def find_plan(name: str) -> Plan:
    for each in PLANS:
        if each.name == name:
            return each
    raise BadOption(f"There is no plan {quoted(name)}. The plans are {', '.join(each.name for each in PLANS)}.")


def plan(name: str) -> list[Task]:
    """The work that goes with a lesson plan."""
    return find_plan(name).work()
