"""`cardkit backup` and `cardkit restore`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, allow_yes, confirm, write


def add_commands(commands: Any) -> None:
    add_command(commands, "backup", _backup, "write all data to one file").add_argument("file", type=Path)
    parser = add_command(commands, "restore", _restore, "replace all data with a backup's")
    parser.add_argument("file", type=Path)
    allow_yes(parser)


def _backup(chosen: Namespace) -> None:
    write(chosen.file, classroom.backup(chosen.data))


def _restore(chosen: Namespace) -> None:
    confirm(chosen, "Replace all data with this backup's?")
    classroom.restore(chosen.file, chosen.data)
    print("The backup is restored. Students must type their codes again.")
