"""Bringing in a class list. The teacher sees what was found, and settles what is unclear, before it is saved."""

from collections.abc import Mapping

from cardkit.app.classroom.teacher_pages import POLL_MS, TeacherPage
from cardkit.boards.screen import Action
from cardkit.classroom import sheets
from cardkit.classroom.decoding import CODE_PAGES, UnclearEncoding, readings
from cardkit.classroom.groups import NAME_LENGTH, Changes, make_class, named_class
from cardkit.classroom.headings import FIELDS
from cardkit.classroom.roster import Listing, Person, columns_in, listing_of, read_list
from cardkit.errors import CardkitError
from cardkit.typed import one_line, read_number

SHOWN_ROWS, SHOWN_COLUMNS = 6, 40


class Reading:
    """One try at reading a file. What stops it is kept as `trouble` if the teacher's choices could mend it."""

    def __init__(
        self,
        source: bytes,
        encoding: str | None = None,
        header: int | None = None,
        columns: list[str] | None = None,
    ) -> None:
        self.source, self.encodings, self.trouble = source, readings(source), ""
        self.header = header
        self.sheet: sheets.Sheet | None = None
        self.listing: Listing | None = None
        self.guess: list[str] = []
        try:
            self.sheet = read_list(source, encoding, header)
        except UnclearEncoding:
            if not self.encodings:
                raise
            self.trouble = (
                "This file does not say how its letters are stored. Choose the line that is spelt rightly."
            )
            return
        best = {places[0]: kind for kind, places in reversed(columns_in(self.sheet).items()) if places}
        width = min(SHOWN_COLUMNS, max(map(len, self.sheet.rows), default=0))
        self.guess = [best.get(at, "") for at in range(width)]
        self.columns = columns or self.guess
        try:
            self.listing = listing_of(self.sheet, columns)
        except CardkitError as error:
            if not any(map(any, self.sheet.rows)):
                raise
            self.trouble = str(error)

    @property
    def people(self) -> list[Person]:
        return list(self.listing.people.values()) if self.listing else []


class Importing(TeacherPage):
    title, template = "Class list", "classroom/import.html"
    class_name = ""
    reading: Reading | None = None
    changes: Changes | None = None
    typed: Mapping[str, str] = {}

    def values(self) -> Mapping[str, object]:
        self.poll_ms = POLL_MS if self.reading else 0
        return {
            "group": self.group if "class" in self.visitor.query else None,
            "name": self.class_name,
            "reading": self.reading,
            "changes": self.changes,
            "typed": self.typed,
            "limit": sheets.MOST_BYTES,
            "fields": FIELDS,
            "code_pages": CODE_PAGES,
            "shown_rows": SHOWN_ROWS,
        }

    def _changes(self, reading: Reading) -> Changes | None:
        existing = named_class(self.class_name, self.visitor.store)
        return existing.changes(reading.people) if existing and reading.people else None

    def _show(self, reading: Reading) -> None:
        self.reading, self.changes = reading, self._changes(reading)

    def do_read(self, action: Action) -> None:
        fields = action.fields
        name = self.group.name if "class" in self.visitor.query else fields.get("name", "")
        pasted = fields.get("names", "").encode(errors="replace")
        reading = Reading(action.file("list") if "list" in fields else pasted)
        self.class_name = one_line(name, "class name", NAME_LENGTH)
        self.typed = {field: fields.get(field, "") for field in ("name", "names")}
        self._show(reading)

    def do_reread(self, action: Action) -> None:
        if not (before := self.reading):
            return
        fields = action.fields
        header = read_number("The header's row", fields["header"]) if "header" in fields else None
        columns = [fields.get(f"column {at}", "") for at in range(len(before.guess))]
        # Untouched, the headings decide, which lets one column stand in for another's gaps.
        if before.sheet and before.sheet.header is None and header == 0 and before.header is None:
            header = None
        said = columns if any(columns) and columns != before.guess else None
        self._show(Reading(before.source, fields.get("encoding"), header, said))

    def do_back(self, action: Action) -> None:
        self.reading = None

    def do_save(self, action: Action) -> None:
        if not (self.reading and (people := self.reading.people)):
            return
        if (changes := self._changes(self.reading)) != self.changes:
            self.changes = changes
            raise CardkitError("The class has changed since the list was read. Check it again, then save.")
        same = None
        if changes:
            said = {
                at: action.fields[f"same {at}"] or None
                for at in changes.doubts
                if f"same {at}" in action.fields
            }
            same = changes.settled | said
        group = make_class(self.class_name, people, self.visitor.store, same)
        self.go({"page": "class", "class": group.id})
