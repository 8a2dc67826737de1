"""Bringing in a class list."""

from collections.abc import Mapping

from cardkit.app.classroom.gate import TeacherPage
from cardkit.boards.screen import Action
from cardkit.classroom import sheets
from cardkit.classroom.groups import NAME_LENGTH, make_class, named_class
from cardkit.classroom.roster import Person, read_roster
from cardkit.typed import one_line


class Importing(TeacherPage):
    title, template = "Class list", "classroom/import.html"
    found: tuple[str, list[Person]] | None = None
    typed: Mapping[str, str] = {}

    def values(self) -> Mapping[str, object]:
        group = self.group if "class" in self.visitor.query else None
        name, people = self.found or ("", [])
        existing = named_class(name, self.visitor.store)
        changes = existing.changes(people) if existing else None
        shown = {"name": name, "people": people, "changes": changes, "typed": self.typed}
        return {"group": group, "limit": sheets.MOST_BYTES, **shown}

    def do_read(self, action: Action) -> None:
        fields = action.fields
        name = self.group.name if "class" in self.visitor.query else fields.get("name", "")
        pasted = fields.get("names", "").encode(errors="replace")
        people = read_roster(action.file("list") if "list" in fields else pasted)
        self.found = one_line(name, "class name", NAME_LENGTH), people
        self.typed = {field: fields.get(field, "") for field in ("name", "names")}

    def do_back(self, action: Action) -> None:
        self.found = None

    def do_save(self, action: Action) -> None:
        if self.found:
            self.go({"page": "class", "class": make_class(*self.found, self.visitor.store).id})
