"""Writing marks into the teacher's own gradebook, and saying what that changes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from cardkit.classroom import layouts
from cardkit.classroom.decoding import UnclearEncoding, readings
from cardkit.classroom.files import BadFile, Source, read_bytes
from cardkit.classroom.filling import Edit, as_csv, fill_text, fill_workbook, formulas_in, shown
from cardkit.classroom.filling import as_text as as_text
from cardkit.classroom.filling import write_csv as write_csv
from cardkit.classroom.headings import bare
from cardkit.classroom.layouts import number_in
from cardkit.classroom.matching import Person, contrast, differences, pair_up
from cardkit.classroom.roster import listing_of, read_list
from cardkit.classroom.sheets import MOST_BYTES, MOST_COLUMNS, Sheet
from cardkit.errors import BadOption, quoted
from cardkit.typed import one_line

FULL_MARKS = 100
MOST_POINTS = 100_000
TITLE_LENGTH = 300
UNGRADED = ("", "needsgrading", "inprogress")
"""What a cell with no mark reads as, without its punctuation. Moodle's is a dash."""
Marks = Sequence[tuple[Person, float | None]]


class Change(NamedTuple):
    """One student's cell."""

    student: str
    before: str
    after: str
    remark: str = ""


@dataclass(frozen=True, repr=False)
class Gradebook:
    content: bytes
    suffix: str
    unmatched: list[str]
    """Those whose marks found no row."""
    heading: str = ""
    points: float = FULL_MARKS
    points_fixed: bool = False
    """Whether the file itself says what the column is out of."""
    is_new: bool = True
    changes: list[Change] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    """What happens to the column. These name no student."""
    doubts: list[str] = field(default_factory=list)
    """Rows that agree with their student only in part."""
    advice: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        count = sum(each.before != each.after for each in self.changes)
        marks = "1 mark goes" if count == 1 else f"{count} marks go"
        return (
            f"{marks} into {'a new' if self.is_new else 'the'} column “{self.heading}”, out of {self.points:g}."
        )

    @property
    def about_students(self) -> list[str]:
        names = ", ".join(self.unmatched)
        by_hand = f"These match no one row of the gradebook, so enter their marks by hand: {names}."
        return self.doubts + [by_hand] * bool(names)

    @property
    def warning(self) -> str:
        """All that the teacher should know before importing it. Empty if there is nothing."""
        return " ".join(self.cautions + self.about_students)

    def __repr__(self) -> str:
        rows = [Change("Student", "Now", "After"), *self.changes] if self.changes else []
        table = [f"{each.before:>8} {each.after:>8}  {each.student}  {each.remark}".rstrip() for each in rows]
        return "\n".join([self.summary, *table, *self.cautions, *self.about_students, *self.advice])


def read_gradebook(source: Source, names: Iterable[str] = ()) -> Sheet:
    """Its bytes go back as they came, so an unclear code page is the one in which most of `names` are found."""
    data = read_bytes(source, MOST_BYTES)
    try:
        sheets = [read_list(data)]
    except UnclearEncoding:
        sheets = []
        for encoding in readings(data):
            with suppress(BadFile):
                sheets.append(read_list(data, encoding))
        if not sheets:
            raise
    words = {word for name in names for word in re.findall(r"\w+", name) if not word.isascii()}
    sheet = max(sheets, key=lambda each: len(words.intersection(re.findall(r"\w+", each.text))))
    if sheet.header is None:
        raise BadFile(
            "This file has no header row with a column of names. "
            "Export the gradebook with the students' names, or use the plain CSV instead."
        )
    return sheet


def read_points(given: object) -> float:
    points = number_in(str(given)) if isinstance(given, str) else given
    if isinstance(points, bool) or not isinstance(points, int | float) or not 0 < points <= MOST_POINTS:
        raise BadOption(f"The points must be a number over 0 and up to {MOST_POINTS:,}, not {quoted(given)}.")
    return points


def add_column(source: Source, title: str, marks: Marks, points: float | str | None = None) -> Gradebook:
    """The gradebook with the marks under `title`. They are scaled to the column's own points, else to `points`."""
    title = one_line(str(title), "column's title", TITLE_LENGTH)
    asked = None if points is None else read_points(points)
    book = _Book(read_gradebook(source, [person.name for person, _ in marks]), title)
    rows, people = list(book.listing.people), list(book.listing.people.values())
    pairs = pair_up([person for person, _ in marks], people)
    if not pairs:
        raise BadFile("None of these students is in that gradebook. Check that it is for this class.")
    out_of, changes, doubts = book.points or asked or FULL_MARKS, [], []
    book.head(out_of)
    for at, place in sorted(pairs.items(), key=lambda pair: pair[1]):
        (person, mark), listed = marks[at], people[place]
        scaled = None if mark is None else round(mark * out_of / FULL_MARKS, 2)
        changes.append(book.put(rows[place], person.label, scaled))
        if mark is not None and differences(person, listed):
            doubts.append(
                f"{person.label}'s mark goes to the row of {listed.label}, though {contrast(person, listed)}."
            )
    return Gradebook(
        *book.saved(),
        unmatched=[
            person.name for at, (person, mark) in enumerate(marks) if at not in pairs and mark is not None
        ],
        heading=book.heading,
        points=out_of,
        points_fixed=bool(book.points),
        is_new=book.is_new,
        changes=changes,
        cautions=book.cautions(out_of, asked, Counter(each.remark for each in changes)),
        doubts=doubts,
        advice=book.advice(),
    )


REPLACED, KEPT, NO_MARK = "replaced", "left alone", "no mark"


class _Book:
    """A gradebook, and the column of it that is being filled."""

    def __init__(self, sheet: Sheet, title: str) -> None:
        self.sheet, self.title, self.listing = sheet, title, listing_of(sheet)
        self.top, first = sheet.header or 0, min(self.listing.people)
        self.header, self.preamble = sheet.rows[self.top], sheet.rows[self.top + 1 : first]
        self.layout = layouts.layout_of(self.header, self.preamble)
        self.formulas = formulas_in(sheet)
        found = layouts.find_column(self.layout, self.header, title)
        self.is_new = found is None
        self.points = (
            None if found is None else layouts.points_of(self.header, self.preamble, sheet.rows[first], found)
        )
        self.heading = "" if found is None else self.header[found].strip()
        self.edit = self._place(found)
        self.edit.point = self._decimal_mark()
        self.edit.names = [at for kind in ("name", "first", "last") for at in self.listing.columns[kind]]

    def _place(self, found: int | None) -> Edit:
        """No column moves if that can be helped, since a formula may refer to it."""
        headings = [bare(cell) for cell in self.header]
        stamp = next((at for at, each in enumerate(headings) if layouts.STAMP.fullmatch(each)), None)
        filled = [place for row in self.sheet.rows for place, cell in enumerate(row) if cell]
        width = 1 + max(filled + [place for _, place in self.formulas])
        if found is not None:
            return Edit(found, {}, dropped=stamp if stamp == width - 1 or not self.formulas else None)
        if stamp is not None:
            return Edit(stamp, dict.fromkeys(range(self.top, len(self.sheet.rows)), ""))
        if layouts.END_OF_LINE in headings:
            return Edit(headings.index(layouts.END_OF_LINE), {}, insert=True)
        if width >= MOST_COLUMNS:
            raise BadFile(f"This gradebook has {MOST_COLUMNS:,} columns or more, which is too many.")
        return Edit(width, {})

    def _decimal_mark(self) -> str:
        if self.sheet.workbook:
            return "."
        cells = (cell for row in self.sheet.rows[self.top + 1 :] for cell in row)
        seen = Counter(
            match[1] for cell in cells if (match := re.fullmatch(r" *-?\d+([.,])(\d\d?|\d{4,}) ?%?", cell))
        )
        # With no number to go by, semicolons between cells suggest a decimal comma. Importers all take a point.
        usual = "," if self.sheet.delimiter == ";" and not self.layout.imports else "."
        return seen.most_common(1)[0][0] if seen else usual

    def head(self, points: float) -> None:
        if self.is_new:
            self.heading = self.layout.safe_title(self.title) + self.layout.new_ending.format(points)
            self.edit.cells[self.top] = self.heading
            for at, row in enumerate(self.preamble, self.top + 1):
                if layouts.is_points_row(row):
                    self.edit.cells[at] = points

    def put(self, at: int, student: str, mark: float | None) -> Change:
        row, column = self.sheet.rows[at], self.edit.column
        before = "" if self.is_new or column >= len(row) else row[column].strip()
        if mark is None:
            return Change(student, before, before, NO_MARK)
        graded = bare(before) not in UNGRADED and not before.startswith("Needs Grading(")
        if (graded and number_in(before) is None) or (not self.is_new and (at, column) in self.formulas):
            return Change(student, before, before, KEPT)
        if number_in(before) == mark:
            return Change(student, before, before)
        self.edit.cells[at] = mark
        return Change(student, before, shown(mark, self.edit.point), REPLACED * graded)

    def saved(self) -> tuple[bytes, str]:
        sheet = self.sheet
        if sheet.workbook and (self.formulas or not self.layout.imports):
            return fill_workbook(sheet, self.edit), ".xlsx"
        if sheet.workbook:
            width = len(self.header)
            sheet = as_csv(sheet, [row + [""] * (width - len(row)) for row in sheet.rows])
        return fill_text(sheet, self.edit), ".xls" if (sheet.delimiter, sheet.encoding) == (
            "\t",
            "utf-16",
        ) else ".csv"

    def cautions(self, points: float, asked: float | None, remarks: Counter[str]) -> list[str]:
        if self.is_new:
            return []
        there = f"The gradebook already has the column “{self.heading}”."
        if self.points:
            lines = [
                f"{there} It stays out of {points:g}"
                + (", and the marks are scaled to that." if points != FULL_MARKS else ".")
            ]
        elif asked:
            lines = [there]
        else:
            lines = [
                f"{there} The file does not say what it is out of. If that is not {points:g}, give its points."
            ]
        if remarks[REPLACED]:
            lines.append(f"Marks already there that will be replaced: {remarks[REPLACED]}.")
        if remarks[KEPT]:
            lines.append(f"Cells left alone, since they hold a formula or a word such as EX: {remarks[KEPT]}.")
        return lines

    def advice(self) -> list[str]:
        layout = self.layout
        lines = [layout.advice] if layout.advice and (self.is_new or not layout.imports) else []
        if self.sheet.workbook and layout.imports:
            kept = (
                f"This stays a workbook, to keep its formulas. Save it as CSV to import it into {layout.name}."
            )
            lines.append(
                kept if self.formulas else f"The workbook becomes a CSV file, which {layout.name} imports."
            )
        if layout is layouts.MOODLE and self.is_new and self.edit.point == ",":
            lines.append("Make the item first: Moodle does not read a decimal comma into a new one.")
        return lines
