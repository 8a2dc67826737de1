"""Marks as files: a plain CSV, or the teacher's own gradebook."""

from collections.abc import Callable

from cardkit.app.classroom.gate import TeacherPage
from cardkit.boards.screen import Action
from cardkit.classroom.files import file_name
from cardkit.classroom.marks import Report


class Exports:
    def __init__(self, page: TeacherPage, report: Callable[[], Report]) -> None:
        self.page, self.report = page, report

    def _offer(self, report: Report, suffix: str, content: bytes) -> None:
        self.page.offer(file_name(self.page.group.name, report.assignment.title) + suffix, content)

    def do_csv(self, action: Action) -> None:
        report = self.report()
        self._offer(report, "-marks.csv", report.csv())

    def do_gradebook(self, action: Action) -> None:
        report = self.report()
        book = report.gradebook(action.file("gradebook"))
        self._offer(report, f"-gradebook{book.suffix}", book.content)
        if book.unmatched:
            self.page.say(book.warning, "bad")
