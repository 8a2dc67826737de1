"""A student's pages. Whose work they show comes from the sign-in, never from the address."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from cardkit.app.classroom.addresses import work_at
from cardkit.app.pages import Page
from cardkit.boards.scene import Message, Scene, render
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.shared_table import SharedTable
from cardkit.classroom.groups import student_of
from cardkit.classroom.marks import FORMULA, LATE, Marker
from cardkit.classroom.pairing import seat_computer, take_seat
from cardkit.classroom.task_table import TaskTable
from cardkit.classroom.work import Assignment, assignments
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
        return {name: value for name, value in self.visitor.query.items() if name in ("page", "work")}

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
            "formula": FORMULA,
            "progress": [self._markers[work.id].report.progress[0] for work in shown],
            "others": [work for work in every if work not in shown],
            "lessons": {each.file: each for each in lessons_in(lessons_folder())},
        }

    def do_join(self, action: Action) -> None:
        sign_in(self.visitor.store, self.visitor.browser, action.fields.get("code", ""))


class TaskPage(TaskTable):
    def __init__(self, work: Assignment, place: int, variant: int, go: Go) -> None:
        back = partial(go, {"page": "work", "work": work.id})
        following = partial(go, {"page": "task", "work": work.id, "task": str(place + 2)})
        last = place + 1 == len(work.tasks)
        super().__init__(work, place, variant, ("Finish", back) if last else ("Next task", following))
        self.back = "My work", back

    def address(self) -> Mapping[str, object]:
        return {"page": "task", "work": self.work.id, "task": self.place + 1}


class ClassTable(SharedTable):
    def __init__(self, match: Match, marker: Marker, place: int, go: Go) -> None:
        self.marker, self.place, self.go = marker, place, go
        super().__init__(match, lambda: go({"page": "work"}))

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

    def address(self) -> Mapping[str, object]:
        return self.visitor.query

    def scene(self) -> Scene:
        scene = super().scene()
        if len(self.record.players) < 2:
            scene.html = render("classroom/waiting.html", "cardkit.app")
        elif self.finished and self.replay_at is None:
            scene.messages += self._standing()
        return scene

    def handle(self, action: Action) -> None:
        if action.verb == "computer" and len(self.record.players) < 2:
            seat_computer(self.record)
        elif action.verb != "sit":
            super().handle(action)

    def do_rematch(self, action: Action) -> None:
        self.record.arrange_rematch()
        self.go(self.visitor.query)  # which leads to the table that counts, even from a tab left open


def open_task(visitor: Visitor, go: Go) -> Page | TaskPage | ClassTable:
    found = student_of(visitor.store, visitor.player)
    if found is None:
        return MyWork()
    group, student = found
    work = work_at(group, visitor)
    place = read_number("task", visitor.query.get("task", "1")) - 1
    if not 0 <= place < len(work.tasks):
        raise BadOption(f"{work.title} has tasks 1 to {len(work.tasks)}.")
    if work.tasks[place].kind == "table":
        marker = Marker(group, work, student)
        marker.catch_up()
        table = ClassTable(take_seat(visitor.store, work, place, student), marker, place, go)
        if note := marker.report.progress[0].results[place].note:
            table.say(note)
        return table
    return TaskPage(work, place, work.variant(student.player), go)
