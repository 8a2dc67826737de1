"""Ending a game and starting the next."""

from collections.abc import Callable
from functools import partial

from cardkit.boards.links import setup_arguments
from cardkit.boards.parts.look import change
from cardkit.boards.scene import Button, Dialog, Scene, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.coach.deals import check_grade, winnable_deal
from cardkit.drawing.layout import Layout
from cardkit.game import Game, any_deal, new_game
from cardkit.registry import GAMES

GRADES = {
    "tips": "Easy: the tips win it",
    "coach": "Medium: the coach wins it",
    "solver": "Hard: only the solver wins it",
}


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
        keep = table.visitor.settings.keep_game
        scene.menu += [
            Button("Start this deal again", "restart"),
            Button("Ask which game next" if keep else "Keep this game next", "keep", "F7"),
        ]
        if game.status != "playing":
            scene.keys |= {"Space": "new", "Enter": "new"}
        if self._wanted:
            scene.dialog = Dialog("A deal that can be won", dismiss="unwanted")
            if self._found() is None:
                scene.messages.append(table.thinker.waiting("deal", "Looking for a deal…"))
            else:
                scene.auto = "found", 0

    def deal_again(self, deal: int | None = None) -> None:
        game = self.table.game
        self.start(new_game(game.name, deal=deal, **setup_arguments(game)))

    def want(self, grade: str) -> None:
        check_grade(grade)
        self._wanted, self.table.dialog = (grade, any_deal()), None

    def _found(self) -> int | None:
        assert self._wanted
        (grade, start), game = self._wanted, self.table.game
        search = partial(winnable_deal, game.name, grade, start=start, **setup_arguments(game))
        return self.table.thinker.ask("deal", (self._wanted, self.table.record.id), search, slow=True)

    @positional
    def do_new(self, action: Action) -> None:
        if self.table.visitor.settings.keep_game:
            self.deal_again()
            return
        games = [
            Button(each.rules.title, f"switch {name}", primary=name == self.table.game.name)
            for name, each in GAMES.items()
        ]
        self.table.dialog = lambda scene: Dialog("Which game next?", buttons=games)

    @positional
    def do_switch(self, action: Action) -> None:
        if action.argument == self.table.game.name:
            self.deal_again()
        else:
            self.start(new_game(action.argument))

    @positional
    def do_restart(self, action: Action) -> None:
        self.start(self.table.game.restarted())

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
            "Easy and medium deals can be won without seeing a hidden card. A hard one may need lucky guesses."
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

    def do_found(self, action: Action) -> None:
        if self._wanted and (deal := self._found()) is not None:
            grade, self._wanted = self._wanted[0], None
            self.deal_again(deal)
            self.table.record.commit("help")  # a chosen deal must not flatter the statistics
            self.table.say(f"This deal can be won. {GRADES[grade]}.", "good")
