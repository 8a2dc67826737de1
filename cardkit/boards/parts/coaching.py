"""Hints in three steps, tips drawn on the cards, and the tutor."""

from cardkit.boards.aside import Showing
from cardkit.boards.links import on_site
from cardkit.boards.parts.look import change
from cardkit.boards.parts.why_not import Asking, coach_says, follow_ups
from cardkit.boards.scene import Button, Dialog, Message, Scene, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table, note_help
from cardkit.coach.hints import costly, findings, has_tips, hint_for, idea_named
from cardkit.coach.strategy import Hint
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError

NUDGE, CARDS, MOVE = 1, 2, 3
MOST_TIPS = 3
LESS_DEEP = "In a browser, the coach thinks less deeply than it does with cardkit installed."


def advice(table: Table) -> Hint | None:
    """The coach's hint for the position now showing, or None until it is ready."""
    return table.thinker.ask(
        "hint", table.position_key, hint_for, table.game.rules.name, table.game.view(table.seat)
    )


def show_hint(table: Table, scene: Scene, layout: Layout, hint: Hint, level: int) -> None:
    """Add the nudge, then the cards that matter, then the move with its reason and its idea."""
    idea = idea_named(table.game.rules.name, hint.idea)
    if level >= CARDS:
        shown_by = found.cards if (found := hint.objections.get(hint.rival or "")) else hint.cards
        word = idea.mark if idea else ""
        scene.marks |= {card: word * (card in shown_by) or scene.marks.get(card, "") for card in hint.cards}
    if level >= MOVE or hint.move is None:
        scene.messages += coach_says(hint.reason, idea)
        scene.glow = [spot.id for spot in layout.places_of(hint.move)] if hint.move else []
        _say_once(table, scene, hint.caveat)
    else:
        cards = (
            f" Look at {', '.join(card.label for card in hint.cards)}." if level == CARDS and hint.cards else ""
        )
        scene.messages.append(Message(hint.nudge + cards, "coach"))
    if on_site() and level == NUDGE:
        _say_once(table, scene, LESS_DEEP)


def _say_once(table: Table, scene: Scene, text: str) -> None:
    if text and table.said_at.setdefault(text, table.position_key) == table.position_key:
        scene.messages.append(Message(text))


class Coaching(Part):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._asked = "", 0
        self._held: tuple[str, str, int | None] | None = None
        """The position, move and place that the tutor is weighing."""

    @property
    def level(self) -> int:
        return self._asked[1] if self._asked[0] == self.table.position_key else 0

    def decorate(self, scene: Scene, layout: Layout) -> None:
        table, settings = self.table, self.table.visitor.settings
        can_move = bool(table.legal_moves())
        hint = advice(table) if can_move and self.level else None
        label = ("Hint", "Which cards?", "Which move?", "Play it")[0 if hint and not hint.move else self.level]
        scene.buttons.append(Button(label, "hint", "H", can_move))
        scene.keys["H"] = "hint"
        scene.menu += [
            Button("Why not this?", "why", scene.spare_key("?", "why"), can_move),
            Button("Hide tips" if settings.tips else "Show tips on the cards", "tips", "I"),
            Button("Tutor off" if settings.tutor else "Tutor on", "tutor"),
        ]
        scene.keys["I"] = "tips"
        if settings.tips and not self.level and (table.replay_at is not None or not table.finished):
            for finding in findings(table.game.rules.name, table.view())[:MOST_TIPS]:
                scene.marks = dict.fromkeys(finding.cards, finding.tip) | scene.marks
                scene.messages.append(Message(finding.text, "coach"))
        if can_move and (self.level or settings.tutor):
            self._advise(scene, layout)

    def _advise(self, scene: Scene, layout: Layout) -> None:
        hint, held = advice(self.table), self._weighing()
        if hint is None:
            if self.level or held:
                scene.messages.append(self.table.thinker.waiting("hint"))
        elif held and (warning := costly(hint, held[0])):
            choices = [
                Button("Rethink", "rethink", primary=True),
                Button("Why not this?", "why"),
                Button("Hint", "hint"),
                Button("Play anyway", "anyway"),
            ]
            scene.dialog = Dialog(
                "Are you sure?", render("text.html", text=[warning]), choices, dismiss="rethink"
            )
        elif held:
            scene.auto = "anyway", 0
        elif self.level:
            show_hint(self.table, scene, layout, hint, self.level)
            if self.level == MOVE and hint.move:
                # The news has been read by now, and would push the hint's links out of sight.
                scene.messages = [each for each in scene.messages if each.text not in layout.news]
                scene.html = self._follow_ups(scene, hint) + scene.html

    def _follow_ups(self, scene: Scene, hint: Hint) -> str:
        buttons = [Button("Show me", "show_me", scene.spare_key("G", "show_me"))] if hint.line else []
        buttons += [Button("Why not another move?", "why", "?")] * (len(self.table.legal_moves()) > 1)
        return follow_ups(idea_named(self.table.game.rules.name, hint.idea), *buttons)

    def _weighing(self) -> tuple[str, int | None] | None:
        return self._held[1:] if self._held and self._held[0] == self.table.position_key else None

    def holds_back(self, move: str, place: int | None) -> bool:
        table, settings = self.table, self.table.visitor.settings
        if settings.tutor or (settings.tips and has_tips(table.game.rules.name)):
            note_help(table)
        if not settings.tutor or len(table.legal_moves()) == 1:
            return False
        hint = advice(table)
        if hint and not costly(hint, move):
            return False
        self._held = table.position_key, move, place
        return True

    @positional
    def do_anyway(self, action: Action) -> None:
        if held := self._weighing():
            self.table.play(*held)

    @positional
    def do_why(self, action: Action) -> None:
        """Ask about the move that the tutor is holding, or else let the player point at one."""
        table, held = self.table, self._weighing()
        if not table.legal_moves():
            raise CardkitError("You have no move to make now, so there is none to ask about.")
        table.aside = asking = Asking(table)
        if held:
            asking.attempt(held[0])

    @positional
    def do_show_me(self, action: Action) -> None:
        table = self.table
        if self.level == MOVE and (hint := advice(table)) and hint.line:
            table.aside = Showing(table, hint.line, [Message(hint.reason, "coach")])

    def do_rethink(self, action: Action) -> None:
        self._held = None

    @positional
    def do_hint(self, action: Action) -> None:
        table, held, self._held = self.table, self._weighing(), None
        if not table.legal_moves():
            raise CardkitError("You have no move to make now, so there is no hint.")
        note_help(table)
        hint = advice(table)
        if self.level and hint is None:
            return  # pressing again while the coach thinks must not skip a step
        if self.level == MOVE and hint and hint.move and not held:  # the tutor's button says only "Hint"
            table.play(hint.move)
        else:
            self._asked = table.position_key, min(MOVE, self.level + 1)

    def do_tips(self, action: Action) -> None:
        tips = not self.table.visitor.settings.tips
        self.table.dialog = None
        if tips and not has_tips(self.table.game.rules.name):
            self.table.say(f"{self.table.game.rules.title} has no tips to draw on the cards. Try Hint instead.")
            return
        self.table.say("Tips will be drawn on the cards whenever one applies." if tips else "Tips are hidden.")
        if tips and not self.table.finished:
            note_help(self.table)
        change(self.table.visitor, tips=tips)

    def do_tutor(self, action: Action) -> None:
        tutor, self._held = not self.table.visitor.settings.tutor, None
        self.table.dialog = None
        self.table.say("The tutor will stop you before a costly move." if tutor else "The tutor is off.")
        change(self.table.visitor, tutor=tutor)
