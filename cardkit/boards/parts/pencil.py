"""A plan in pencil: a foundation's number on each known card, and a check of where that plan first sticks."""

from dataclasses import replace
from itertools import groupby

from cardkit.boards.aside import Aside, Showing
from cardkit.boards.parts.planning import PlayOut
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action
from cardkit.boards.table import Part, Table
from cardkit.cards import Card, Cards, a_rank, rank_label
from cardkit.coach.coach import coach_of
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Pencilling
from cardkit.drawing.layout import Layout, Spot
from cardkit.errors import CardkitError, IllegalMove
from cardkit.registry import GAMES

LEFT, ACROSS, APART, DOWN, PER_ROW, LINE = 120, 62, 108, 108, 10, 36


class Pencil(Part):
    """Any table may have it. It does nothing in a game whose strategy has no `pencil`, and is never help."""

    def __init__(self, table: Table, play_out: PlayOut | None = None) -> None:
        """With `play_out`, a plan that has been checked can be played for real."""
        super().__init__(table)
        self.play_out = play_out
        self._marks: dict[Card, int] | None = None
        """None until the player marks a card, or the browser recalls some."""
        self._deal: object = None

    @property
    def hook(self) -> Pencilling:
        hook = coach_of(self.table.game.rules.name).strategy.pencil
        assert hook
        return hook

    def cards(self) -> Cards:
        table = self.table
        if table.replay_at is not None or table.finished or not _has_pencil(table):
            return ()
        return self.hook.cards(table.view())

    @property
    def marks(self) -> dict[Card, int]:
        """Those that can still be followed. The rest are kept in case of an undo."""
        kept, view = self._marks or {}, self.table.view()
        return {
            card: kept[card]
            for card in self.cards()
            if card in kept and card.rank in self.hook.needs(view, kept[card])
        }

    def mark(self, card: Card, number: int) -> None:
        """0 rubs the mark out. A foundation takes one card of a rank, so another's mark for it goes."""
        if number and card.rank not in self.hook.needs(self.table.view(), number):
            raise CardkitError(f"Foundation {number} has no place left for {a_rank(card.rank)}.")
        marks = dict(self._marks or {})
        for other, theirs in self.marks.items():
            if (other.rank, theirs) == (card.rank, number) and other != card:
                del marks[other]
                self.table.say(f"Foundation {number} takes only one, so {other.label} has lost its mark.")
        self._marks = {each: given for each, given in (marks | {card: number}).items() if given}

    def clear(self) -> None:
        self._marks = {}

    def update(self) -> None:
        table = self.table
        if self._deal != (deal := (table.visitor.player, table.game.rules.name, table.game.start)):
            self._deal, self._marks = deal, None

    def write(self, scene: Scene) -> None:
        scene.pencil = {str(card): number for card, number in self.marks.items()}
        text = (
            None if self._marks is None else " ".join(f"{card}{number}" for card, number in self._marks.items())
        )
        scene.memo = f"pencil {self.table.record.id}", text

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if self.cards():
            self.write(scene)
            scene.moves.append(Button("Pencil", "pencil", scene.spare_key("E", "pencil")))

    def open(self, at: Card | None = None) -> None:
        if not self.cards():
            raise CardkitError("There is no card to pencil on now.")
        self.table.aside = Marking(self, at)

    def check(self) -> None:
        table = self.table
        line, stuck = self.hook.follow(table.view(), self.marks)
        fault = next(iter(stuck.cards), None) if stuck else None
        choices = [("Change marks", lambda: self.open(fault))]
        marks = dict.fromkeys(stuck.cards, stuck.tip) if stuck else {}
        shown = Showing(table, line, [], marks, choices, taken_back=False)
        if stuck:
            shown.said = [Message(stuck.text, "lost" if stuck.cards else "info")]
        elif shown.steps[-1].won:
            shown.said = [Message("Your plan wins.", "good")]
        else:
            shown.said = [Message("Nothing sticks among the cards that you have marked.", "good")]
        if (play_out := self.play_out) and line and not stuck:
            choices.append(("Play for real", lambda: play_out(line)))
        table.aside = shown

    def do_pencil(self, action: Action) -> None:
        self.open()

    def do_recall(self, action: Action) -> None:
        if self._marks is None and self.cards():
            numbers = range(1, self.hook.foundations + 1)
            possible = {
                f"{card}{number}": (card, number) for card in self.table.game.rules.pack for number in numbers
            }
            self._marks = dict(possible[word] for word in action.argument.split() if word in possible)


def _has_pencil(table: Table) -> bool:
    return table.game.rules.name in GAMES and coach_of(table.game.rules.name).strategy.pencil is not None


class Marking(Aside):
    """The known cards in the order in which they will come, under what each foundation still needs."""

    kind = "pencil"
    banner = "Planning in pencil"

    def __init__(self, pencil: Pencil, at: Card | None) -> None:
        super().__init__(pencil.table)
        self.pencil, self.cards, marks = pencil, pencil.cards(), pencil.marks
        self.numbers = range(1, pencil.hook.foundations + 1)
        unmarked = next((card for card in self.cards if card not in marks), self.cards[0])
        self.card = at if at and at in self.cards else unmarked

    def _needs(self, number: int) -> list[int]:
        return list(self.pencil.hook.needs(self.start.start, number))

    def layout(self) -> Layout:
        real, marks = super().layout(), self.pencil.marks
        sheet = Layout(800, 0, [], figures={"Marked": f"{len(marks)} of {len(self.cards)}"})
        for number in self.numbers:
            chosen = {card.rank: card.label for card, given in marks.items() if given == number}
            sheet.captions.append((f"{number} needs", 14, LINE * number))
            sheet.captions += [
                (chosen.get(rank, rank_label(rank)), LEFT + 55 * place, LINE * number)
                for place, rank in enumerate(self._needs(number))
            ]
        y = LINE * len(self.numbers) + 30
        homes = {card: spot.name for spot in reversed(real.spots) for card in spot.cards}
        for name, group in groupby(self.cards, lambda card: homes.get(card, "")):
            sheet.captions.append((name, 14, y + 34))
            cards = list(group)
            across = APART if APART * len(cards) <= sheet.width - LEFT else ACROSS
            for place, card in enumerate(cards):
                y += DOWN * (place > 0 and place % PER_ROW == 0)
                x = LEFT + across * (place % PER_ROW)
                sheet.spots.append(Spot(f"pencil-{card}", f"{name}, card {place + 1}", x, y, (card,), tap=card))
            y += DOWN
        return replace(sheet, height=max(y + 50, real.height))

    def legal_moves(self) -> list[str]:
        return []

    def attempt(self, move: str, place: int | None = None) -> None:
        """A tap on a card chooses it."""
        if move not in self.cards:
            raise IllegalMove("Choose a card, then a foundation's number.")
        self.card = Card(move)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        card, marks = self.card, self.pencil.marks
        self.pencil.write(scene)
        open_to = [str(number) for number in self.numbers if card.rank in self._needs(number)]
        now = f" It is marked {marks[card]}." if card in marks else ""
        place = f"card {self.cards.index(card) + 1} of {len(self.cards)}"
        scene.prompt = f"Which foundation will take {card.label} ({place}): {listed(open_to, 'or')}?{now}"
        if not marks:
            text = "These are the cards that you know. They come in this order, from the left. Give each a foundation."
            scene.messages.append(Message(text))
        scene.glow = [f"pencil-{card}"]
        for number in map(str, self.numbers):
            scene.offer(Button(number, f"mark {number}", number, number in open_to))
        scene.keys |= dict.fromkeys(("0", "Delete", "Backspace"), "mark 0") | {"Enter": "check", "E": "return"}
        scene.keys |= {"ArrowLeft": "next -1", "ArrowRight": "next 1", "Space": "next 1"}
        scene.keys |= {"ArrowUp": "row -1", "ArrowDown": "row 1"}
        scene.buttons = [
            Button("Rub out", "mark 0", "Delete", card in marks),
            Button("Rub out all", "clear", scene.spare_key("X", "clear"), bool(marks)),
            Button("Check plan", "check", "Enter", primary=True),
            Button("Back to game", "return", "Esc"),
        ]

    def _move_on(self, by: int) -> None:
        self.card = self.cards[(self.cards.index(self.card) + by) % len(self.cards)]

    def do_next(self, action: Action) -> None:
        self._move_on(action.number())

    def do_row(self, action: Action) -> None:
        spots = self.layout().spots
        here = spots[self.cards.index(self.card)]
        if row := [spot for spot in spots if spot.y == here.y + DOWN * action.number()]:
            self.card = min(row, key=lambda spot: abs(spot.x - here.x)).cards[0]

    def do_mark(self, action: Action) -> None:
        if (number := action.number()) and number not in self.numbers:
            raise CardkitError(f"The foundations are 1 to {len(self.numbers)}.")
        self.pencil.mark(self.card, number)
        self._move_on(bool(number))

    def do_clear(self, action: Action) -> None:
        self.pencil.clear()

    def do_check(self, action: Action) -> None:
        self.pencil.check()
