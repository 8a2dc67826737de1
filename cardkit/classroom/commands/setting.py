"""`cardkit set`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, write
from cardkit.classroom.files import read_bytes
from cardkit.errors import CardkitError


def add_commands(commands: Any) -> None:
    parser = add_command(commands, "set", _set, "set work for a class")
    parser.add_argument("name", metavar="class")
    parser.add_argument("title")
    for kind, value in ("plan", "NAME"), ("lesson", "NAME"), ("drill", "ID"), ("deal", "GAME"), ("own", "FILE"):
        parser.add_argument(f"--{kind}", metavar=value, action="append", default=[], help="may be repeated")
    parser.add_argument("--count", type=int, default=5, help="exercises from each drill (default: 5)")
    parser.add_argument("--rules", default="house", help="for whole deals, or else the table (default: house)")
    parser.add_argument("--table", action="store_true", help="a hand of Pinochle with a classmate")
    parser.add_argument("--table-rules", metavar="RULES", help="the same, under house or classic rules")
    parser.add_argument("--chat", action="store_true", help="allow chat at the tables")
    parser.add_argument("--due", metavar="YYYY-MM-DD")
    parser.add_argument("--no-hints", action="store_true")
    parser.add_argument("--same", action="store_true", help="the same drills and deals for everyone")
    parser.add_argument("--notebook", type=Path, metavar="FILE", help="also write it as a notebook")


def _set(chosen: Namespace) -> None:
    from cardkit.classroom.work import past_due_warning, prepare, publish
    from cardkit.lessons.own_exercises import EXERCISE, load_exercise

    group = classroom.find_class(chosen.name, chosen.data)
    table_rules = chosen.table_rules or ("house" if chosen.deal else chosen.rules)
    parts = [
        *map(classroom.plan, chosen.plan),
        *map(classroom.lesson, chosen.lesson),
        *(classroom.drill(name, chosen.count) for name in chosen.drill),
        *(classroom.deal(game, chosen.rules) for game in chosen.deal),
        *(classroom.own(load_exercise(read_bytes(path, EXERCISE.most_bytes))) for path in chosen.own),
        classroom.table(rules=table_rules) if chosen.table or chosen.table_rules else [],
    ]
    players = [student.player for student in group.students()]
    work = prepare(players, chosen.title, parts, chosen.due, not chosen.no_hints, chosen.same, chosen.chat)
    with group.store.transaction():  # if the notebook fails, no work is set
        work = publish(group, work)
        try:
            if chosen.notebook:
                write(chosen.notebook, classroom.notebook(work))
        except CardkitError as error:
            raise CardkitError(f"{error} No work was set.") from error
    print(f"Set {work.title} for {group.name}: {len(work.tasks)} task{'s' * (len(work.tasks) > 1)}.")
    if warning := past_due_warning(chosen.due):
        print(f"Warning: {warning} You can change the date on the work's page.", file=sys.stderr)
