"""Class lists, as gradebooks export them and as teachers type them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cardkit.classroom.files import BadFile, Source
from cardkit.classroom.sheets import Sheet, read_sheet
from cardkit.errors import BadOption, quoted
from cardkit.typed import one_line

LONGEST = 120
HEADINGS = {
    "name": (
        "student",
        "name",
        "fullname",
        "studentname",
        "pupil",
        "pupilname",
        "learner",
        "names",
        "students",
    ),
    "first": ("firstname", "givenname", "forename", "first", "firstnames", "givennames", "studentfirstname"),
    "last": ("lastname", "surname", "familyname", "last", "studentlastname"),
    "id": ("sisuserid", "studentid", "idnumber", "studentnumber", "studentno", "pupilid", "id", "username"),
    "email": ("emailaddress", "email", "studentemail", "mail", "sisloginid", "username"),
}
"""The headings for each field, best first."""
POINTS_ROWS = ("pointspossible", "points")
ADD_HEADER = "Add a first row that names the columns, such as: First name, Last name, ID, Email."


@dataclass(frozen=True)
class Person:
    """A line of a class list. The id and email are empty where the list has none."""

    id: str
    name: str
    email: str = ""


def read_roster(source: Source, encoding: str | None = None) -> list[Person]:
    """The students in a CSV, .xlsx or text file, given as a path or as bytes."""
    return list(people_in(read_list(source, encoding)).values())


def read_list(source: Source, encoding: str | None = None) -> Sheet:
    return read_sheet(source, _is_header, encoding)


def bare(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _columns(header: list[str]) -> dict[str, list[int]]:
    headings = [bare(cell) for cell in header]
    return {
        field: [at for name in names for at, heading in enumerate(headings) if heading == name]
        for field, names in HEADINGS.items()
    }


def _is_header(row: list[str]) -> bool:
    columns = _columns(row)
    return bool(columns["name"] or (columns["first"] and columns["last"]))


def people_in(sheet: Sheet) -> dict[int, Person]:
    """Each student, by the place of their row."""
    people: dict[int, Person] = {}
    header = [] if sheet.header is None else sheet.rows[sheet.header]
    columns = _columns(header)
    _check_header(header, columns)
    for at in range(0 if sheet.header is None else sheet.header + 1, len(sheet.rows)):
        row = sheet.rows[at]
        try:
            if any(map(bare, row)) and row != header:
                person = _under(header, columns, row) if header else _guessed(row, sheet.delimiter)
                people |= {at: person} if person else {}
        except (BadFile, BadOption) as error:
            raise BadFile(f"Row {at + 1}: {error}") from None
    if not people:
        raise BadFile("No students were found. Give one name on each line, or a file with a Name column.")
    _check_ids(people)
    return people


def _check_header(header: list[str], columns: dict[str, list[int]]) -> None:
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


def _under(header: list[str], columns: dict[str, list[int]], row: list[str]) -> Person | None:
    def cells(field: str) -> list[str]:
        return [text for at in columns[field] if at < len(row) and (text := _tidy(row[at]))]

    if any(map(str.strip, row[len(header) :])):
        if len(header) > 1 or len(row) > 2:
            raise BadFile("it has more cells than the header. Put quotation marks round a name with a comma.")
        row = [",".join(row)]
    if columns["last"] and (columns["first"] or columns["name"]):
        name = " ".join(cells("first" if columns["first"] else "name")[:1] + cells("last")[:1])
    else:
        name = _first_last(next(iter(cells("name")), ""))
    ids = [each for each in cells("id") if each != "-"]
    email = next((each for each in cells("email") if "@" in each), "")
    if not email and (bare(name) == "teststudent" or (not ids and _is_label(name))):
        return None
    if not name and (ids or email):
        raise BadFile(f"{quoted(ids[0] if ids else email)} has no name.")
    return Person(ids[0] if ids else "", name, email) if name else None


def _is_label(name: str) -> bool:
    """Whether a row belongs to the gradebook rather than to a student."""
    labels = (*POINTS_ROWS, "date", "manualposting", "total", "totals", "average", "classaverage")
    return bare(name) in labels or name.startswith("#")


def _first_last(name: str) -> str:
    last, comma, first = name.partition(",")
    if not comma or bare(first) in ("jr", "sr", "ii", "iii", "iv"):
        return name
    return f"{first.strip()} {last.strip()}".strip()


def _guessed(row: list[str], delimiter: str) -> Person | None:
    """With no header, an email and an id can be told by their looks."""
    cells = [_tidy(part) for cell in row for part in re.split(r"<(\S+@\S+)>", cell)]
    emails = [cell for cell in cells if re.fullmatch(r"\S+@\S+", cell)]
    ids = [cell for cell in cells if re.fullmatch(r"[A-Za-z]{0,3}-?\d[\w-]*", cell)]
    names = [cell for cell in cells if cell and cell not in emails + ids]
    if len(names) == 2 and delimiter == "," and len(row) > 1 and row[1].startswith(" "):
        names = [", ".join(names)]
    if len(names) != 1 or len(ids) > 1:
        found = quoted(delimiter.join(row).strip(delimiter))
        raise BadFile(f"it is not clear which part of {found} is the name. {ADD_HEADER}")
    name = _first_last(re.sub(r"^(\d+[.)]|[-*•]) ", "", names[0]))
    return None if _is_label(name) else Person(ids[0] if ids else "", name, emails[0] if emails else "")


def pair_up(listed: Sequence[Person], known: Sequence[Person]) -> dict[int, int]:
    """For each place in `listed`, the same person's place in `known`: by id, then email, then name.

    Namesakes whom nothing else tells apart are left unpaired.
    """
    pairs: dict[int, int] = {}
    for key in _id, _email, _name:
        groups: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (people, done) in enumerate([(listed, set(pairs)), (known, set(pairs.values()))]):
            for at, person in enumerate(people):
                if at not in done and key(person):
                    groups[key(person)][side].append(at)
        for ours, theirs in groups.values():
            if len(ours) == len(theirs) == 1:
                one, other = listed[ours[0]], known[theirs[0]]
                if key is not _name or not (one.id and other.id):  # different ids are different people
                    pairs[ours[0]] = theirs[0]
    return pairs


def _id(person: Person) -> str:
    return person.id.casefold().lstrip("0") or person.id  # a spreadsheet may have dropped the zeros


def _email(person: Person) -> str:
    return person.email.casefold()


def _name(person: Person) -> str:
    return bare(person.name)
