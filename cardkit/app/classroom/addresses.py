"""What a page's address names. It holds ids, which mean nothing to a reader, so no error repeats them."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardkit.boards.screen import Visitor
from cardkit.classroom.groups import Class, Student, find_class
from cardkit.classroom.work import Assignment, find_assignment
from cardkit.errors import BadOption


@contextmanager
def _missing(what: str) -> Iterator[None]:
    try:
        yield
    except BadOption:
        raise BadOption(f"That {what} cannot be found. It may have been deleted.") from None


def class_at(visitor: Visitor) -> Class:
    with _missing("class"):
        return find_class(visitor.query.get("class", ""), visitor.store)


def work_at(group: Class, visitor: Visitor) -> Assignment:
    with _missing("work"):
        return find_assignment(group, visitor.query.get("work", ""))


def student_in(group: Class, player: str) -> Student:
    with _missing("student's record"):
        return group.student(player)
