"""What each gradebook's importer needs of a column of marks."""

import re
import unicodedata
from dataclasses import dataclass

from cardkit.classroom.files import BadFile
from cardkit.classroom.headings import HEADINGS, POINTS_ROWS, bare, is_long
from cardkit.classroom.sheets import Rows
from cardkit.errors import quoted

STAMP = re.compile(
    "lastdownloadedfromthiscourse|zuletztausdiesemkursgeladen|derniertelechargementdepuiscecours"
    "|ultimadescargadeestecurso"
)
"""Moodle's last column, which is no grade."""
END_OF_LINE = "endoflineindicator"


class BadTitle(BadFile):
    """The gradebook cannot take marks under this title."""

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Give the column another title.")


@dataclass(frozen=True)
class Layout:
    name: str = ""
    imports: bool = False
    """Whether it imports marks. Each that does takes text, and no workbook."""
    ending: str = ""
    """A pattern for what follows the title in the heading of a column that is there."""
    new_ending: str = ""
    totals: str = "(?!)"
    """A pattern for headings that the gradebook works out itself."""
    advice: str = ""
    """What the teacher must know of a new column, or of any if it has no import."""

    def safe_title(self, title: str) -> str:
        # Canvas would read "Week (2)" as the assignment whose id is 2.
        return re.sub(r"(?<=\s)\((\d+)\)$", r"[\1]", title) if self is CANVAS else title


CANVAS = Layout(
    "Canvas",
    imports=True,
    ending=r" \(\d+\)",
    totals=r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)",
)
MOODLE = Layout(
    "Moodle",
    imports=True,
    ending=r" \((Real|Punkte|Brut|Reale)\)",
    totals=r"^(Course total|Kurs gesamt|Total du cours|Total del curso)\b",
    advice='When Moodle asks, map the column to "New grade item" or to an item that you have made.',
)
BLACKBOARD = Layout(
    "Blackboard",
    imports=True,
    ending=r" \[Total Pts: .*| ?\|\d+",
    new_ending=" [Total Pts: {:g} Score]",
    totals=r"\[Total Pts: (up to|[\d.,]+ (Percentage|Letter|Complete))",
    advice="Blackboard may bring a new column in as text, worth 0. If so, edit the column and set its points.",
)
BRIGHTSPACE = Layout(
    "Brightspace",
    imports=True,
    ending=r" Points Grade( <.*>)?| (Grade|Scheme) Symbol.*| Text Grade.*",
    new_ending=" Points Grade <Numeric MaxPoints:{:g}>",
    totals=r"(Calculated|Adjusted) Final Grade|Subtotal (Numerator|Denominator)|<(Calculated|Formula|PassFail)"
    r"| (Grade|Scheme) Symbol| Text Grade",
)
BY_HAND = "cardkit knows of no way to import marks into {}, so type them in from this file."
GOOGLE, GRADESCOPE, TEAMS = (
    Layout(name, advice=BY_HAND.format(name)) for name in ("Google Classroom", "Gradescope", "Teams")
)
PLAIN = Layout(ending=f"{MOODLE.ending}|{BLACKBOARD.ending}")


def layout_of(header: list[str], preamble: Rows) -> Layout:
    """`preamble` is the rows between the header and the first student."""
    headings, labels = set(map(bare, header)), {bare(cell) for row in preamble for cell in row}
    if {"id", "section"} <= headings and (headings & {"sisuserid", "sisloginid"} or "pointspossible" in labels):
        return CANVAS
    if headings & {"orgdefinedid", END_OF_LINE}:
        return BRIGHTSPACE
    if {"username", "lastname"} <= headings and headings & {"availability", "lastaccess"}:
        return BLACKBOARD
    if any(map(STAMP.fullmatch, headings)) or {"idnumber", "institution", "department"} <= headings:
        return MOODLE
    if is_long(header):
        return TEAMS
    if "sid" in headings and any(each.endswith("maxpoints") for each in headings):
        return GRADESCOPE
    return GOOGLE if {"date", "points"} <= labels else PLAIN


def find_column(layout: Layout, header: list[str], title: str) -> int | None:
    """A column of this title is used again, or the import would make a second assignment."""
    headings = [_plain(cell).removeprefix("'") for cell in header]
    title = _plain(title)
    pattern = rf"({re.escape(title)}|{re.escape(layout.safe_title(title))})({layout.ending})?"
    found = [at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading, re.IGNORECASE)]
    found = [at for at in found if not re.search(layout.totals, headings[at])] or found
    found = [at for at in found if headings[at] == title] or found
    if len(found) > 1:
        listed = " and ".join(repr(headings[at][:200]) for at in found[:2])
        raise BadTitle(f"The marks could go under {listed}. The whole of one heading will serve as a title.")
    heading = headings[found[0]] if found else title
    if re.search(layout.totals, heading):
        ignored = "ignores a column headed {} on import" if layout is CANVAS else "takes no points under {}"
        raise BadTitle(f"{layout.name} {ignored.format(repr(heading[:200]))}.")
    others: tuple[str, ...] = (
        "section",
        "integrationid",
        "rootaccount",
        "availability",
        "lastaccess",
        END_OF_LINE,
    )
    others += ("assignments", "points", "maxpoints") * (layout is TEAMS)
    if found and (any(bare(heading) in names for names in (*HEADINGS.values(), others))):
        raise BadTitle(f"The gradebook already uses {quoted(heading)} to tell who is who.")
    return found[0] if found else None


def _plain(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading).split())


def is_points_row(row: list[str]) -> bool:
    return any(bare(cell) in POINTS_ROWS for cell in row)


def points_of(header: list[str], preamble: Rows, first: list[str], column: int) -> float | None:
    """What a column is out of, if the file says. `first` is a student's row."""
    said = re.findall(r"(?:\[Total Pts: |MaxPoints:)([\d.,]+)", _plain(header[column]), re.IGNORECASE)
    said += [row[column] for row in preamble if is_points_row(row) and column < len(row)]
    beside = f"{header[column]} - Max Points"
    said += [cell for heading, cell in zip(header, first, strict=False) if bare(heading) == bare(beside)]
    if any("readonly" in bare(each) for each in said):
        raise BadTitle(f"The column {quoted(header[column])} is read-only.")
    return next(filter(None, map(number_in, said)), None)


def number_in(cell: str) -> float | None:
    """With either decimal mark. Points have at most two places, so three digits after a mark are thousands."""
    text = re.sub(r"(?<=\d)(?<!\b0)[.,\s](?=\d{3}\b)", "", cell.strip()).replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d{1,9}(\.\d*)?|\.\d+)", text) else None
