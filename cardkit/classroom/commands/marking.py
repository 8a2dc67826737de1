"""`cardkit marks`, `cardkit grade`, `cardkit collect` and `cardkit tournament`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, write
from cardkit.classroom.files import BadFile
from cardkit.errors import BadOption, CardkitError, quoted


def add_commands(commands: Any) -> None:
    parser = add_command(
        commands, "marks", _marks, "mark the work done in the dashboard, with any hand-ins collected"
    )
    parser.add_argument("name", metavar="class")
    parser.add_argument("title")
    _add_exports(parser)

    parser = add_command(
        commands, "grade", _grade, "mark a folder or zip file of hand-ins by themselves. Nothing is kept."
    )
    _add_hand_ins(parser)
    _add_exports(parser)

    text = "add a folder or zip file of hand-ins to the marks. No student's code is run without --run-code."
    parser = add_command(commands, "collect", _collect, text)
    parser.add_argument("--student", help="whose a single file is, if the id in it was mistyped")
    _add_hand_ins(parser)
    _add_exports(parser)

    text = "rank students' player files. This runs their code with your rights, and is not a sandbox."
    parser = add_command(commands, "tournament", _tournament, text, data=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--starter", action="store_true", help="only write starter.py to the folder")
    parser.add_argument("--game", default="betsy-ross")
    parser.add_argument("--rules", default="house")
    text = "change one of the rules, such as draw=3; may be repeated"
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help=text)
    parser.add_argument("--deals", type=int, default=200, help="default: 200")
    parser.add_argument("--seconds", type=float, default=10, help="a player's time for one game (default: 10)")
    parser.add_argument("--megabytes", type=int, default=512, help="a player's memory (default: 512)")
    parser.add_argument("--seed", help="any text, to get the same deals again. Without it they are secret")
    _add_exports(parser)


def _add_hand_ins(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path)
    parser.add_argument("--work", help="the work's title or id, if there are only .py files, which do not say")
    text = "mark Write a player by running the .py files. They run with your rights: this is not a sandbox"
    parser.add_argument("--run-code", action="store_true", help=text)
    parser.add_argument("--seconds", type=float, default=10, help="a player's time for one game (default: 10)")


def _hand_in_terms(chosen: Namespace) -> dict[str, Any]:
    terms = {name: getattr(chosen, name) for name in ("data", "run_code", "seconds")}
    if chosen.work is None:
        return terms
    every = [(group, work) for group in classroom.classes(chosen.data) for work in classroom.assignments(group)]
    named = [(group, work) for group, work in every if chosen.work in (work.id, work.title)]
    if len(named) != 1:
        fault = "More than one class has work" if named else "There is no work"
        choices = (f"  {work.id}: {work.title}, for {group.name}" for group, work in named or every)
        raise BadOption("\n".join([f"{fault} called {quoted(chosen.work)}. Give --work its id.", *choices]))
    return terms | {"assignment": named[0][1]}


def _add_exports(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the marks to this CSV file")
    parser.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="write a copy of this, with the marks added"
    )
    parser.add_argument("--column", metavar="TITLE", help="the gradebook's column, if not the work's title")
    parser.add_argument(
        "--points", help="what the column is out of, if the gradebook does not say (default: 100)"
    )


def _gradebook(chosen: Namespace, result: Any) -> Any:
    from cardkit.classroom.layouts import BadTitle

    try:
        return result.gradebook(chosen.gradebook, chosen.column, chosen.points)
    except BadTitle as error:
        raise BadFile(f"{error} Use --column TITLE.") from None


def _export(chosen: Namespace, result: Any) -> None:
    print(result)
    if chosen.out:
        write(chosen.out, result.csv())
    if chosen.gradebook:
        book = _gradebook(chosen, result)
        print(f"\n{book}")
        write(chosen.gradebook.with_name(f"{chosen.gradebook.stem}-marked{book.suffix}"), book.content)


def _marks(chosen: Namespace) -> None:
    group = classroom.find_class(chosen.name, chosen.data)
    _export(chosen, classroom.mark(group, classroom.find_assignment(group, chosen.title)))


def _grade(chosen: Namespace) -> None:
    from cardkit.classroom.hand_ins import HONESTY

    _export(chosen, classroom.grade(chosen.folder, **_hand_in_terms(chosen)))
    print(HONESTY)
    print("These marks were not kept. To add them to the dashboard's, use cardkit collect.")


def _collect(chosen: Namespace) -> None:
    from cardkit.classroom.hand_ins import HONESTY

    try:
        report = classroom.collect(chosen.folder, student=chosen.student, **_hand_in_terms(chosen))
    except KeyboardInterrupt:
        raise CardkitError("Stopped. What was marked is kept: give the same command to carry on.") from None
    _export(chosen, report)
    print(HONESTY)


def _options(game: str, rules: str, pairs: list[str]) -> dict[str, object]:
    from cardkit.registry import find_rules

    kind, options = find_rules(game, rules), dict[str, object]()
    for name, _, text in (pair.partition("=") for pair in pairs):
        if name not in kind.options:
            raise BadOption(
                f"{kind.title} has no option {quoted(name)}. It has: {', '.join(kind.options) or 'none'}."
            )
        options[name] = kind.options[name].read(name, text)
    return options


def _tournament(chosen: Namespace) -> None:
    from cardkit.classroom.tournament.referee import NOT_A_SANDBOX, Leaderboard, Standing, starter

    if chosen.starter:
        if (path := chosen.folder / "starter.py").exists():
            raise BadFile(f"{path} is already there.")
        write(path, starter(chosen.game, chosen.rules))
        return
    if chosen.gradebook:  # so that a bad one is refused before the long run
        _gradebook(chosen, Leaderboard([], Standing("", 0)))
    terms = {name: getattr(chosen, name) for name in ("rules", "seconds", "megabytes", "seed")}
    terms |= _options(chosen.game, chosen.rules, chosen.option)
    print(NOT_A_SANDBOX, flush=True)
    _export(chosen, classroom.run_tournament(chosen.folder, chosen.game, chosen.deals, **terms))
