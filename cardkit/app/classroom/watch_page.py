"""The live page for one assignment: progress, marks and exports. And one student's tries."""

import os
import shlex
import time
from collections.abc import Callable, Mapping
from subprocess import list2cmdline
from typing import Any

from cardkit.app.classroom.addresses import student_in, work_at
from cardkit.app.classroom.mark_exports import Exports
from cardkit.app.classroom.teacher_pages import POLL_MS, TeacherPage
from cardkit.app.classroom.uploads import UPLOAD_LIMIT, upload
from cardkit.boards.screen import Action
from cardkit.classroom import progress
from cardkit.classroom.files import BadFile, file_name
from cardkit.classroom.hand_ins import HONESTY, Graded, keep_hand_ins
from cardkit.classroom.handed_tries import drop_tries, handed_tries
from cardkit.classroom.homework import notebook
from cardkit.classroom.marks import Marker, Progress, Report
from cardkit.classroom.program_steps import TITLES, has_programs
from cardkit.classroom.programs import drop_programs, kept_programs
from cardkit.classroom.tries import tries_of
from cardkit.classroom.work import Assignment, change_due, delete_assignment
from cardkit.errors import BadOption, CardkitError
from cardkit.store.database import Store

SLICE_SECONDS = 0.4
"""A long record is replayed a slice at a time, so that the page answers meanwhile."""
MOST_MISTAKES = 8
PAGE_SIZE = 100
SIGNS = {
    progress.FIRST: "●",
    progress.RETRY: "◐",
    progress.HELP: "◔",
    progress.LATE: "◇",
    progress.TRYING: "○",
    progress.NEW: "·",
}
COLUMNS: dict[str, Callable[[Progress, bool], Any]] = {
    "Student": lambda each, here: each.student.name.casefold(),
    "Stuck": lambda each, here: not each.stuck(here),
    "Mark": lambda each, here: -1 if each.mark is None else each.mark,
    "Progress": lambda each, here: each.solved,
    "First try": lambda each, here: each.counts[progress.FIRST],
    "Retry": lambda each, here: each.counts[progress.RETRY],
    "Helped": lambda each, here: each.counts[progress.HELP],
}
"""How each column sorts."""


def collect_command(work: Assignment, store: Store) -> str:
    """A page runs no player: the teacher's key would then run any code on the server."""
    words = [
        "cardkit",
        "collect",
        "FOLDER",
        "--work",
        work.id,
        "--run-code",
        "--data",
        str(store.path.parent.resolve()),
    ]
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


class WorkPage(TeacherPage):
    @property
    def work(self) -> Assignment:
        return work_at(self.group, self.visitor)

    def do_notebook(self, action: Action) -> None:
        self.offer(file_name(self.group.name, self.work.title) + ".ipynb", notebook(self.work))


class Watch(WorkPage):
    title, template = "Watch", "classroom/watch.html"
    order, reverse = "Student", False
    graded: Graded | None = None
    """What was found in the hand-ins last added, until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.exports = Exports(self, self._finished_report)
        self._marker: Marker | None = None

    def actors(self) -> list[object]:
        return [self.exports, self]

    @property
    def marker(self) -> Marker:
        """It starts again if another page has changed the work or the class."""
        group, work, kept = self.group, self.work, self._marker
        if not kept or (kept.assignment, [each.student for each in kept.report.progress]) != (
            work,
            group.students(),
        ):
            kept = self._marker = Marker(group, work)
        return kept

    def values(self) -> Mapping[str, object]:
        self.poll_ms = POLL_MS  # also if the work has gone
        marker, hidden = self.marker, self.hidden
        ready, report = marker.catch_up(SLICE_SECONDS), marker.report
        self.poll_ms = POLL_MS if ready else 1
        here, key = self.group.arrived(), COLUMNS[self.order]
        rows = report.progress
        if hidden:  # the order of the register would name everyone
            rows = sorted(rows, key=lambda each: each.student.player)
        if not (hidden and self.order == "Student"):
            rows = sorted(rows, key=lambda each: key(each, each.student.player in here), reverse=self.reverse)
        return {
            "group": self.group,
            "work": marker.assignment,
            "graded": self.graded,
            "report": report,
            "clocks": progress.CLOCKS,
            "ready": ready,
            "rows": rows,
            "present": here,
            "mistakes": report.mistakes()[:MOST_MISTAKES],
            "columns": COLUMNS,
            "order": self.order,
            "reverse": self.reverse,
            "signs": SIGNS,
            "formula": progress.formula(marker.assignment),
            "command": has_programs(marker.assignment.tasks)
            and collect_command(marker.assignment, marker.store),
            "honesty": HONESTY,
            "exports": self.exports,
            "limit": UPLOAD_LIMIT,
        }

    def do_sort(self, action: Action) -> None:
        if action.argument in COLUMNS:
            self.order, self.reverse = action.argument, action.argument == self.order and not self.reverse

    def _finished_report(self) -> Report:
        marker = self.marker
        if not marker.catch_up(10 * SLICE_SECONDS):
            raise CardkitError("The work is still being marked. Try again in a moment.")
        return marker.report

    def do_hand_ins(self, action: Action) -> None:
        self.graded = keep_hand_ins(upload(action, "files", "cardkit collect"), self.work, self.visitor.store)
        self.say(
            self.graded.summary
            + " Some files need checking." * bool(self.graded.damaged or self.graded.duplicated)
        )

    def do_live(self, action: Action) -> None:
        self.graded = None

    def do_due(self, action: Action) -> None:
        due = action.fields.get("due", "").strip()
        if not due:
            raise BadOption("Choose the new due date first.")

        def change() -> None:
            self.say(f"It is now due {change_due(self.group, self.work, due).due_text}.", "good")

        self.confirm_due(due, "Use this date", change)

    def do_no_due(self, action: Action) -> None:
        def remove() -> None:
            change_due(self.group, self.work, None)

        self.confirm("Remove the due date?", "Work that was late will earn its marks.", "Remove it", remove)

    def do_delete(self, action: Action) -> None:
        def delete() -> None:
            delete_assignment(self.group, self.work)
            self.go({"page": "class", "class": self.group.id})

        text = "Every try at it goes too. This cannot be undone."
        self.confirm(f"Delete {self.work.title}?", text, "Delete for good", delete)


def _when(moment: float) -> str:
    return time.strftime("%d %b, %H:%M", time.localtime(moment))


class Tries(WorkPage):
    """It does not name the student until asked, since it may be on the projector."""

    title, template = "Tries", "classroom/tries.html"
    named, skip = False, 0

    def values(self) -> Mapping[str, object]:
        self.poll_ms = POLL_MS if self.named else 0
        student = student_in(self.group, self.visitor.query.get("student", ""))
        tries = tries_of(self.visitor.store, self.work, student)[::-1]
        rows = [(each, each.outcome(), _when(each.made)) for each in tries[self.skip : self.skip + PAGE_SIZE]]
        programs = kept_programs(self.visitor.store, self.work.id, student.player)[::-1]
        return {
            "group": self.group,
            "work": self.work,
            "student": student,
            "named": self.named and not self.hidden,
            "rows": rows,
            "programs": [(each.program, _when(each.collected)) for each in programs],
            "steps": TITLES,
            "handed_in": bool(programs or handed_tries(self.visitor.store, self.work.id, student.player)),
            "limit": UPLOAD_LIMIT,
            "newer": self.skip > 0,
            "older": len(tries) > self.skip + PAGE_SIZE,
        }

    def do_name(self, action: Action) -> None:
        self.named = not self.named

    def do_hand_in(self, action: Action) -> None:
        student = student_in(self.group, self.visitor.query.get("student", ""))
        content = upload(action, "file", "cardkit collect")
        graded = keep_hand_ins(content, self.work, self.visitor.store, student.player)
        if graded.damaged:
            raise BadFile(graded.damaged[0].removeprefix("the file: "))
        if graded.not_run:
            command = collect_command(self.work, self.visitor.store)
            raise BadFile(f"A page runs no player. Use this command, with --student and their id: {command}")
        self.say(graded.summary, "good")

    def do_drop(self, action: Action) -> None:
        def drop() -> None:
            for remove in drop_tries, drop_programs:
                remove(self.visitor.store, self.work.id, self.visitor.query.get("student", ""))

        text = "Their work in the dashboard stays. You can add their files again."
        self.confirm("Remove this student's hand-ins?", text, "Remove them", drop)

    def do_turn(self, action: Action) -> None:
        self.skip = max(0, self.skip + (PAGE_SIZE if action.argument == "older" else -PAGE_SIZE))
