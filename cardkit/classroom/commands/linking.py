"""`cardkit link`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, write
from cardkit.errors import BadOption


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "link", _link, "print a link that opens a piece of work on your site")
    parser.add_argument("name", metavar="class")
    parser.add_argument("title")
    parser.add_argument("--site", metavar="ADDRESS", help="where your site is; it is remembered")
    parser.add_argument("--file", type=Path, help="write the work as a small file, in place of a link")


def _link(chosen: Namespace) -> None:
    from cardkit.classroom.site_links import SUFFIX, LongLink, cautions, keep_site_address

    group, link = classroom.find_class(chosen.name, chosen.data), ""
    work = classroom.find_assignment(group, chosen.title)
    if chosen.site is not None:
        keep_site_address(group.store, chosen.site)
    if chosen.file:
        write(chosen.file, classroom.homework_file(work))
    else:
        try:
            print(link := classroom.homework_link(work, data=group.store))
        except LongLink as error:
            raise BadOption(f"{error} Add --file work{SUFFIX}") from None
    for line in cautions(work, link):
        print(f"Warning: {line}", file=sys.stderr)
