"""Class lists, as gradebooks export them and as teachers type them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardkit.classroom.files import BadFile, Source
from cardkit.classroom.headings import (
    FIELDS,
    LABELS,
    STAFF,
    TEST_STUDENT,
    Columns,
    columns_of,
    is_header,
    is_long,
)
from cardkit.classroom.headings import bare as bare
from cardkit.classroom.matching import Person as Person
from cardkit.classroom.matching import pair_up as pair_up
from cardkit.classroom.sheets import Sheet, read_sheet
from cardkit.errors import BadOption, quoted
from cardkit.rules.options import Number
from cardkit.typed import one_line

LONGEST = 120
ADD_HEADER = "Say which column is which, or add a first row such as: First name, Last name, ID, Email."
ID = re.compile(r"[A-Za-z]{0,3}-?\d[\w-]*")
EMAIL = re.compile(r"\S+@\S+")
LOOKS = {"id": ID, "email": EMAIL}
SUFFIX = re.compile(r"(?i:jn?r|sn?r)\.?|I{2,3}|IV|i{2,3}|iv")


@dataclass
class Listing:
    columns: Columns
    people: dict[int, Person] = field(default_factory=dict)
    """Each student, by the place of their row."""
    left_out: list[str] = field(default_factory=list)
    """Teachers, test students and those who have left."""


def read_roster(
    source: Source,
    encoding: str | None = None,
    columns: Sequence[str] | str | None = None,
    header: int | None = None,
) -> list[Person]:
    """The students in a CSV, .xlsx or text file, given as a path or as bytes.

    For an unclear file, `columns` says what each holds, as in "last,first,-,id", and `header` is the
    number of the row of headings, or 0 if there is none.
    """
    return list(listing_of(read_list(source, encoding, header), columns).people.values())


def read_list(source: Source, encoding: str | None = None, header: int | None = None) -> Sheet:
    sheet = read_sheet(source, is_header, encoding)
    if header is None:
        return sheet
    row = Number("Header", 0, len(sheet.rows)).whole("The header's row", header)
    return replace(sheet, header=row - 1 if row else None)


def columns_in(sheet: Sheet) -> Columns:
    """What the headings say, corrected by what is under them: "Student" may head ids, and "Name" last names."""
    if sheet.header is None:
        return columns_of([])
    columns, rows = columns_of(sheet.rows[sheet.header]), sheet.rows[sheet.header + 1 :]

    def under(at: int) -> list[str]:
        return [row[at].strip()[:LONGEST] if at < len(row) else "" for row in rows]

    for at in columns["name"][:]:
        cells = list(filter(None, under(at)))
        kind = next((kind for kind, looks in LOOKS.items() if cells and all(map(looks.fullmatch, cells))), None)
        if kind and (len(columns["name"]) > 1 or (columns["first"] and columns["last"])):
            columns["name"].remove(at)
            columns[kind].append(at)
    for half, other in ("first", "last"), ("last", "first"):
        if columns["name"] and columns[half] and not columns[other]:
            both = zip(under(columns["name"][0]), under(columns[half][0]), strict=True)
            adds = [_adds_to(name, part) for name, part in both if name and part]
            if 2 * sum(adds) > len(adds):
                columns["name"], columns[other] = [], columns["name"]
            else:
                columns[half] = []
    return columns


def _adds_to(name: str, part: str) -> bool:
    """Whether `part` is a piece of a name that `name` lacks."""
    words, more = (set(re.findall(r"[^\W\d]+", text.casefold())) for text in (name, part))
    return bool(more) and not more < words


def _chosen(said: Sequence[str] | str) -> Columns:
    words = said.split(",") if isinstance(said, str) else said if isinstance(said, Sequence) else [said]
    kinds = [bare(str(word or "")) for word in words]
    if unknown := next((kind for kind in kinds if kind and kind not in FIELDS), None):
        raise BadOption(f"A column cannot hold {quoted(unknown)}. Say {', '.join(FIELDS)}, or - to skip it.")
    if not {"name", "first", "last"} & set(kinds):
        raise BadOption("Say which column holds the name.")
    if twice := next((kind for kind in FIELDS if kinds.count(kind) > 1), None):
        raise BadOption(f"Two columns are given as {FIELDS[twice]}. Choose one.")
    return {kind: [at for at, each in enumerate(kinds) if each == kind] for kind in FIELDS}


def listing_of(sheet: Sheet, columns: Sequence[str] | str | None = None) -> Listing:
    header = [] if sheet.header is None else sheet.rows[sheet.header]
    listing = Listing(_chosen(columns) if columns else columns_in(sheet))
    if not columns:
        _check_header(header, listing.columns)
    reader = _Reader(header, listing) if columns or is_header(header) else None
    seen, long = set[Person](), is_long(header)
    for at in range(0 if sheet.header is None else sheet.header + 1, len(sheet.rows)):
        row = sheet.rows[at]
        if not any(map(bare, row)) or row == header:
            continue
        try:
            person = reader.person(row) if reader else _guessed(row, sheet.delimiter)
        except (BadFile, BadOption) as error:
            raise BadFile(f"Row {at + 1}: {error}") from None
        if person and not (long and person in seen):
            listing.people[at] = person
            seen.add(person)
    if not listing.people:
        raise BadFile("No students were found. Give one name on each line, or a file with a Name column.")
    _check_ids(listing.people)
    listing.left_out = list(dict.fromkeys(listing.left_out))
    return listing


def _check_header(header: list[str], columns: Columns) -> None:
    for places in columns.values():
        if len(places) > 1 and bare(header[places[0]]) == bare(header[places[1]]):
            raise BadFile(f"Two columns are headed {quoted(header[places[0]].strip())}. Delete or rename one.")


def _check_ids(people: dict[int, Person]) -> None:
    rows: dict[str, int] = {}
    for at, person in people.items():
        if re.fullmatch(r"\d[.,]\d+E\+\d+", person.id, re.IGNORECASE):
            raise BadFile(
                f"Row {at + 1}: a spreadsheet has rounded the id to {person.id}. Export the list again."
            )
        if person.id and rows.setdefault(person.id, at) != at:
            raise BadFile(f"Rows {rows[person.id] + 1} and {at + 1} have the same id, {quoted(person.id)}.")


def _tidy(cell: str) -> str:
    # ="007" and '007 are the usual ways to stop a spreadsheet from changing a value.
    text = re.sub(r"""^="(.*)"$|^'(?=[-=+@\d])""", lambda match: match[1] or "", cell.strip())
    text = re.sub("[\u200b\u200e\u200f\u202c\ufeff]", "", unicodedata.normalize("NFC", text))
    return one_line(text, "name, id or email", LONGEST) if text.strip() else ""


class _Reader:
    """Reads rows whose columns are known."""

    def __init__(self, header: list[str], listing: Listing) -> None:
        self.listing, self.width = listing, len(header)
        self.places = {bare(cell): at for at, cell in enumerate(header)}

    def _under(self, heading: str, row: list[str]) -> str:
        at = self.places.get(heading, len(row))
        return row[at].strip() if at < len(row) else ""

    def person(self, row: list[str]) -> Person | None:
        if self.width and any(map(str.strip, row[self.width :])):
            if self.width > 1 or len([cell for cell in row if not SUFFIX.fullmatch(cell.strip())]) > 2:
                raise BadFile(
                    "it has more cells than the header. Put quotation marks round a name with a comma."
                )
            row = [",".join(row)]
        columns = self.listing.columns
        cells = {
            kind: [text for at in columns[kind] if at < len(row) and (text := _tidy(row[at]))]
            for kind in FIELDS
        }
        name = _name({kind: next(iter(texts), "") for kind, texts in cells.items()})
        ids = [each for each in cells["id"] if each != "-"]
        if "orgdefinedid" in self.places or "endoflineindicator" in self.places:  # Brightspace writes #0077
            ids = [each.removeprefix("#") for each in ids if each != "#"]
            cells["email"] = [each.removeprefix("#") for each in cells["email"]]
        email = next((each for each in cells["email"] if "@" in each), "")
        if not (ids or email) and _is_label(name):
            return None
        if why := self._no_student(name, cells["role"], row):
            self.listing.left_out.append(f"{name} ({why})")
            return None
        if not name and (ids or email):
            raise BadFile(f"{quoted(ids[0] if ids else email)} has no name.")
        return Person(ids[0] if ids else "", name, email) if name else None

    def _no_student(self, name: str, roles: list[str], row: list[str]) -> str:
        # In any language, Canvas's test student has no school id, and a long random login.
        random_login = re.fullmatch("[0-9a-f]{32,}", self._under("sisloginid", row))
        if TEST_STUDENT.fullmatch(bare(name)) or (random_login and not self._under("sisuserid", row)):
            return "a test student"
        if roles and all(bare(each) in STAFF for each in re.split("[,;]", roles[0])):
            return roles[0]
        return "has left" if self._under("status", row).lower() == "tobedeleted" else ""


def _name(parts: dict[str, str]) -> str:
    first, last = parts["first"], parts["last"]
    if parts["name"] and not (first and last):
        first, last = _first_last(parts["name"]), ""
    first, suffix = _less_suffix(first) if last else (first, "")
    rest = [parts["infix"], last, parts["second"], suffix or parts["suffix"]]
    return " ".join(filter(None, [first, *rest])) if first or last else ""


def _less_suffix(first: str) -> tuple[str, str]:
    start, _, end = first.rpartition(" ")
    return (start.rstrip(","), end) if start and SUFFIX.fullmatch(end) else (first, "")


def _is_label(name: str) -> bool:
    """Whether a row belongs to the gradebook rather than to a student."""
    return bare(name) in LABELS or name.startswith("#")


def _first_last(name: str) -> str:
    last, *rest = map(str.strip, name.split(","))
    suffixes = [part for part in rest if SUFFIX.fullmatch(part)]
    if len(suffixes) == len(rest):
        return name
    first, suffix = _less_suffix(", ".join(part for part in rest if part not in suffixes))
    return " ".join(filter(None, [first, last, suffix, *suffixes]))


def _guessed(row: list[str], delimiter: str) -> Person | None:
    """With no header, an email and an id can be told by their looks."""
    cells = [_tidy(part) for cell in row for part in re.split(r"<(\S+@\S+)>", cell)]
    emails = [cell for cell in cells if EMAIL.fullmatch(cell)]
    ids = [cell for cell in cells if ID.fullmatch(cell)]
    names = [cell for cell in cells if cell and cell not in emails + ids]
    halves = [each for each in names if not SUFFIX.fullmatch(each)]
    if 0 < len(halves) <= 2 and delimiter == "," and len(row) > 1 and row[1].startswith(" "):
        names = [", ".join(names)]
    if len(names) != 1 or len(ids) > 1:
        found = quoted(delimiter.join(row).strip(delimiter))
        raise BadFile(f"it is not clear which part of {found} is the name. {ADD_HEADER}")
    name = _first_last(re.sub(r"^(\d+[.)]|[-*•]) ", "", names[0]))
    return None if _is_label(name) else Person(ids[0] if ids else "", name, emails[0] if emails else "")
