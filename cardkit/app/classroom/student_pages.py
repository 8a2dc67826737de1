"""A student's pages. Whose work they show comes from the sign-in, never from the address."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from cardkit.app.classroom.addresses import work_at
from cardkit.app.pages import Page
from cardkit.boards.scene import Message, Scene, render
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.shared_table import Sharing
from cardkit.boards.table import Part, Table
from cardkit.classroom.groups import student_of
from cardkit.classroom.marks import Marker
from cardkit.classroom.pairing import seat_computer, take_seat
from cardkit.classroom.progress import LATE, formula
from cardkit.classroom.task_table import SetTask
from cardkit.classroom.work import Assignment, assignments
from cardkit.drawing.layout import Layout
from cardkit.errors import BadOption, StoreError
from cardkit.lessons.course import lessons_folder, lessons_in
from cardkit.store.match import Match
from cardkit.store.sign_ins import sign_in
from cardkit.typed import read_number

Go = Callable[[dict[str, str]], None]
POLL_MS = 5_000
SHOWN = 3
"""Older work is listed by its title, and marked only when it is opened."""


class MyWork(Page):
    name, title, template = "work", "Class work", "classroom/work.html"

    def __init__(self) -> None:
        super().__init__()
        self._markers: dict[str, Marker] = {}

    def address(self) -> Mapping[str, object]:
        return {"page": self.name} | {
            name: value for name, value in self.visitor.query.items() if name == "work"
        }

    def values(self) -> Mapping[str, object]:
        found = student_of(self.visitor.store, self.visitor.player)
        self.poll_ms = POLL_MS if found else 0
        if found is None:
            return {"student": None}
        group, student = found
        every = assignments(group)
        shown = [each for each in every if each.id == self.visitor.query.get("work")] or every[:SHOWN]
        for work in shown:
            if work.id not in self._markers or self._markers[work.id].assignment != work:
                self._markers[work.id] = Marker(group, work, student)
            self._markers[work.id].catch_up()
        return {
            "student": student,
            "group": group,
            "formula": formula(*shown),
            "file_name": student.id or student.email.partition("@")[0] or student.name,
            "progress": [self._markers[work.id].report.progress[0] for work in shown],
            "others": [work for work in every if work not in shown],
            "lessons": {each.file: each for each in lessons_in(lessons_folder())},
        }

    def do_join(self, action: Action) -> None:
        sign_in(self.visitor.store, self.visitor.browser, action.fields.get("code", ""))


def task_page(work: Assignment, place: int, variant: int, go: Go) -> Table:
    table = SetTask(work, place, variant).table
    back = partial(go, {"page": "work", "work": work.id})
    later = [at for at, task in enumerate(work.tasks, 1) if at > place + 1 and task.kind != "program"]
    table.onward = ("Finish", back)
    if later:
        table.onward = "Next task", partial(go, {"page": "task", "work": work.id, "task": str(later[0])})
    table.back = "My work", back
    table.query = lambda: {"page": "task", "work": work.id, "task": place + 1}
    return table


class ClassSeat(Part):
    def __init__(self, match: Match, marker: Marker, place: int, go: Go) -> None:
        super().__init__(table := Sharing(match, lambda: go({"page": "work"})).table)
        self.match, self.marker, self.place, self.go = match, marker, place, go
        table.parts.insert(0, self)
        table.query = lambda: table.visitor.query

    def _standing(self) -> list[Message]:
        """What the student's hands have earned so far."""
        with suppress(StoreError):
            self.marker.catch_up()
        result = self.marker.report.progress[0].results[self.place]
        if result.outcome == LATE:
            return [Message("Your hand ended after the due date, so it earned no mark.", "lost")]
        if result.solved:
            return [Message("You have earned the mark for this task.", "good")]
        return [Message(result.note, "lost")] if result.note else []

    def cover(self) -> Scene | None:
        if len(self.match.players) == 2:
            return None
        html = render("classroom/waiting.html", "cardkit.app")
        note = self.marker.report.progress[0].results[self.place].note
        messages = self.table.notes or [Message(note)] * bool(note)
        return Scene(
            title=self.match.game.rules.title, html=html, messages=messages, auto=("seek_partner", POLL_MS)
        )

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if self.table.finished and self.table.replay_at is None:
            scene.messages += self._standing()

    def do_seek_partner(self, action: Action) -> None:
        """A partner may be waiting at another table, such as a rematch."""
        work, student = self.marker.assignment, self.marker.report.progress[0].student
        if take_seat(self.match.store, work, self.place, student).id != self.match.id:
            self.go(self.table.visitor.query)

    def do_computer(self, action: Action) -> None:
        seat_computer(self.match)

    def do_rematch(self, action: Action) -> None:
        self.match.arrange_rematch()
        self.go(self.table.visitor.query)  # which leads to the table that counts, even from a tab left open


def open_task(visitor: Visitor, go: Go) -> Page | Table:
    found = student_of(visitor.store, visitor.player)
    if found is None:
        return MyWork()
    group, student = found
    work = work_at(group, visitor)
    place = read_number("task", visitor.query.get("task", "1")) - 1
    if not 0 <= place < len(work.tasks):
        raise BadOption(f"{work.title} has tasks 1 to {len(work.tasks)}.")
    if work.tasks[place].kind == "program":  # the list says how it is done
        return MyWork()
    if work.tasks[place].kind == "table":
        marker = Marker(group, work, student)
        marker.catch_up()
        table = ClassSeat(take_seat(visitor.store, work, place, student), marker, place, go).table
        if note := marker.report.progress[0].results[place].note:
            table.say(note)
        return table
    return task_page(work, place, work.variant(student.player), go)
