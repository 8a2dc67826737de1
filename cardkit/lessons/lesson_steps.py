"""A notebook as a row of steps: a few sentences, and the table or chart that they lead to."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from cardkit.lessons.course import experiments_in

HEADING = re.compile(r"\s*(#{1,6}) +(.+)")
MAGIC = re.compile(r"^( *)[%!].*", re.MULTILINE)
TABLE_CALLS = ("exercise", "drill", "board")
ROOM_BESIDE_A_TABLE = 900
"""The letters that a laptop can show there."""


@dataclass
class Cell:
    index: int
    stored: dict[str, Any]
    source: str
    is_code: bool = False
    only_imports: bool = False
    shows: bool = False
    stands_alone: bool = False
    """It only shows something of cardkit's, so no later cell needs it to have run."""
    is_table: bool = False
    exercises: tuple[str, ...] = ()
    """The ids of its exercises and drills, or of its lab's form."""

    def tagged(self, tag: str) -> bool:
        return tag in self.stored.get("metadata", {}).get("tags", ())


@dataclass
class Step:
    number: int
    heading: str
    """The last heading so far, which may be in an earlier step."""
    words: list[Cell] = field(default_factory=list)
    shown: list[Cell] = field(default_factory=list)
    """The cell that the words lead to, and any remarks that end its section."""

    @property
    def exercises(self) -> tuple[str, ...]:
        return self.shown[0].exercises if self.shown else ()

    @property
    def has_heading(self) -> bool:
        return any(map(_heading, self.words))


def read_notebook(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    cells = []
    ours: set[str] = set()
    for index, stored in enumerate(notebook["cells"]):
        cell = Cell(index, stored, "".join(stored["source"]), stored["cell_type"] == "code")
        if cell.is_code and cell.source.strip():
            _read_code(cell, ours)
            cells.append(cell)
        elif stored["cell_type"] == "markdown" and cell.source.strip() and not cell.tagged("notebook-only"):
            cells.append(cell)
    return cells


def _read_code(cell: Cell, ours: set[str]) -> None:
    """`ours` holds the names that have been imported from cardkit, and is brought up to date."""
    outputs = cell.stored.get("outputs", [])
    cell.shows = bool(outputs)
    try:
        tree = ast.parse(MAGIC.sub(r"\1pass", cell.source))
    except (SyntaxError, ValueError):  # running it will say what is wrong
        ours.clear()
        return
    nodes, last = list(ast.walk(tree)), [None, *tree.body][-1]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    cell.exercises = tuple(
        first.value
        for call in calls
        if _called(call) in ("exercise", "drill")
        for first in call.args[:1]
        if isinstance(first, ast.Constant) and isinstance(first.value, str)
    )
    cell.only_imports = all(isinstance(each, ast.Import | ast.ImportFrom) for each in tree.body)
    if isinstance(last, ast.Expr):
        cell.shows |= cell.stored.get("execution_count") is None  # it has never been run, so it may
        results = [each.get("data", {}) for each in outputs if each.get("output_type") == "execute_result"]
        stored_board = any("".join(each.get("text/plain", "")).startswith("<cardkit ") for each in results)
        cell.is_table = _called(last.value) in TABLE_CALLS or (stored_board and "image/svg+xml" in results[0])
        cell.shows |= cell.is_table
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        cell.stands_alone = len(tree.body) == 1 and names <= ours and (cell.is_table or bool(results))
    if cell.stands_alone:
        cell.exercises += experiments_in(cell.source)
    for name, from_cardkit in _names_bound(nodes):
        (ours.add if from_cardkit else ours.discard)(name)


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _names_bound(nodes: list[ast.AST]) -> Iterator[tuple[str, bool]]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for each in node.names:
                module = getattr(node, "module", None) or each.name
                yield each.asname or each.name.partition(".")[0], module.partition(".")[0] == "cardkit"
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, False
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, False


def _heading(cell: Cell) -> re.Match[str] | None:
    return None if cell.is_code else HEADING.match(cell.source)


def steps_of(notebook: dict[str, Any]) -> list[Step]:
    """A step ends with a cell that shows something, or at a heading. The title's words join the first, if they fit."""
    steps: list[Step] = []
    words: list[Cell] = []
    title = ""

    def end_step(shown: list[Cell]) -> None:
        if steps and steps[-1].shown and not shown and not any(map(_heading, words)):
            steps[-1].shown += words
        elif words or shown:
            steps.append(Step(len(steps) + 1, title, words[:], shown))
        words.clear()

    cells = cells_of(notebook)
    opening = list(takewhile(lambda cell: not cell.shows, cells))
    crowded = sum(len(cell.source) for cell in opening if not cell.is_code) > ROOM_BESIDE_A_TABLE
    in_preface, said = not (crowded and any(cell.is_table for cell in cells[: len(opening) + 1])), False
    for cell in cells:
        if heading := _heading(cell):
            if said:
                end_step([])
                said = False
            in_preface &= heading[1] == "#"
            title = heading[2].strip()
        if cell.shows:
            end_step([cell])
            in_preface = said = False
        else:
            words.append(cell)
            said |= not (in_preface or cell.only_imports or HEADING.fullmatch(cell.source))
    end_step([])
    return steps


def addresses(steps: list[Step]) -> list[str]:
    """Each step's `step=` in a link: its exercise's id, which outlasts edits, or else its number."""
    found: list[str] = []
    for step in steps:
        found.append(next((name for name in step.exercises if name not in found), str(step.number)))
    return found


def find_step(steps: list[Step], address: str) -> Step | None:
    return next((step for step in steps if address in (*step.exercises, str(step.number))), None)
