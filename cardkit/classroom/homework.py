"""Work without a server: the notebook that is given out, and the one file that comes back."""

import json
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import finalize

from cardkit.boards.widget import Board
from cardkit.classroom.copies import attempt_of
from cardkit.classroom.files import BadFile, file_name, write_bytes
from cardkit.classroom.groups import NAME_LENGTH
from cardkit.classroom.hand_in_file import HandIn, read_hand_in
from cardkit.classroom.handed_tries import Try
from cardkit.classroom.packing import PACKED, pack, refuse_tables, unpack
from cardkit.classroom.progress import formula
from cardkit.classroom.task_table import SetTask
from cardkit.classroom.tasks import PROGRAM_ADVICE, Task
from cardkit.classroom.work import Assignment, checked_work, load_assignment
from cardkit.errors import BadOption
from cardkit.lessons.exercise import Moves
from cardkit.rules.options import Number
from cardkit.store.attempts import HELPED, save_attempt
from cardkit.store.database import Store
from cardkit.typed import one_line


def notebook(assignment: Assignment) -> bytes:
    """One notebook for the whole class. It names no student."""
    refuse_tables(checked_work(assignment), "a notebook")
    for name in assignment.teachers_own():
        raise BadOption(
            f"A student's cardkit does not have your {name}, so this work cannot be a notebook. "
            "It needs the server."
        )
    if all(task.kind == "program" for task in assignment.tasks):
        raise BadOption(
            "This work needs no notebook. Students do the lab, and hand in their player's .py file."
        )
    text = pack(assignment)
    lines = "".join(f"    {text[at : at + 100]!r}\n" for at in range(0, len(text), 100))
    title = "".join(f"&#{ord(each)};" if each in "\\`*_[]<>#$&~|!" else each for each in assignment.title)
    due = f"Due {assignment.due_text}. " * bool(assignment.due)
    introduction = (
        f"# {title}\n\n{due}This notebook needs cardkit.\n\n"
        "1. In the next cell, put your student id between the quotation marks, or your full name if you have no id.\n"
        "2. Choose **Run**, then **Run All Cells**, and do each task.\n"
        "3. Hand in the file that ends in `.handin.json`. It is beside this notebook, and is saved after every try.\n\n"
        f"{formula(assignment)} This work relies on your honesty."
    )
    setup = f"from cardkit.classroom import Homework\n\nwork = Homework(ME, (\n{lines}))\nwork"
    cells = [
        _words("about", introduction),
        _code("me", 'ME = ""'),
        _code("setup", setup) | {"metadata": {"jupyter": {"source_hidden": True}}},
        *(_task_cell(number, task) for number, task in enumerate(assignment.tasks, 1)),
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps(
        {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1
    ).encode()


def _task_cell(number: int, task: Task) -> dict[str, object]:
    if task.kind == "program":
        return _words(f"task{number}", f"**{number}. {task.title}.** {PROGRAM_ADVICE}")
    return _code(f"task{number}", f"work.task({number})")


def _words(name: str, source: str) -> dict[str, object]:
    return {"id": name, "cell_type": "markdown", "metadata": {}, "source": source}


def _code(name: str, source: str) -> dict[str, object]:
    return {
        "id": name,
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def _read_work(text: str) -> Assignment:
    """An earlier cardkit's notebook holds the work as plain JSON."""
    if isinstance(text, str) and PACKED.match(text):
        return unpack(text, "notebook", "Ask your teacher for a new copy.")
    return load_assignment(text)


class Homework:
    """A student's side. The hand-in file is the only record, so work goes wherever that file goes."""

    def __init__(self, who: str, assignment: str) -> None:
        if not isinstance(who, str) or not who.strip():
            raise BadOption(
                'Put your id or full name in quotation marks above, as in ME = "00417", and run it.'
            )
        self.assignment, who = _read_work(assignment), one_line(who, "name or id", NAME_LENGTH)
        self.path = Path.cwd() / f"{file_name(self.assignment.title, who)}.handin.json"
        self.hand_in = read_hand_in(self.path) if self.path.exists() else HandIn(self.assignment.id, who, [])
        if self.hand_in.assignment != self.assignment.id:
            raise BadFile(
                f"{self.path.name} is for other work with the same title. Move it out of this folder."
            )
        self.hand_in.check_tasks(self.assignment)
        self.variant = self.hand_in.variant(self.assignment)
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.store = Store(self._folder.name)
        finalize(self, self.store.close)
        # A board reads from the store whether its task is solved, and how much help was given.
        for each in self.hand_in.tries:
            if attempt := attempt_of(self.assignment, "me", self.variant, each):
                save_attempt(self.store, attempt)

    def task(self, number: int) -> Board:
        place = Number("Task", 1, len(self.assignment.tasks)).whole("The task", number) - 1
        table = SetTask(self.assignment, place, self.variant).table

        def hand_in(result: str, moves: Moves, text: str) -> None:
            self.save(Try(place, " ".join(moves), text, table.most_help, result == HELPED, time.time()))

        table.learner = "me", self.store
        table.keepers.append(hand_in)
        return Board(table, f"task {number}")

    def save(self, tried: Try) -> None:
        """The file is read again first: a second tab, or a board from before Run All, may have added to it."""
        tries = self.hand_in.tries
        with suppress(BadFile):  # it is gone or damaged, and what is known here replaces it
            if (saved := read_hand_in(self.path)).assignment == self.assignment.id:
                tries[:] = saved.tries + [each for each in tries if each not in saved.tries]
        tries.append(tried)
        write_bytes(self.path, self.hand_in.dumps().encode())

    def __repr__(self) -> str:
        return f"Your work is saved after every try in {self.path.name}. Hand in that file."
