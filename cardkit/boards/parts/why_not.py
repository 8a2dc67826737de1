"""Why not this? The coach judges any move, and what the move leads to is played out."""

from cardkit.boards.aside import Aside, Showing
from cardkit.boards.links import lesson_link
from cardkit.boards.scene import Button, Message, Scene, render
from cardkit.boards.table import Table, note_help
from cardkit.coach.expert import Idea
from cardkit.coach.hints import explain_for, idea_named
from cardkit.coach.strategy import Why
from cardkit.drawing.layout import Layout


def coach_says(reason: str, idea: Idea | None) -> list[Message]:
    """A reason, then its idea's name and sentence unless it has given that already."""
    more = [Message(f"{idea.name}: {idea.text}", "idea")] if idea and idea.text not in reason else []
    return [Message(reason, "coach"), *more]


def follow_ups(idea: Idea | None, *buttons: Button) -> str:
    """Buttons under the coach's words, and a link to the idea's lesson, which opens in a new tab."""
    link = lesson_link(idea.lesson, idea.step) if idea and idea.lesson else ""
    return render("follow_ups.html", link=link, idea=idea, buttons=buttons) if link or buttons else ""


class Asking(Aside):
    """The player points at a move by making it."""

    kind = "asking"
    banner = "Only asking: nothing is played"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.move: str | None = None

    def legal_moves(self) -> list[str]:
        return self.table.legal_moves()

    def attempt(self, move: str, place: int | None = None) -> None:
        move = self.table.game.check(move)
        note_help(self.table)
        self.move = move

    def _verdict(self) -> Why | None:
        if self.move is None:
            return None
        table = self.table
        question = table.game.rules.name, self.start.start, self.move
        return table.thinker.ask("why", (table.position_key, self.move), explain_for, *question)

    def scene(self) -> Scene:
        if (why := self._verdict()) is None:
            return super().scene()
        table, idea = self.table, idea_named(self.table.game.rules.name, why.idea)
        marks = dict.fromkeys(why.cards, idea.mark if idea and why.better else "")
        again = "Another move", lambda: setattr(table, "aside", Asking(table))
        table.aside = shown = Showing(table, why.line or [why.move], coach_says(why.text, idea), marks, [again])
        shown.html = follow_ups(idea)
        return shown.scene()

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.prompt = "Why not this? Make the move that you have in mind, and the coach will say."
        scene.buttons = [Button("Back to game", "return", "Esc", primary=True)]
        if self.move:
            scene.messages.append(self.table.thinker.waiting("why"))
            scene.glow = [spot.id for spot in layout.places_of(self.move)]
