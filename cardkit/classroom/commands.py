"""The teacher's commands. Each imports what it needs when it runs, so that `cardkit serve` starts no slower."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.files import BadFile, read_bytes, write_bytes
from cardkit.errors import CardkitError


def add_commands(commands: Any) -> None:
    def add(name: str, run: Callable[[Namespace], None], text: str, data: bool = True) -> ArgumentParser:
        def guarded(chosen: Namespace) -> None:
            if isinstance(sys.stdout, TextIOWrapper):
                sys.stdout.reconfigure(errors="replace")  # a name may be beyond this terminal's encoding
            run(chosen)

        parser: ArgumentParser = commands.add_parser(name, help=text.partition(". ")[0], description=text)
        parser.set_defaults(run=guarded)
        if data:
            parser.add_argument(
                "--data", type=Path, metavar="DIR", help="the data folder, if not the usual one"
            )
        return parser

    def add_exports(parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, metavar="FILE", help="write the marks to this CSV file")
        parser.add_argument(
            "--gradebook", type=Path, metavar="FILE", help="write a copy of this, with the marks added"
        )

    add("key", _key, "make the teacher's key. It replaces any earlier one.")

    parser = add("class", _class, "list the classes, or make, update or change one")
    parser.add_argument("name", nargs="?")
    parser.add_argument("list", nargs="?", type=Path, help="a class list to import")
    parser.add_argument("--encoding", help="the list's encoding, if it is unclear")
    parser.add_argument("--slips", type=Path, metavar="FILE", help="write the students' codes to this CSV file")
    parser.add_argument("--new-code", metavar="STUDENT", help="replace a lost code, and print the new one")
    parser.add_argument("--end", action="store_true", help="sign everyone out")
    parser.add_argument("--delete-student", metavar="STUDENT", help="for good, with all their work")
    parser.add_argument("--delete", action="store_true", help="delete the class for good")

    parser = add("set", _set, "set work for a class")
    parser.add_argument("name", metavar="class")
    parser.add_argument("title")
    for kind, value in ("plan", "NAME"), ("lesson", "NAME"), ("drill", "ID"), ("deal", "GAME"), ("own", "FILE"):
        parser.add_argument(f"--{kind}", metavar=value, action="append", default=[], help="may be repeated")
    parser.add_argument("--count", type=int, default=5, help="exercises from each drill (default: 5)")
    parser.add_argument("--rules", default="house", help="for whole deals (default: house)")
    parser.add_argument("--table", action="store_true", help="a hand of Pinochle with a classmate")
    parser.add_argument("--chat", action="store_true", help="allow chat at the tables")
    parser.add_argument("--due", metavar="YYYY-MM-DD")
    parser.add_argument("--no-hints", action="store_true")
    parser.add_argument("--same", action="store_true", help="the same drills and deals for everyone")
    parser.add_argument("--notebook", type=Path, metavar="FILE", help="also write it as a notebook")

    parser = add("marks", _marks, "mark the work done in the dashboard")
    parser.add_argument("name", metavar="class")
    parser.add_argument("title")
    add_exports(parser)

    parser = add("grade", _grade, "mark a folder or zip file of hand-ins. No student's code is run.")
    parser.add_argument("folder", type=Path)
    add_exports(parser)

    text = "rank students' player files. This runs their code with your rights, and is not a sandbox."
    parser = add("tournament", _tournament, text, data=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--starter", action="store_true", help="only write starter.py to the folder")
    parser.add_argument("--game", default="betsy-ross")
    parser.add_argument("--rules", default="house")
    parser.add_argument("--deals", type=int, default=200, help="default: 200")
    parser.add_argument("--seconds", type=float, default=10, help="a player's time for one game (default: 10)")
    parser.add_argument("--megabytes", type=int, default=512, help="a player's memory (default: 512)")
    parser.add_argument("--seed", help="any text, to get the same deals again. Without it they are secret")
    add_exports(parser)

    add("backup", _backup, "write all data to one file").add_argument("file", type=Path)
    parser = add("restore", _restore, "replace all data with a backup's")
    parser.add_argument("file", type=Path)
    for name in "class", "restore":
        commands.choices[name].add_argument(
            "--yes", action="store_true", help="do not ask before deleting data"
        )


def _confirm(chosen: Namespace, question: str) -> None:
    if not chosen.yes and not (sys.stdin.isatty() and input(f"{question} Type yes: ").strip().lower() == "yes"):
        raise CardkitError("Nothing was changed. To go ahead without being asked, add --yes.")


def _write(path: Path, content: bytes) -> None:
    write_bytes(path, content)
    print(f"Wrote {path}")


def _key(chosen: Namespace) -> None:
    print(f"The teacher's key is {classroom.new_key(chosen.data)}")
    print("Keep it from students. It is not shown again, and any earlier key has stopped working.")


def _class(chosen: Namespace) -> None:
    from cardkit.classroom.gradebook import write_csv

    if chosen.name is None:
        lines = [f"{each.name}: {len(each.students())} students" for each in classroom.classes(chosen.data)]
        print("\n".join(lines) or "No classes.")
        return
    if chosen.list:
        classroom.make_class(chosen.name, classroom.read_roster(chosen.list, chosen.encoding), chosen.data)
    group = classroom.find_class(chosen.name, chosen.data)
    if chosen.delete:
        _confirm(chosen, f"Delete {group.name} and all its work for good?")
        group.delete()
        return
    if chosen.delete_student:
        _confirm(chosen, f"Delete {group.student(chosen.delete_student).label} and all their work for good?")
        group.delete_student(chosen.delete_student)
    if chosen.end:
        group.end()
    if chosen.new_code:
        print(f"The new code is {group.replace_code(chosen.new_code)}")
    else:
        print("\n  ".join([f"{group.name}:", *(each.label for each in group.students())]))
    if chosen.slips:
        rows = [(each.id, each.name, each.code) for each in group.students()]
        _write(chosen.slips, write_csv([("ID", "Name", "Code"), *rows]))


def _set(chosen: Namespace) -> None:
    from cardkit.lessons.own import EXERCISE, load_exercise

    group = classroom.find_class(chosen.name, chosen.data)
    work = classroom.set_work(
        group,
        chosen.title,
        *map(classroom.plan, chosen.plan),
        *map(classroom.lesson, chosen.lesson),
        *(classroom.drill(name, chosen.count) for name in chosen.drill),
        *(classroom.deal(game, chosen.rules) for game in chosen.deal),
        *(classroom.own(load_exercise(read_bytes(path, EXERCISE.most_bytes))) for path in chosen.own),
        classroom.table() if chosen.table else [],
        due=chosen.due,
        hints=not chosen.no_hints,
        same=chosen.same,
        chat=chosen.chat,
    )
    print(f"Set {work.title} for {group.name}: {len(work.tasks)} tasks.")
    if chosen.notebook:
        _write(chosen.notebook, classroom.notebook(work))


def _export(chosen: Namespace, result: Any) -> None:
    print(result)
    if chosen.out:
        _write(chosen.out, result.csv())
    if chosen.gradebook:
        book = result.gradebook(chosen.gradebook)
        _write(chosen.gradebook.with_name(f"{chosen.gradebook.stem}-marked{book.suffix}"), book.content)
        if book.warning:
            print(book.warning)


def _marks(chosen: Namespace) -> None:
    group = classroom.find_class(chosen.name, chosen.data)
    _export(chosen, classroom.mark(group, classroom.find_assignment(group, chosen.title)))


def _grade(chosen: Namespace) -> None:
    from cardkit.classroom.hand_ins import HONESTY

    _export(chosen, classroom.grade(chosen.folder, data=chosen.data))
    print(HONESTY)


def _tournament(chosen: Namespace) -> None:
    from cardkit.classroom.tournament.referee import NOT_A_SANDBOX, starter

    if chosen.starter:
        if (path := chosen.folder / "starter.py").exists():
            raise BadFile(f"{path} is already there.")
        _write(path, starter(chosen.game))
        return
    if chosen.gradebook:
        classroom.read_roster(chosen.gradebook)  # so that a bad one is refused before the long run
    print(NOT_A_SANDBOX, flush=True)
    terms = {name: getattr(chosen, name) for name in ("rules", "seconds", "megabytes", "seed")}
    _export(chosen, classroom.run_tournament(chosen.folder, chosen.game, chosen.deals, **terms))


def _backup(chosen: Namespace) -> None:
    _write(chosen.file, classroom.backup(chosen.data))


def _restore(chosen: Namespace) -> None:
    _confirm(chosen, "Replace all data with this backup's?")
    classroom.restore(chosen.file, chosen.data)
    print("The backup is restored. Students must type their codes again.")
