"""The Practice page, and the tables that it leads to."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from cardkit.app.pages import Page
from cardkit.app.setups import title_of
from cardkit.app.stored_tables import open_own_table
from cardkit.boards.links import lesson_link
from cardkit.boards.screen import Screen, Visitor
from cardkit.boards.thinker import Thinker
from cardkit.errors import CardkitError
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.progress import same_person
from cardkit.practising.days_deal import deal_of, experts_result, players_result
from cardkit.practising.mastery import IN_A_ROW, standings
from cardkit.practising.mistakes import review_save, unreviewed_games
from cardkit.practising.today import Today
from cardkit.registry import GAMES
from cardkit.store.history import open_own
from cardkit.store.reviews import keep_review

Go = Callable[[dict[str, str]], None]
HOME = {"page": "practice"}
NEXT = "next"
BETWEEN_REVIEWS_MS = 100


def _today(visitor: Visitor, day: date) -> Today:
    return Today(visitor.store, visitor.player, day, same_person(visitor))


class Practice(Page):
    name, title, template = "practice", "Practice", "practice.html"

    def __init__(self, in_notebook: bool) -> None:
        super().__init__()
        self.in_notebook = in_notebook
        self.thinker = Thinker(lambda: self.refresh())
        self._failed: dict[str, str] = {}
        """Why each game that could not be reviewed could not."""

    def frame(self) -> Mapping[str, object]:
        return {**super().frame(), **({"navigation": {}} if self.in_notebook else {})}

    def values(self) -> Mapping[str, object]:
        store, player, day = self.visitor.store, self.visitor.player, date.today()
        expert = self.thinker.ask("expert", day, experts_result, day)
        unreviewed, today = self._review_one(), _today(self.visitor, day)
        ideas, games = standings(store, same_person(self.visitor), as_one=True), []
        for name in GAMES:
            played = [each for each in reversed(today.reviewed) if each.game == name and each.choices]
            if played or ideas.get(name):
                levels = [
                    (each.idea, next(level for level, who in each.players.items() if who))
                    for each in ideas.get(name, [])
                ]
                games.append((title_of(name), levels, played))
        return {
            "today": today,
            "unreviewed": unreviewed,
            "failed": list(self._failed.values()),
            "deal": deal_of(day),
            "expert": expert,
            "no_expert": self.thinker.waiting("expert", "The expert is playing it…").text,
            "yours": players_result(store, player, day),
            "games": games,
            "lesson_link": lesson_link,
            "in_a_row": IN_A_ROW,
        }

    def _review_one(self) -> int:
        """One game to a scene, so that the page answers even where work is done inline. Returns how many wait."""
        store, player = self.visitor.store, self.visitor.player
        waiting = [each for each in unreviewed_games(store, player) if each not in self._failed]
        self.poll_ms = 0
        if not waiting:
            return 0
        try:
            record = open_own(store, player, waiting[0])
            if not (record and record.finished):
                raise CardkitError("Part of its record is lost.")
            review = self.thinker.ask("review", record.id, review_save, record.game.dumps(), slow=True)
            if review is not None:
                keep_review(store, record.id, review)
            elif (state := self.thinker.waiting("review")).tone == "busy":
                return len(waiting)
            else:
                raise CardkitError(state.text)
        except CardkitError as error:  # one bad game must not hold up the rest
            self._failed[waiting[0]] = str(error)
        self.poll_ms = BETWEEN_REVIEWS_MS if waiting[1:] else 0
        return len(waiting) - 1

    def close(self) -> None:
        self.thinker.forget()


def open_practice(visitor: Visitor, go: Go, in_notebook: bool = False) -> Screen:
    """A task is looked up in the visitor's own list, so an address cannot ask for anyone else's."""
    query, back = visitor.query, partial(go, HOME)
    if "game" in query:
        deal = open_own_table(visitor, back)
        own_query = deal.query
        deal.query = lambda: {**HOME, **own_query()}
        return deal
    if "task" in query:
        today = _today(visitor, date.today())
        named = (
            today.left if query["task"] == NEXT else [each for each in today.tasks if each.id == query["task"]]
        )
        for task in named[:1]:
            last = all(each is task for each in today.left)
            table = ExerciseTable(task.make())
            table.onward = "Finish" if last else "Next", partial(go, HOME | {"task": NEXT})
            table.back = "Today's list", back
            table.query = partial(dict, HOME, task=task.id)
            return table
    page = Practice(in_notebook)
    page.go = go
    return page
