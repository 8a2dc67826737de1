"""Which classroom screen an address names."""

from collections.abc import Callable

from cardkit.app.classroom import TEACHERS_PAGES
from cardkit.app.classroom.class_list_page import Importing
from cardkit.app.classroom.class_pages import ClassPage, Projector, Slips
from cardkit.app.classroom.making.arrange_page import Arranging
from cardkit.app.classroom.making.form_page import Making, open_trial
from cardkit.app.classroom.making.list_page import YourExercises
from cardkit.app.classroom.paper_page import Paper
from cardkit.app.classroom.plan_page import OnTheProjector, PlanPage
from cardkit.app.classroom.set_work_page import SetWork
from cardkit.app.classroom.site_pages import GiveOut, SitePage
from cardkit.app.classroom.student_pages import Go, MyWork, open_task
from cardkit.app.classroom.teach_page import Home
from cardkit.app.classroom.teacher_pages import KeyPage
from cardkit.app.classroom.try_replay import Replaying
from cardkit.app.classroom.watch_page import Tries, Watch
from cardkit.app.pages import Page
from cardkit.boards.screen import Screen, Visitor
from cardkit.store.sign_ins import is_teacher

PAGES: dict[str, Callable[[], Page]] = {
    "work": MyWork,
    "teach": Home,
    "list": Importing,
    "class": ClassPage,
    "slips": Slips,
    "start": Projector,
    "set": SetWork,
    "watch": Watch,
    "tries": Tries,
    "plan": PlanPage,
    "give": GiveOut,
    "site": SitePage,
    "paper": Paper,
    "exercises": YourExercises,
    "make": Making,
    "arrange": Arranging,
}
TABLES: dict[str, Callable[[Visitor, Go], Screen]] = {
    "task": open_task,
    "try": open_trial,
    "replay": lambda visitor, go: Replaying(visitor, go).table,
    "show": lambda visitor, go: OnTheProjector(visitor, go).table,
}


def open_screen(visitor: Visitor, go: Go) -> Screen:
    name = visitor.query["page"]
    if name in TEACHERS_PAGES and not is_teacher(visitor.store, visitor.browser):
        screen: Screen = KeyPage()
    else:
        screen = TABLES[name](visitor, go) if name in TABLES else PAGES[name]()
    if isinstance(screen, Page):
        screen.go = go
    return screen
