"""What the teacher's commands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from io import TextIOWrapper
from itertools import product
from pathlib import Path
from typing import Any

from cardkit.classroom.files import write_bytes
from cardkit.errors import BadOption, CardkitError

READ, WRITTEN = ("list", "gradebook", "folder"), ("slips", "out")
"""The arguments that name a teacher's own file, and those that could be written over it."""


def add_command(
    commands: Any, name: str, run: Callable[[Namespace], None], text: str, data: bool = True
) -> ArgumentParser:
    def guarded(chosen: Namespace) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name may be beyond this terminal's encoding
        _protect_inputs(chosen)
        try:
            run(chosen)
        except MemoryError:
            raise CardkitError("There is not enough memory for that.") from None

    parser: ArgumentParser = commands.add_parser(name, help=text.partition(". ")[0], description=text)
    parser.set_defaults(run=guarded)
    if data:
        parser.add_argument("--data", type=Path, metavar="DIR", help="the data folder, if not the usual one")
    return parser


def _protect_inputs(chosen: Namespace) -> None:
    given = vars(chosen)
    for source, target in product(map(given.get, READ), map(given.get, WRITTEN)):
        with suppress(OSError):  # one of them is not there
            if source and target and target.samefile(source):
                raise BadOption(f"{target} is the file being read, so it was not written. Choose another name.")


def allow_yes(parser: ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help="do not ask before deleting data")


def confirm(chosen: Namespace, question: str) -> None:
    if not chosen.yes and not (sys.stdin.isatty() and input(f"{question} Type yes: ").strip().lower() == "yes"):
        raise CardkitError("Nothing was changed. To go ahead without being asked, add --yes.")


def write(path: Path, content: bytes) -> None:
    write_bytes(path, content)
    print(f"Wrote {path}")
