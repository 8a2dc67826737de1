"""`cardkit worksheet`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, write
from cardkit.classroom.files import file_name, read_bytes
from cardkit.errors import BadOption

PARTS = {"plan": "NAME", "lesson": "NAME", "drill": "ID", "deal": "GAME", "own": "FILE"}


def add_commands(commands: Any) -> None:
    text = (
        "write worksheets to print, and their key. Name a class and its set work, or else choose what to print"
    )
    parser = add_command(commands, "worksheet", _worksheet, text)
    parser.add_argument("name", metavar="class", nargs="?", help="each of its students gets a sheet")
    parser.add_argument("work", nargs="?", help="the title of work that is set for the class")
    for kind, value in PARTS.items():
        parser.add_argument(f"--{kind}", metavar=value, action="append", default=[], help="may be repeated")
    parser.add_argument("--count", type=int, default=5, help="exercises from each drill (default: 5)")
    parser.add_argument("--rules", default="house", help="for whole deals (default: house)")
    parser.add_argument("--versions", type=int, metavar="N", help="how many, if there is no class (default: 1)")
    parser.add_argument(
        "--batch", type=int, default=1, metavar="N", help="another number gives other questions"
    )
    parser.add_argument("--title", default="", help="the heading of each sheet")
    parser.add_argument("--how-to-play", action="store_true", help="end each sheet with its games' rules")
    parser.add_argument(
        "--out", type=Path, metavar="FILE.html", help="the key goes beside it, in FILE-key.html"
    )


def _worksheet(chosen: Namespace) -> None:
    from cardkit.classroom.paper.printing import print_run
    from cardkit.lessons.own_exercises import EXERCISE, load_exercise

    if (chosen.work is None) != any(getattr(chosen, kind) for kind in PARTS):
        raise BadOption(
            "Give a class and the title of its work, or else --lesson, --drill, --plan, --deal or --own."
        )
    if chosen.name is not None and chosen.versions is not None:
        raise BadOption("Each student of a class has their own version, so leave out the class or --versions.")
    if chosen.out and chosen.out.suffix.lower() not in (".html", ".htm"):
        raise BadOption(
            "A worksheet is a web page, so end its name with .html. A browser can save it as a PDF."
        )
    parts = [
        *map(classroom.plan, chosen.plan),
        *map(classroom.lesson, chosen.lesson),
        *(classroom.drill(name, chosen.count) for name in chosen.drill),
        *(classroom.deal(game, chosen.rules) for game in chosen.deal),
        *(classroom.own(load_exercise(read_bytes(path, EXERCISE.most_bytes))) for path in chosen.own),
    ]
    group = chosen.versions if chosen.name is None else classroom.find_class(chosen.name, chosen.data)
    run = print_run(group, parts or chosen.work, chosen.title, chosen.batch)
    sheets, key = run.pages(rules=chosen.how_to_play), run.pages(key=True)
    path = chosen.out or Path(f"{file_name(run.class_name, run.title)}.html")
    write(path, sheets)
    write(path.with_stem(f"{path.stem}-key"), key)
