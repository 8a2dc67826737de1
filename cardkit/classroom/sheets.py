"""Rows of text from a CSV file, a workbook or pasted lines, however they were saved."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any
from zipfile import ZipFile

from cardkit.classroom.decoding import SAVE_AS, decode
from cardkit.classroom.files import BadFile, Source, read_bytes
from cardkit.errors import quoted

MOST_BYTES = 5_000_000
MOST_UNZIPPED = 50_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 1_000
HEADER_WITHIN = 50
"""How many rows may come before the header."""
DELIMITERS = ",;\t|"
Rows = list[list[str]]
IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Sheet:
    rows: Rows
    header: int | None
    """The header's place among the rows, if there is one."""
    delimiter: str = ","
    encoding: str = "utf-8-sig"
    workbook: bytes | None = None
    tab: str = ""
    text: str = ""
    """A text file as it came, less its `lead`: what stood before the first row."""
    lead: str = ""


def read_sheet(source: Source, is_header: IsHeader, encoding: str | None = None) -> Sheet:
    data = read_bytes(source, MOST_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, is_header)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(f"This is an old Excel workbook, or one with a password. {SAVE_AS}")
    text, encoding = decode(data, encoding)
    if "\0" in text or text.lstrip().startswith(("%PDF", "{", "<!", "<?", "<html", "<table")):
        raise BadFile(f"This file is not a spreadsheet or a list of names. {SAVE_AS}")
    lead, text = re.findall(r'\A(\ufeff*(?:"?sep=."?[\r\n]+)?)(.*)', text.rstrip("\x1a"), re.DOTALL)[0]
    for delimiter in sorted(DELIMITERS, key=text[:20_000].count, reverse=True):
        header = _find_header(_rows(text, delimiter, strict=False), is_header)
        if header is not None:
            break
    else:
        delimiter = next((each for each in "\t;|" if each in text), ",")
    return Sheet(_limited(_rows(text, delimiter)), header, delimiter, encoding, text=text, lead=lead)


def _find_header(rows: Iterable[list[str]], is_header: IsHeader) -> int | None:
    found = {at: row for at, row in enumerate(islice(rows, HEADER_WITHIN)) if is_header(row)}
    # A title such as "Students" can look like a header of one column.
    return next((at for at, row in found.items() if sum(map(bool, row)) > 1), max(found, default=None))


def is_spaced(text: str, delimiter: str) -> bool:
    """Whether spaces come before opening quotes, which would otherwise make the quotes part of their cells."""
    return f'{delimiter} "' in text


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterable[list[str]]:
    spaced = is_spaced(text, delimiter)
    # A last line of NUL, which no text here holds, is swallowed by a quotation that is still open.
    reader = csv.reader(
        chain(io.StringIO(text, newline=""), "\0"), delimiter=delimiter, skipinitialspace=spaced
    )
    unclosed = strict and text.count('"') % 2
    try:
        for number, row in enumerate(reader, 1):
            if row == ["\0"]:
                return
            if (unclosed and any("\n" in cell for cell in row)) or (strict and row and "\0" in row[-1]):
                raise BadFile(f"Row {number} opens a quotation mark that is never closed.")
            yield row
    except csv.Error as error:
        raise BadFile(f"Line {reader.line_num} cannot be read ({error}). {SAVE_AS}") from None


def _limited(rows: Iterable[list[str]]) -> Rows:
    kept: Rows = []
    for number, row in enumerate(rows, 1):
        if number <= MOST_ROWS:
            kept.append(row[:MOST_COLUMNS])
        elif any(row):
            raise BadFile(f"This file has over {MOST_ROWS:,} rows, which is too many for a class list.")
        elif number > 2 * MOST_ROWS:
            break  # formatting alone can stretch a sheet to a million empty rows
    return kept


def open_workbook(data: bytes, **options: bool) -> Any:
    from openpyxl import load_workbook

    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNZIPPED:
            raise BadFile(f"This workbook is over {MOST_UNZIPPED // 1_000_000} MB unzipped, which is too big.")
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that are of no use here
        return load_workbook(io.BytesIO(data), **options)


def _read_workbook(data: bytes, is_header: IsHeader) -> Sheet:
    sheets = []
    try:
        for tab in open_workbook(data, read_only=True, data_only=True).worksheets:
            if tab.sheet_state == "visible":
                tab.reset_dimensions()  # some programs write wrong ones
                rows = _limited([_text(cell) for cell in row[:MOST_COLUMNS]] for row in tab.iter_rows())
                sheets.append(Sheet(rows, _find_header(rows, is_header), workbook=data, tab=tab.title))
    except BadFile:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise BadFile(f"This file is damaged, or is not an .xlsx workbook. {SAVE_AS}") from None
    filled = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    lists = [sheet for sheet in filled if sheet.header is not None] or filled
    if len(lists) > 1:
        names = ", ".join(quoted(sheet.tab) for sheet in lists[:5])
        raise BadFile(f"Several sheets could be the class list ({names}). Save the one you want by itself.")
    return lists[0] if lists else Sheet([], None)


def _text(cell: Any) -> str:
    if isinstance(cell.value, int | float) and float(cell.value).is_integer():
        # A format such as 00000 is how a spreadsheet shows an id's leading zeros.
        width = len(cell.number_format) if re.fullmatch("0+", cell.number_format or "") else 0
        return str(int(cell.value)).zfill(width)
    return "" if cell.value is None else str(cell.value)
