"""The homework on this device, who is doing it, and one student's tasks."""

from collections.abc import Mapping

from cardkit.app.asking_page import AskingPage
from cardkit.boards.screen import Action
from cardkit.classroom.copies import (
    Copy,
    copies_of,
    copy_for,
    copy_from,
    forget_work,
    keep_work,
    kept_work,
    lacking,
)
from cardkit.classroom.files import BadFile
from cardkit.classroom.hand_in_file import HAND_IN, hand_in_name, read_hand_in
from cardkit.classroom.packing import HOMEWORK, unpack
from cardkit.classroom.progress import formula
from cardkit.classroom.work import Assignment
from cardkit.errors import BadOption
from cardkit.lessons.course import lessons_folder, lessons_in
from cardkit.store.database import Store

GONE = "This work has been removed from this device."


def work_address(work: Assignment, copy: Copy | None = None) -> dict[str, str]:
    """It holds no student's id, since a browser's history outlasts the work."""
    return {"page": "homework", "work": work.id} | ({"as": copy.player} if copy else {})


def copy_at(store: Store, work: Assignment, player: str) -> Copy | None:
    return next((each for each in copies_of(store, work) if each.player == player), None)


class HomeworkPage(AskingPage):
    name, title = "homework", "Homework"

    def frame(self) -> Mapping[str, object]:
        return {**super().frame(), "address_of": work_address, "limit": HAND_IN.most_bytes}

    def do_open(self, action: Action) -> None:
        """Open the teacher's file, or the student's own hand-in."""
        content, store = action.file("file"), self.visitor.store
        saved = HOMEWORK.parse(content)
        if isinstance(saved, dict) and "cells" in saved:
            raise BadFile("This is a notebook, for Jupyter. Ask your teacher for the homework's link.")
        if isinstance(saved, dict) and saved.get("format") == HAND_IN.name:
            copy, damaged = copy_from(store, read_hand_in(content))
            self.go(work_address(copy.work, copy) | ({"damaged": "yes"} if damaged else {}))
            return
        packed = str(HOMEWORK.body(saved).get("work"))
        keep_work(store, work := unpack(packed, "file", "Ask your teacher for a new copy."))
        self.go(work_address(work))


class HomeworkList(HomeworkPage):
    template = "homework/list.html"

    def values(self) -> Mapping[str, object]:
        store = self.visitor.store
        return {"kept": [(work, copies_of(store, work)) for work in kept_work(store).values()]}

    def do_forget(self, action: Action) -> None:
        forget_work(self.visitor.store, action.argument)

    def do_paste(self, action: Action) -> None:
        link = action.fields.get("link", "").replace("%23", "#")
        if "#" not in link:
            raise BadOption("That is not the whole link, which has a # and then many letters.")
        keep_work(self.visitor.store, work := unpack(link.partition("#")[2]))
        self.go(work_address(work))


class WhoIsWorking(HomeworkPage):
    template = "homework/who.html"

    def __init__(self, work: Assignment) -> None:
        super().__init__()
        self.work = work

    def address(self) -> Mapping[str, object]:
        return work_address(self.work)

    def values(self) -> Mapping[str, object]:
        return {
            "work": self.work,
            "copies": copies_of(self.visitor.store, self.work),
            "lacking": dict.fromkeys(filter(None, map(lacking, self.work.tasks))),
        }

    def do_begin(self, action: Action) -> None:
        copy = copy_for(self.visitor.store, self.work, action.fields.get("student", ""))
        self.go(work_address(self.work, copy))


class CopyPage(HomeworkPage):
    template = "homework/copy.html"

    def __init__(self, copy: Copy) -> None:
        super().__init__()
        self.opened = copy

    @property
    def copy(self) -> Copy:
        """Read afresh, since another tab may have changed it."""
        store, opened = self.visitor.store, self.opened
        if not (copy := copy_at(store, kept_work(store).get(opened.work.id, opened.work), opened.player)):
            raise BadOption(GONE)
        return copy

    def address(self) -> Mapping[str, object]:
        return work_address(self.opened.work, self.opened)

    def values(self) -> Mapping[str, object]:
        copy = self.copy
        return {
            "copy": copy,
            "work": copy.work,
            "progress": copy.progress(),
            "lacking": [lacking(task) for task in copy.work.tasks],
            "lessons": {each.file: each for each in lessons_in(lessons_folder())},
            "file": hand_in_name(copy.work, copy.student),
            "damaged": "damaged" in self.visitor.query,
            "formula": formula(copy.work),
        }

    def do_save(self, action: Action) -> None:
        copy = self.copy
        self.offer(hand_in_name(copy.work, copy.student), copy.save().dumps().encode())

    def do_correct(self, action: Action) -> None:
        self.copy.correct(action.fields.get("student", ""))
        self.say(f"Your id is now {self.copy.student}.", "good")

    def do_remove(self, action: Action) -> None:
        copy = self.copy

        def remove() -> None:
            copy.remove()
            self.go(work_address(copy.work))

        risk = "Some of it is in no hand-in file, and will be lost." if copy.unsaved else ""
        text = risk or "To carry on later, you will need your hand-in file."
        self.confirm(f"Remove the work of {copy.student} from this device?", text, "Remove it", remove)
