"""One class: its work and students, the slips, and the projector's way in."""

import os
import re
from collections.abc import Mapping, Sequence
from urllib.parse import urlsplit

from cardkit.app.classroom.addresses import student_in
from cardkit.app.classroom.teacher_pages import POLL_MS, TeacherPage
from cardkit.app.setups import title_of
from cardkit.boards.links import ORIGIN_VARIABLE
from cardkit.boards.screen import Action
from cardkit.classroom.groups import Student
from cardkit.classroom.work import assignments
from cardkit.errors import BadOption
from cardkit.practising.mastery import LEARNING, MASTERED, Standing, standings


class ClassPage(TeacherPage):
    title, template = "Class", "classroom/class.html"
    poll_ms = POLL_MS

    def values(self) -> Mapping[str, object]:
        group = self.group
        return {
            "group": group,
            "students": group.students(),
            "arrived": group.arrived(),
            "work": assignments(group),
            "ideas": self._ideas,
        }

    def _ideas(self, students: Sequence[Student]) -> list[tuple[str, list[Standing]]]:
        """For each game that anyone has begun, the ideas that some lack, the most troublesome first."""
        found = []
        for name, ideas in standings(self.visitor.store, [each.player for each in students]).items():
            if any(each.players[LEARNING] or each.players[MASTERED] for each in ideas):
                lacking = [each for each in ideas if len(each.players[MASTERED]) < len(students)]
                found.append((title_of(name), sorted(lacking, key=lambda each: -len(each.players[LEARNING]))))
        return found

    def _called(self, student: Student) -> str:
        return "this student" if self.hidden else student.label

    def do_end(self, action: Action) -> None:
        self.group.end()
        self.say("Everyone is signed out. Their work is kept, and their codes still work.", "good")

    def do_new_code(self, action: Action) -> None:
        student = student_in(self.group, action.argument)

        def replace() -> None:
            self.group.replace_code(student.player)
            self.go({"page": "slips", "class": self.group.id, "student": student.player})

        question = f"New code for {self._called(student)}?"
        self.confirm(question, "The old code will stop working.", "Make a new code", replace)

    def do_delete_student(self, action: Action) -> None:
        student = student_in(self.group, action.argument)
        text = "All their work goes too. This cannot be undone."
        self.confirm(
            f"Delete {self._called(student)}?",
            text,
            "Delete for good",
            lambda: self.group.delete_student(student.player),
        )

    def do_delete_class(self, action: Action) -> None:
        def delete() -> None:
            self.group.delete()
            self.go({"page": "teach"})

        text = "Its students and all their work go too. This cannot be undone."
        self.confirm(f"Delete {self.group.name}?", text, "Delete for good", delete)


class Slips(TeacherPage):
    title, template = "Slips", "classroom/slips.html"
    poll_ms = POLL_MS

    def values(self) -> Mapping[str, object]:
        one = self.visitor.query.get("student")
        return {
            "group": self.group,
            "students": [student_in(self.group, one)] if one else self.group.students(),
        }


class Projector(ClassPage):
    title, template = "Join the class", "classroom/start.html"
    origin = ""

    def values(self) -> Mapping[str, object]:
        import segno

        origin = self.origin or os.environ.get(ORIGIN_VARIABLE, "")
        here_only = not origin or re.fullmatch(r"localhost|127\..*|::1", urlsplit(origin).hostname or "")
        code = segno.make_qr(f"{origin}/join").svg_data_uri(light="#fff", omitsize=True) if origin else ""
        address = f"{origin.removeprefix('http://')}/join" if origin else ""
        return {**super().values(), "address": address, "qr": code, "here_only": here_only}

    def do_address(self, action: Action) -> None:
        typed = re.fullmatch(
            r"(https?://)?([\w.-]{1,100}(:\d{1,5})?)(/join)?/?", action.fields.get("origin", "").strip()
        )
        if not typed:
            raise BadOption("Type an address such as 192.168.1.20:8866 or https://cards.school.example.")
        self.origin = (typed[1] or "http://") + typed[2]
