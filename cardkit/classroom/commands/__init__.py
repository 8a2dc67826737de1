"""The teacher's commands. Each imports what it needs when it runs, so that `cardkit serve` starts no slower."""

from typing import Any

from cardkit.classroom.commands import backing_up, classes, linking, marking, printing, setting


def add_commands(commands: Any) -> None:
    for module in classes, setting, linking, printing, marking, backing_up:
        module.add_commands(commands)
