"""A notebook's player as a file for a tournament, with all that it uses from other cells."""

import ast
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from inspect import unwrap
from symtable import symtable
from typing import Any, NamedTuple

from cardkit.coach.odds import simulate
from cardkit.coach.strategy import Player
from cardkit.errors import BadOption, CardkitError, quoted
from cardkit.lessons.labs.steps import GAME, TRIAL_DEALS

LONGEST_NAME = 100


@dataclass(frozen=True, repr=False)
class PlayerFile:
    name: str
    source: str

    def __repr__(self) -> str:
        return self.source

    def _repr_html_(self) -> str:
        name, address = (
            escape(self.name),
            f"data:text/x-python;base64,{b64encode(self.source.encode()).decode()}",
        )
        return f'<p><a download="{name}" href="{address}"><b>Download {name}</b></a></p><pre>{escape(self.source)}</pre>'


class Definition(NamedTuple):
    source: str
    uses: list[str]


def player_file(player: Player, name: str, game: str = GAME) -> PlayerFile:
    """A link that downloads the player, as a file named after your student id or full name."""
    if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
        raise BadOption(f'Give your student id or full name in quotes, such as "00417", not {quoted(name)}.')
    cells = getattr(unwrap(player), "__globals__", {}).get(
        "In", []
    )  # IPython's list of the cells that have run
    definitions = dict(each for cell in cells for each in _definitions(cell))
    own = getattr(player, "__name__", "")
    if own not in definitions:
        raise BadOption(
            f"player_file needs a function from a def in this notebook, not {quoted(player)}. "
            "Give its name, with no brackets after it."
        )
    parts = [*dict.fromkeys(_needed(own, definitions, set()))] + [f"player = {own}"] * (own != "player")
    source = "\n\n\n".join(parts) + "\n"
    _try_out(source, player, game)
    return PlayerFile(name.strip().removesuffix(".py") + ".py", source)


def _definitions(cell: str) -> Iterator[tuple[str, Definition]]:
    with suppress(SyntaxError):  # it defined nothing
        for statement in ast.parse(cell).body:
            first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
            source = "\n".join(cell.split("\n")[first - 1 : statement.end_lineno])
            for name in _bound_by(statement):
                yield name, Definition(source, _globals_in(source))


def _bound_by(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return [statement.name]
        case ast.Import() | ast.ImportFrom():
            return [(each.asname or each.name).partition(".")[0] for each in statement.names]
        case ast.Assign() | ast.AnnAssign():
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            names = (each for target in targets for each in ast.walk(target) if isinstance(each, ast.Name))
            return [each.id for each in names if isinstance(each.ctx, ast.Store)]
    return []


def _globals_in(source: str) -> list[str]:
    """Not its local names, which another cell may use for something else."""
    tables, found = [symtable(source, "<cell>", "exec")], []
    for table in tables:
        found += [each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced()]
        tables += table.get_children()
    return found


def _needed(name: str, definitions: dict[str, Definition], seen: set[str]) -> Iterator[str]:
    """Each definition after those that it uses."""
    if name in definitions and name not in seen:
        seen.add(name)
        for used in definitions[name].uses:
            yield from _needed(used, definitions, seen)
        yield definitions[name].source


def _try_out(source: str, player: Player, game: str) -> None:
    expected = simulate(game, player, TRIAL_DEALS, progress=False).outcomes
    try:
        exec(source, names := {"__name__": "player_file"})
        copy: Any = names["player"]
        if simulate(game, copy, TRIAL_DEALS, progress=False).outcomes == expected:
            return
        fault = "it chose other moves."
    except Exception as error:
        fault = str(error)
    raise CardkitError(
        f"Alone in a file, the player does not play as it does here: {fault}\n"
        "Make each thing that it uses with one def, class, import or =, and run those cells again."
    )
