"""The dashboard: one widget that shows whichever page or table its address names."""

import os
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from cardkit.app.classroom import STUDENTS_PAGES, TEACHERS_PAGES
from cardkit.app.classroom.making.from_table import MakeExercise
from cardkit.app.course import CourseMap
from cardkit.app.lobby import Lobby
from cardkit.app.pages import Page
from cardkit.app.past_games import PastGames, Statistics
from cardkit.app.stored_tables import open_own_table
from cardkit.boards.links import on_site
from cardkit.boards.parts.look import look_of
from cardkit.boards.scene import Scene
from cardkit.boards.screen import START_UP_VARIABLE, Action, Screen, Visitor
from cardkit.boards.shared_table import Sharing
from cardkit.boards.table import Table
from cardkit.boards.widget import Board
from cardkit.errors import BadOption, CardkitError, quoted
from cardkit.store.match import Match
from cardkit.store.record import DAMAGED

PAGES: dict[str, Callable[[], Page]] = {"course": CourseMap, "history": PastGames, "statistics": Statistics}
NO_SERVER = (
    "This site runs in your browser alone. A friend's table, class codes and the teacher's pages "
    "are on the computer that runs cardkit, so ask for its address."
)


def dashboard() -> Board:
    """The whole dashboard, as a widget. It is the only cell of the notebook that Voila serves first."""
    return Board(Dashboard(), "dashboard")


class Dashboard(Screen):
    def __init__(self, **more_pages: Callable[[], Page]) -> None:
        super().__init__()
        self.pages = PAGES | more_pages
        self.current: Screen | None = None

    def greet(self, visitor: Visitor) -> None:
        query = visitor.query
        if self.current and (visitor.player, visitor.name) != (self.visitor.player, self.visitor.name):
            # Someone has signed in or out. Only the teacher carries on from the page that asked for the key.
            teacher = visitor.name and visitor.player == visitor.browser
            asked = self.current.visitor.query
            query = (
                (asked if asked.get("page") in TEACHERS_PAGES else {"page": "teach"})
                if teacher
                else {"page": "work"}
            )
            self.current.close()
            self.current = None
        super().greet(visitor)
        self.go(query)

    def reopen(self, visitor: Visitor) -> None:
        stale, self.current = self.current, None
        query = visitor.query
        if stale:
            query = {name: str(value) for name, value in stale.address().items()}
            stale.close()
        if visitor.player != self.visitor.player:  # a restore signs students out
            query = {"page": "work"}
        super().greet(visitor)
        self.go(query)
        assert self.current
        self.current.notes.insert(0, self.current.restored_note)

    def go(self, query: dict[str, str]) -> None:
        """Show what a query names. If it names nothing that exists, say why, and stay or show the lobby."""
        visitor = replace(self.visitor, query=query)
        try:
            screen = self._open(visitor)
            screen.refresh = lambda: self.refresh()
            screen.greet(visitor)
        except CardkitError as error:
            if self.current is None:
                self.go({})
            assert self.current
            self.current.say(str(error), "bad")
            return
        if self.current:
            self.current.close()
        self.current = screen
        if isinstance(screen, Table) and screen.record.damaged:
            screen.say(DAMAGED, "bad")

    def _open(self, visitor: Visitor) -> Screen:
        query = visitor.query
        if query.get("page") == "practice":
            from cardkit.app.practice_page import open_practice  # it loads every lesson

            return open_practice(visitor, self.go)
        if on_site() and query.get("page", "").partition("#")[0] == "homework":
            from cardkit.app.homework.routes import open_homework  # it loads the classroom

            return open_homework(visitor, self.go)
        if on_site() and ("table" in query or query.get("page") in STUDENTS_PAGES + TEACHERS_PAGES):
            raise CardkitError(NO_SERVER)
        if "table" in query:
            return Sharing(Match.find(visitor.store, visitor.player, query["table"]), lambda: self.go({})).table
        if "game" in query:
            table = open_own_table(visitor, lambda: self.go({}))
            table.parts.append(MakeExercise(table, self.go))
            return table
        if query.get("page") in STUDENTS_PAGES + TEACHERS_PAGES:
            from cardkit.app.classroom.routes import open_screen

            return open_screen(visitor, self.go)
        if "page" in query and query["page"] not in self.pages:
            raise BadOption(
                f"There is no page {quoted(query['page'])}. The pages are {', '.join(self.pages)}, practice."
            )
        page = self.pages[query["page"]]() if "page" in query else Lobby()
        page.go = self.go
        return page

    def handle(self, action: Action) -> None:
        if self.current and action.verb == "go":
            self.current.notes = []
            self.go(dict(parse_qsl(action.argument)) | action.fields)
        elif self.current:
            self.current.handle(action)

    def scene(self) -> Scene:
        if self.current is None:
            return Scene(title="cardkit")  # nothing is known until the browser says hello
        scene = self.current.scene()
        scene.address = urlencode(self.current.address())
        show = "*" not in os.environ.get(START_UP_VARIABLE, "")
        scene.look = look_of(self.current.visitor.settings) | {"show": show}
        return scene

    def close(self) -> None:
        if self.current:
            self.current.close()
