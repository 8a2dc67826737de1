"""Writing marks out: as a plain CSV, or as one more column of the teacher's own gradebook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardkit.classroom.files import BadFile, Source
from cardkit.classroom.roster import HEADINGS, POINTS_ROWS, Person, bare, pair_up, people_in, read_list
from cardkit.classroom.sheets import Sheet, open_workbook

FULL_MARKS = 100
MOODLE_STAMP = "lastdownloadedfromthiscourse"
Cell = str | float | None
Marks = Sequence[tuple[Person, float | None]]


@dataclass(frozen=True)
class Gradebook:
    content: bytes
    suffix: str
    unmatched: list[str]
    """Those whose marks found no row."""

    @property
    def warning(self) -> str:
        names = ", ".join(self.unmatched)
        return names and f"These match no one row of the gradebook, so enter their marks by hand: {names}."


def as_text(cell: object) -> str:
    """Stop a spreadsheet from running a cell as a formula."""
    text = "" if cell is None else f"{cell:g}" if isinstance(cell, float) else str(cell)
    risky = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"\s*[-+][\d.,]*%?", text)
    return f"'{text}" if risky else text


def write_csv(rows: Iterable[Iterable[object]], delimiter: str = ",", encoding: str = "utf-8-sig") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([as_text(cell) for cell in row] for row in rows)
    try:
        return text.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return text.getvalue().encode("utf-8-sig")


def add_column(source: Source, title: str, marks: Marks, points: float | None = None) -> Gradebook:
    """The gradebook with the marks under `title`, in the format that it came in."""
    sheet, points = read_list(source), points or FULL_MARKS
    marks = [(person, mark and round(mark * points / FULL_MARKS, 2)) for person, mark in marks]
    if sheet.header is None:
        raise BadFile("This file has no header row, so it is not a gradebook. Export the plain CSV instead.")
    people = people_in(sheet)
    places = list(people)
    pairs = pair_up([person for person, _ in marks], list(people.values()))
    if not pairs:
        raise BadFile("None of these students is in that gradebook. Check that it is for this class.")
    header = sheet.rows[sheet.header]
    column, heading = _column(sheet, header, title)
    cells: dict[int, Cell] = {sheet.header: heading}
    for at in range(sheet.header + 1, places[0]):
        if any(bare(cell) in POINTS_ROWS for cell in sheet.rows[at]):
            cells[at] = points
    cells |= {places[row]: marks[at][1] for at, row in pairs.items() if marks[at][1] is not None}
    unmatched = [person.name for at, (person, mark) in enumerate(marks) if at not in pairs and mark is not None]
    dropped = [at for at, cell in enumerate(header) if bare(cell) == MOODLE_STAMP]
    if sheet.workbook:
        return Gradebook(_fill_workbook(sheet, column, cells, dropped), ".xlsx", unmatched)
    suffix = ".xls" if sheet.delimiter == "\t" and sheet.encoding == "utf-16" else ".csv"
    return Gradebook(_fill_text(sheet, column, cells, dropped), suffix, unmatched)


def _column(sheet: Sheet, header: list[str], title: str) -> tuple[int, str]:
    """A column from an earlier export is used again, or the import would make a second assignment."""
    for at, heading in enumerate(header):
        if re.fullmatch(rf"'?{re.escape(title)}( \(\d+\)| \(Real\)| \[Total Pts: .*)?", heading.strip()):
            if any(bare(title) in names for names in (*HEADINGS.values(), ("section",))):
                raise BadFile(f"The gradebook already uses {heading!r} to tell who is who. Use another title.")
            return at, heading
    blackboard = {"username", "lastname"} <= set(map(bare, header)) and "Availability" in header
    return max(map(len, sheet.rows)), title + f" [Total Pts: {FULL_MARKS} Score]" * blackboard


def _fill_text(sheet: Sheet, column: int, cells: dict[int, Cell], dropped: list[int]) -> bytes:
    rows = []
    for at, row in enumerate(sheet.rows):
        if row and at >= (sheet.header or 0):
            row = row + [""] * (column + 1 - len(row))
            if at in cells:
                value = cells[at]
                # Where semicolons part the cells, the comma is the decimal point.
                point = "," if sheet.delimiter == ";" else "."
                row[column] = value if isinstance(value, str) else f"{value:g}".replace(".", point)
        rows.append([cell for place, cell in enumerate(row) if place not in dropped])
    return write_csv(rows, sheet.delimiter, sheet.encoding)


def _fill_workbook(sheet: Sheet, column: int, cells: dict[int, Cell], dropped: list[int]) -> bytes:
    book = open_workbook(sheet.workbook or b"")
    tab = book[sheet.tab]
    for at, value in cells.items():
        cell = tab.cell(at + 1, column + 1, value)
        if isinstance(value, str):
            cell.data_type = "s"  # never a formula
    for place in reversed(dropped):
        tab.delete_cols(place + 1)
    book.save(content := io.BytesIO())
    return content.getvalue()
