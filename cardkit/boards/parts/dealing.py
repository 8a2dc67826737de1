"""Ending a game and starting the next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardkit.boards.links import query_of, setup_arguments
from cardkit.boards.parts.look import change
from cardkit.boards.scene import Button, Dialog, Scene, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.coach.deals import winnable_deal
from cardkit.coach.fair_deals import find_fair_deal, ready_deal, survey_for
from cardkit.coach.solver import require_patience
from cardkit.drawing.layout import Layout
from cardkit.errors import BadOption, StoreError, quoted
from cardkit.game import Game, any_deal, new_game
from cardkit.registry import GAMES
from cardkit.store.history import deals_played

FAIR = "fair"
GRADES = {
    FAIR: "One that can be won without peeking",
    "tips": "Easy: the tips win it",
    "coach": "Medium: the coach wins it",
    "solver": "Hard: only the solver wins it",
}
KINDS = {FAIR: "can be won", "tips": "easy deal", "coach": "medium deal", "solver": "hard deal"}
"""The same, to stand beside a game's rules."""


class Dealing(Part):
    def __init__(self, table: Table, start: Callable[[Game], None]) -> None:
        super().__init__(table)
        self.start = start
        self._wanted: tuple[str, int] | None = None

    def decorate(self, scene: Scene, layout: Layout) -> None:
        table, game = self.table, self.table.game
        scene.keys |= {"F7": "keep", "F8": "new"}
        scene.buttons.append(Button("New game", "new", "F8", primary=table.finished))
        if game.rules.seats == 1:
            scene.keys["X"] = "resign"
            scene.menu.append(Button("Give up", "resign", "X", game.status == "playing"))
            scene.menu.append(Button("Deal me one that can be won", "grades"))
            if grade := table.record.grade:
                scene.subtitle = " · ".join(filter(None, [scene.subtitle, KINDS.get(grade)]))
                scene.menu.append(Button("Deal me any deal", "any_deal"))
        keep = table.visitor.settings.keep_game
        scene.menu += [
            Button("Start this deal again", "restart"),
            Button("Ask which game next" if keep else "Keep this game next", "keep", "F7"),
        ]
        if game.status != "playing":
            scene.keys |= {"Space": "new", "Enter": "new"}
        if self._wanted:
            scene.dialog = Dialog(
                "A deal that can be won", "", [Button("Take any deal", "any_deal")], "unwanted"
            )
            if self._found() is None:
                scene.messages.append(table.thinker.waiting("deal", "Looking for a deal…"))
            else:
                scene.auto = "found", 0

    def update(self) -> None:
        if self._wanted and self._wanted[0] == FAIR:
            played, visitor = {self.table.game.deal or 0}, self.table.visitor
            with suppress(StoreError):
                played |= deals_played(visitor.store, visitor.player, self.table.game.rules.name)
            if (deal := ready_deal(self.table.game, played)) is not None:
                self._deal(deal, FAIR)

    def query(self) -> dict[str, object]:
        """During a search, the address that begins it again."""
        return query_of(self.table.game, with_deal=False) | {"grade": self._wanted[0]} if self._wanted else {}

    def deal_again(self) -> None:
        """Another deal of the same kind, under the same rules."""
        if self._wanted:
            self._take_found()
        elif self.table.record.grade in GRADES:
            self.want(self.table.record.grade)
        else:
            self._deal()

    def want(self, grade: str) -> None:
        require_patience(self.table.game.rules)
        if grade not in GRADES:
            raise BadOption(f"There is no grade {quoted(grade)}. The grades are {', '.join(GRADES)}.")
        self._wanted, self.table.dialog = (grade, any_deal()), None

    def _deal(self, deal: int | None = None, grade: str = "") -> None:
        game = self.table.game
        self._begin(new_game(game.rules.name, deal=deal, **setup_arguments(game)), grade)
        if grade == FAIR:
            self.table.say(
                "This deal can be won without peeking. The computer won it, seeing only what you see.", "good"
            )
        elif grade:
            self.table.say(f"This deal can be won. {GRADES[grade]}.", "good")

    def _begin(self, game: Game, grade: str) -> None:
        self._wanted = None
        self.start(game)
        if grade:
            self.table.record.commit("grade", grade=grade)

    def _found(self) -> int | None:
        assert self._wanted
        (grade, start), game = self._wanted, self.table.game
        if grade == FAIR:
            search = partial(find_fair_deal, game.restarted(), start)
        else:
            search = partial(winnable_deal, game.rules.name, grade, start=start, **setup_arguments(game))
        return self.table.thinker.ask("deal", (self._wanted, self.table.record.id), search, slow=True)

    def _take_found(self) -> None:
        if self._wanted and (deal := self._found()) is not None:
            self._deal(deal, self._wanted[0])

    @positional
    def do_new(self, action: Action) -> None:
        if self.table.visitor.settings.keep_game:
            self.deal_again()
            return
        games = [
            Button(each.rules.title, f"switch {name}", primary=name == self.table.game.rules.name)
            for name, each in GAMES.items()
        ]
        self.table.dialog = lambda scene: Dialog("Which game next?", buttons=games)

    @positional
    def do_switch(self, action: Action) -> None:
        if action.argument == self.table.game.rules.name:
            self.deal_again()
            return
        grade = self.table.record.grade
        self._begin(new_game(action.argument), "")
        if grade in GRADES and self.table.game.rules.seats == 1:
            self.want(grade)

    @positional
    def do_restart(self, action: Action) -> None:
        self._begin(self.table.game.restarted(), self.table.record.grade)

    @positional
    def do_resign(self, action: Action) -> None:
        self.table.dialog = self.table.replay_at = None
        self.table.record.commit("resign")

    def do_keep(self, action: Action) -> None:
        keep = not self.table.visitor.settings.keep_game
        self.table.say("New game deals this game again." if keep else "New game will ask which game to play.")
        change(self.table.visitor, keep_game=keep)

    def do_grades(self, action: Action) -> None:
        text = [
            "All but the hard deals can be won without seeing a hidden card. A hard one may need lucky guesses."
        ]
        choices = [Button(label, f"want {grade}") for grade, label in GRADES.items()]
        self.table.dialog = lambda scene: Dialog(
            "A deal that can be won", render("text.html", text=text), choices
        )

    def do_want(self, action: Action) -> None:
        self.want(action.argument)

    def do_unwanted(self, action: Action) -> None:
        self._wanted = None
        self.table.thinker.forget("deal")

    def do_any_deal(self, action: Action) -> None:
        self._deal()
        survey = survey_for(self.table.game)
        odds = f" An expert wins about {survey.odds}." if survey else ""
        self.table.say(f"This is any deal, so there may be no way to win it.{odds}")

    def do_found(self, action: Action) -> None:
        self._take_found()
