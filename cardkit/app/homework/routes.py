"""Which homework screen an address names."""

from collections.abc import Callable

from cardkit.app.homework.pages import CopyPage, HomeworkList, HomeworkPage, WhoIsWorking, copy_at, work_address
from cardkit.app.homework.task_page import task_page
from cardkit.boards.screen import FRAGMENT, Screen, Visitor
from cardkit.classroom.copies import keep_work, kept_work, lacking
from cardkit.classroom.packing import unpack
from cardkit.errors import BadOption, CardkitError
from cardkit.typed import read_number

Go = Callable[[dict[str, str]], None]


def open_homework(visitor: Visitor, go: Go) -> Screen:
    """An address that leads nowhere gives the Homework page, which says why."""
    try:
        screen = _screen(visitor, go)
    except CardkitError as error:
        screen = HomeworkList()
        screen.say(str(error), "bad")
    if isinstance(screen, HomeworkPage):
        screen.go = go
    return screen


def _screen(visitor: Visitor, go: Go) -> Screen:
    query, store = visitor.query, visitor.store
    # Some mail programs escape the #, which leaves the work in the page's name.
    if packed := query.get(FRAGMENT) or query["page"].partition("#")[2]:
        keep_work(store, sent := unpack(packed))
        return WhoIsWorking(sent)
    if "work" not in query:
        return HomeworkList()
    if not (work := kept_work(store).get(query["work"])):
        raise BadOption("That homework is not on this device. Open your teacher's link, or your hand-in file.")
    if not (copy := copy_at(store, work, query.get("as", ""))):
        return WhoIsWorking(work)
    if "task" not in query:
        return CopyPage(copy)
    try:
        place = read_number("task", query["task"]) - 1
        if not 0 <= place < len(work.tasks):
            raise BadOption(f"{work.title} has tasks 1 to {len(work.tasks)}.")
        if work.tasks[place].kind == "program":  # the list says how it is done
            return CopyPage(copy)
        if why := lacking(work.tasks[place]):
            raise BadOption(why)
        return task_page(copy, place, lambda **more: go(work_address(work, copy) | more))
    except CardkitError as error:
        (page := CopyPage(copy)).say(str(error), "bad")
        return page
