"""Stepping aside from a game: the felt turns blue, and nothing done on it is played or stored."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

from cardkit.boards import felt
from cardkit.boards.playable import Playable, offer_gathering
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action
from cardkit.boards.supposing import NOT_SEEN, Supposed
from cardkit.boards.table import Table
from cardkit.cards import UNSEEN, Card
from cardkit.coach.coach import coach_of
from cardkit.drawing.layout import Layout, Seating
from cardkit.drawing.wording import Wording, wording
from cardkit.errors import IllegalMove

STEP_MS, QUICKEST_MS, LINE_MS, LAST_LOOK_MS = 900, 260, 12_000, 2_500
"""A line takes about LINE_MS, unless its steps would then be too slow or too quick."""
_numbers = count()


def _fanned(layout: Layout) -> Layout:
    copy = replace(layout, spots=layout.spots[:], captions=layout.captions[:])
    copy.fan_out()
    return copy


class Aside(Playable):
    """Shows `now`, a supposed position, in place of the table's own. `table.aside = ...` opens one."""

    kind = ""
    banner = ""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.start = self.now = Supposed.of(table.view(), table.seat)
        self._frame, self._number = table.felt_scene(), next(_numbers)
        self._drawn = lru_cache(maxsize=4)(self._draw)

    @property
    def revision(self) -> str:
        return f"{self._number}"

    def _draw(self, supposed: Supposed) -> Layout:
        """A hand stays as it was arranged, with any new card last."""
        own = self.table.seating().order
        kept = list(own or ())
        for guess in supposed.guesses if own else ():
            for card in (Counter(kept) - Counter(guess.view(supposed.seat).hand)).elements():
                kept.remove(card)

        def draw(view: Any, before: Any) -> Layout:
            order = own and (*kept, *(Counter(view.hand) - Counter(kept)).elements())
            return self.table.draw(view, Seating(view if before is None else before, self.table.names, order))

        return supposed.layout(draw)

    def layout(self) -> Layout:
        layout = self._drawn(self.now)
        return _fanned(layout) if self.table.fanned else layout

    def legal_moves(self) -> list[str]:
        """Those that can be made here, less any that would carry a face-down card."""
        spots = self.layout().spots
        blind = self.now.turned and any(
            spot.refusal == NOT_SEEN and spot.cards[-1:] == (UNSEEN,) for spot in spots
        )
        if not blind:
            return self.now.moves
        meant = {spot.tap for spot in spots}
        meant |= {move for spot in spots for moves in spot.lifts.values() for move in moves.values()}
        return [move for move in self.now.moves if move in meant]

    def checked(self, move: str) -> Supposed:
        move = self.table.game.rules.spell(move)
        reached = self.now.after(move)
        if move not in self.legal_moves():
            raise IllegalMove(NOT_SEEN)
        return reached

    def scene(self) -> Scene:
        frame, layout, legal = self._frame, self.layout(), self.legal_moves()
        described = felt.describe(layout, legal)
        if self.now is not self.start:
            felt.haunt(described, self._drawn(self.start))
        scene = Scene(
            revision=self.table.revision,
            title=frame.title,
            subtitle=frame.subtitle,
            data=frame.data | {"aside": self.kind, "turn": None},
            banner=self.banner,
            felt=described,
            figures=layout.figures,
            scores=layout.scores,
            race=layout.race,
            messages=[Message(text) for text in layout.news if text not in self._drawn(self.start).news],
            look=frame.look,
            exit=frame.exit and Button("Game", "return"),
            pencil=frame.pencil,
            keys={"Escape": "return"},
        )
        if legal:
            scene.keys |= layout.keys
            scene.moves = [
                Button(name, f"play {move}", "", move in legal) for name, move in layout.buttons.items()
            ]
            offer_gathering(scene, layout)
        self.decorate(scene, layout)
        scene.messages += self.table.notes
        return scene

    def decorate(self, scene: Scene, layout: Layout) -> None:
        """Add what this kind of aside says and offers."""

    def do_return(self, action: Action) -> None:
        self.table.aside = None


class Showing(Aside):
    """A line, played out with ghost cards. The player can pause it, step through it, skip it and replay it."""

    kind = "showing"
    banner = "Ghost cards: nothing is played"

    def __init__(
        self,
        table: Table,
        line: Sequence[str],
        said: Sequence[Message],
        marks: Mapping[Card, str] | None = None,
        choices: Sequence[tuple[str, Callable[[], None]]] = (),
        taken_back: bool = True,
    ) -> None:
        """`choices` are more buttons, each with what it does. Unless `taken_back`, the line stays at its end."""
        super().__init__(table)
        self.steps = self.start.along(line)
        self.said, self.marks, self.choices, self.taken_back = said, marks or {}, choices, taken_back
        self.html = ""
        self.playing = bool(self.last)

    @property
    def at(self) -> int:
        return len(self.now.line)

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def legal_moves(self) -> list[str]:
        return []

    def attempt(self, move: str, place: int | None = None) -> None:
        raise IllegalMove("These cards are only being shown. Go back to the game to play.")

    def layout(self) -> Layout:
        layout = super().layout()
        showing = {each.card for spot in layout.spots for each in spot.placed()[-spot.spread :]}
        buried = {card for spot in layout.spots if spot.readable for card in spot.cards} - showing
        if self.at == self.last and not self.table.fanned and buried & self.marks.keys():
            layout = _fanned(layout)
        spots = [replace(spot, moves={}, runs={}, tap="") for spot in layout.spots]
        return replace(layout, spots=spots, cursor=[], arrangeable=False)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        at, last = self.at, self.last
        scene.messages = [*self.said, *scene.messages]
        scene.marks, scene.html = {str(card): word for card, word in self.marks.items()}, self.html
        scene.buttons = [Button(label, f"pick {index}") for index, (label, _) in enumerate(self.choices)]
        scene.buttons.append(Button("Back to game", "return", "Esc", primary=not self.choices))
        if not last:
            return
        scene.prompt = self._progress()
        if last > 1:
            scene.show_steps(at, last)
        scene.offer(Button("Pause" if self.playing else "Play" if 0 < at < last else "Replay", "run", "Space"))
        if last > 1:
            scene.offer(Button("Skip", f"seek {last}", "End", at < last))
        if self.playing:
            pace = max(QUICKEST_MS, min(STEP_MS, LINE_MS // last))
            scene.auto = "tick", LAST_LOOK_MS if at == last else pace
            scene.without_motion = f"seek {last}"

    def _progress(self) -> str:
        if self.now.before is None:
            return f"The cards are as in your game. The line has {self.last} move{'s' * (self.last > 1)}."
        if self.playing and self.last * STEP_MS > LINE_MS:
            return f"Playing {self.last} moves…"  # a screen reader could not keep up with each
        done = self._words(self.now.before).order
        return f"Step {self.at} of {self.last}: {done}.{self._ending() * (self.at == self.last)}"

    def _ending(self) -> str:
        if self.now.won:
            return " That wins."
        if self.now.turned:
            return " The next card is unseen."
        lost = all(guess.status == "lost" for guess in self.now.guesses)
        return " No move is left, so that loses." * lost

    def _words(self, before: Supposed) -> Wording:
        """The game's own words, unless they might name a card that is only a guess."""
        game, move = self.table.game, self.now.line[-1]
        if before is self.start or (game.rules.seats == 1 and not before.turned):
            return coach_of(game.rules.name).words(before.guesses[0].view(self.table.seat), move)
        return wording(self._drawn(before), move)

    def do_tick(self, action: Action) -> None:
        if self.playing:
            self.now = self.steps[(self.at + 1) % len(self.steps)]
            self.playing = self.at != (0 if self.taken_back else self.last)

    def do_seek(self, action: Action) -> None:
        self.now, self.playing = self.steps[max(0, min(self.last, action.number()))], False

    def do_run(self, action: Action) -> None:
        self.playing = bool(self.last) and not self.playing
        if self.playing and self.at == self.last:
            self.now = self.start

    def do_pick(self, action: Action) -> None:
        if 0 <= action.number() < len(self.choices):
            self.choices[action.number()][1]()
