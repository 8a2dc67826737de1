"""The `cardkit` command."""

import os
import sys
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardkit.app import DEFAULT_PORT, MOST_PAGES
from cardkit.classroom.commands import add_commands
from cardkit.errors import CardkitError

START_UP = {"S": "--sound", "M": "--mono", "C": "--color", "*": "--no-show"}
WITH_GAMES = "serve", "learn", "site", "set", "link", "worksheet", "marks", "grade", "collect", "tournament"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="cardkit", description="Learn, teach and play card games.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    _add_serve(commands)
    _add_learn(commands)
    _add_site(commands)
    add_commands(commands)
    for name in WITH_GAMES:
        text = "a Python file that registers games of your own; may be repeated"
        commands.choices[name].add_argument("--games", action="append", default=[], metavar="FILE", help=text)
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")) or _is_start_up(words[0]):
        words.insert(0, "serve")
    chosen = parser.parse_args(words)
    try:
        for file in getattr(chosen, "games", ()):
            _load(file)
        chosen.run(chosen)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        print(
            "cardkit: Stopped, because its output was closed. Some files may not be written.", file=sys.stderr
        )
        return 1
    except CardkitError as error:
        print(f"cardkit: {error}", file=sys.stderr)
        return 1
    return 0


def _load(file: str) -> None:
    from cardkit.own_games import load_games

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default", UserWarning)
        load_games(file)
    for warning in caught:
        print(f"Warning: {file}: {warning.message}", file=sys.stderr)


def _add_serve(commands: Any) -> None:
    serve = commands.add_parser("serve", help="open the dashboard (the default)")
    serve.set_defaults(run=_serve)
    serve.add_argument("--port", type=_port, help=f"default: {DEFAULT_PORT}, or the next free one")
    serve.add_argument(
        "--host",
        nargs="?",
        const="0.0.0.0",
        default="127.0.0.1",
        help="let other machines join, with an access token",
    )
    serve.add_argument("--token", action="store_true", help="ask for the token on loopback too, for a proxy")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    serve.add_argument("--lessons", type=Path, metavar="DIR", help="serve your edited copy of the course")
    serve.add_argument("--data", type=Path, metavar="DIR", help="where games and progress are kept")
    serve.add_argument(
        "--max-pages",
        type=_page_count,
        metavar="N",
        default=MOST_PAGES,
        help="open pages before visitors are turned away (default: %(default)s)",
    )
    helps = ("sound on", "monochrome cards", "colour cards", "skip the opening show")
    for (letter, flag), text in zip(START_UP.items(), helps, strict=True):
        serve.add_argument(
            flag, action="append_const", const=letter, dest="flags", default=[], help=f"{text} ({letter})"
        )
    serve.add_argument(
        "letters", nargs="*", type=_letters, metavar="SMC*", help="short forms of the four above, such as MS"
    )


def _add_learn(commands: Any) -> None:
    learn = commands.add_parser("learn", help="open your own copy of the lessons in JupyterLab")
    learn.set_defaults(run=_learn)
    learn.add_argument(
        "folder", nargs="?", type=Path, default="cardkit-lessons", metavar="DIR", help="default: %(default)s"
    )
    learn.add_argument("--no-browser", action="store_true", help="only print the address")


def _learn(chosen: Namespace) -> None:
    from cardkit.app.course_files import learn

    learn(chosen.folder, not chosen.no_browser)


def _add_site(commands: Any) -> None:
    site = commands.add_parser("site", help="write a folder of static files that runs cardkit in a browser")
    site.set_defaults(run=_site)
    site.add_argument("folder", type=Path, metavar="DIR")
    site.add_argument("--lessons", type=Path, metavar="DIR", help="publish your edited copy of the course")


def _site(chosen: Namespace) -> None:
    from cardkit.app.site.building import build_site

    build_site(chosen.folder, chosen.lessons, say=print)
    print(f"The site is in {chosen.folder}. Put that folder on any web server.")


def _is_start_up(word: str) -> bool:
    return set(word.upper()) <= START_UP.keys()


def _letters(word: str) -> str:
    if not _is_start_up(word):
        raise ArgumentTypeError(
            f"{word!r} is not made of S, M, C and *. Put * in quotes, or the shell lists files."
        )
    return word.upper()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _page_count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise ArgumentTypeError("the number of pages is 1 or more")
    return int(text)


def _serve(chosen: Namespace) -> None:
    from cardkit.app.server import serve

    start_up = "".join(sorted(set("".join(chosen.flags + chosen.letters))))
    if "M" in start_up and "C" in start_up:
        raise CardkitError("Choose monochrome (M) or colour (C), not both.")
    serve(
        chosen.host,
        chosen.port,
        chosen.data,
        start_up,
        not chosen.no_browser,
        chosen.max_pages,
        chosen.token,
        chosen.lessons,
    )
