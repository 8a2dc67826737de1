"""The steps of Write a player, as things to set."""

from collections.abc import Iterable
from typing import Any

from cardkit.lessons.course import Lesson, experiment_id

TITLES = ("Play legally", "Always score", "Waste first", "Beat greedy", "Beat the tips")


def steps_in(lesson: Lesson) -> dict[str, str]:
    """The id and title of each step that a lesson checks."""
    steps = {experiment_id(number): title for number, title in enumerate(TITLES, 1)}
    return {name: title for name, title in steps.items() if name in lesson.experiments}


def has_programs(tasks: Iterable[Any]) -> bool:
    return any(task.kind == "program" for task in tasks)
