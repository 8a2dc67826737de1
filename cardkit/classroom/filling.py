"""Changing one column of a teacher's file, and leaving the rest as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cardkit.classroom.sheets import Rows, Sheet, is_spaced, open_workbook


@dataclass
class Edit:
    column: int
    cells: dict[int, str | float]
    """By row."""
    point: str = "."
    insert: bool = False
    """Whether the column that is there moves right."""
    dropped: int | None = None
    names: list[int] = field(default_factory=list)
    """Columns that students may have typed, so that no formula in them is the teacher's."""


def as_text(cell: object) -> str:
    """Stop a spreadsheet from running a cell as a formula."""
    text = "" if cell is None else f"{cell:g}" if isinstance(cell, float) else str(cell)
    risky = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"\s*[-+][\d.,]*%?", text)
    return f"'{text}" if risky else text


def write_csv(rows: Iterable[Iterable[object]], delimiter: str = ",", encoding: str = "utf-8-sig") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([as_text(cell) for cell in row] for row in rows)
    return _encoded(text.getvalue(), encoding)


def _encoded(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")


def formulas_in(sheet: Sheet) -> set[tuple[int, int]]:
    """The row and column of each."""
    if not sheet.workbook:
        cells = ((at, place, cell) for at, row in enumerate(sheet.rows) for place, cell in enumerate(row))
        return {(at, place) for at, place, cell in cells if cell.startswith("=")}
    tab = open_workbook(sheet.workbook, read_only=True)[sheet.tab]
    tab.reset_dimensions()
    rows = enumerate(tab.iter_rows(max_row=len(sheet.rows)))
    return {(at, place) for at, row in rows for place, cell in enumerate(row) if cell.data_type == "f"}


def fill_workbook(sheet: Sheet, edit: Edit) -> bytes:
    book = open_workbook(sheet.workbook or b"", rich_text=True)
    for at, value in edit.cells.items():
        cell = book[sheet.tab].cell(at + 1, edit.column + 1)
        cell.value = None if value == "" else value
        if isinstance(cell.value, str):
            cell.data_type = "s"  # never a formula
    if edit.dropped is not None:
        book[sheet.tab].delete_cols(edit.dropped + 1)
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_csv(sheet: Sheet, rows: Rows) -> Sheet:
    """A workbook's values, as if they had come as text."""
    rows = [[as_text(cell) for cell in row] for row in rows]
    return Sheet(rows, sheet.header, text=write_csv(rows, encoding="utf-8").decode())


def fill_text(sheet: Sheet, edit: Edit) -> bytes:
    lines = [sheet.lead]
    for at, (cells, ending) in enumerate(_as_written(sheet)):
        if cells != [""] and (sheet.header or 0) <= at < len(sheet.rows):
            _change(cells, sheet, at, edit)
        lines += [sheet.delimiter.join(cells), ending]
    return _encoded("".join(lines), sheet.encoding)


def _change(cells: list[str], sheet: Sheet, at: int, edit: Edit) -> None:
    all_quoted = all(cell.lstrip().startswith('"') for cell in cells if cell) and any(cells)

    def written(text: str) -> str:
        quote = all_quoted or any(each in text for each in f'{sheet.delimiter}"\r\n')
        return '"' + text.replace('"', '""') + '"' if quote else text

    for place in edit.names:
        name = sheet.rows[at][place] if place < len(sheet.rows[at]) else ""
        if as_text(name) != name and not re.fullmatch('="[^"]*"', name):
            cells[place] = written(as_text(name))
    if edit.insert:
        cells.insert(edit.column, written(""))
    cells += [written("")] * (edit.column + 1 - len(cells))
    if (value := edit.cells.get(at)) is not None:
        cells[edit.column] = written(as_text(value) if isinstance(value, str) else shown(value, edit.point))
    if edit.dropped is not None:
        del cells[edit.dropped : edit.dropped + 1]


def shown(number: float, point: str = ".") -> str:
    return f"{number:.10g}".replace(".", point)


def _as_written(sheet: Sheet) -> Iterator[tuple[list[str], str]]:
    """Each row's cells with their quotes, and its line ending. The csv module keeps neither."""
    spaces, delimiter = " *" * is_spaced(sheet.text, sheet.delimiter), re.escape(sheet.delimiter)
    pattern = rf'((?:{spaces}"(?:[^"]++|"")*+"?)?[^{delimiter}\r\n]*)({delimiter}|\r\n|\r|\n|\Z)'
    cells = []
    for match in re.finditer(pattern, sheet.text):
        cells.append(match[1])
        if match[2] != sheet.delimiter:
            yield cells, match[2]
            cells = []
