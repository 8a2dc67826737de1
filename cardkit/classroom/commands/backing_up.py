"""`cardkit backup` and `cardkit restore`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, allow_yes, confirm, write
from cardkit.store.sign_ins import has_teacher_key


def add_commands(commands: Any) -> None:
    add_command(commands, "backup", _backup, "write all data to one file").add_argument("file", type=Path)
    parser = add_command(commands, "restore", _restore, "replace all data with a backup's")
    parser.add_argument("file", type=Path)
    allow_yes(parser)


def _backup(chosen: Namespace) -> None:
    write(chosen.file, classroom.backup(chosen.data))


def _restore(chosen: Namespace) -> None:
    from cardkit.classroom.backups import restore
    from cardkit.classroom.groups import store_of

    confirm(chosen, "Replace all data with this backup's?")
    store = store_of(chosen.data)
    aside = restore(chosen.file, store)
    print(f"The backup is restored in {store.path.parent}. Students must type their codes again.")
    if aside:
        print(f"The damaged database is now {aside}. It holds students' data, so delete it when you can.")
    if not has_teacher_key(store):
        print("There is no teacher's key here. Make one with: cardkit key")
