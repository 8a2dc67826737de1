"""Marks as files: a plain CSV, or the teacher's own gradebook, shown before it is downloaded."""

from collections.abc import Callable

from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.boards.screen import Action
from cardkit.classroom.files import file_name
from cardkit.classroom.gradebook import Gradebook, read_points
from cardkit.classroom.layouts import BadTitle
from cardkit.classroom.marks import Report
from cardkit.errors import BadOption, CardkitError


class Exports:
    def __init__(self, page: TeacherPage, report: Callable[[], Report]) -> None:
        self.page, self.report = page, report
        self._close()

    def _close(self) -> None:
        self.source, self.title, self.points, self.trouble = b"", "", "", ""
        self.book: Gradebook | None = None

    def _offer(self, report: Report, suffix: str, content: bytes) -> None:
        self.page.offer(file_name(self.page.group.name, report.assignment.title) + suffix, content)

    def _preview(self, report: Report) -> None:
        """A fault that another title or other points would mend is shown beside their boxes."""
        self.book, self.trouble = None, ""
        try:
            self.book = report.gradebook(
                self.source, self.title, read_points(self.points) if self.points else None
            )
        except (BadTitle, BadOption) as error:
            self.trouble = str(error)
        except CardkitError:
            self._close()
            raise

    def do_csv(self, action: Action) -> None:
        report = self.report()
        self._offer(report, "-marks.csv", report.csv())

    def do_gradebook(self, action: Action) -> None:
        report = self.report()
        self.source, self.title, self.points = action.file("gradebook"), report.assignment.title, ""
        self._preview(report)

    def do_column(self, action: Action) -> None:
        """Download what was shown. If the boxes or the marks have changed since, show it again first."""
        if not self.source:
            raise CardkitError("Choose your gradebook first.")
        report, shown = self.report(), self.book
        self.title, self.points = (action.fields.get(name, "").strip() for name in ("title", "points"))
        self._preview(report)
        if not (self.book and "download" in action.fields):
            return
        if repr(self.book) != repr(shown):
            self.trouble = "The marks or the column have changed. Check them again, then download."
            return
        self._offer(report, f"-gradebook{self.book.suffix}", self.book.content)

    def do_close_gradebook(self, action: Action) -> None:
        self._close()
