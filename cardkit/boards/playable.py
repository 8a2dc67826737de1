"""A screen with cards on it: each gesture and key becomes a move, to be attempted."""

from abc import abstractmethod

from cardkit.boards import felt
from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action, Screen, positional
from cardkit.drawing.layout import Layout
from cardkit.errors import IllegalMove


def offer_gathering(scene: Scene, layout: Layout) -> None:
    if gathering := layout.gathering:
        scene.moves.insert(0, Button(gathering.label, "gather", gathering.key, bool(gathering.move_for)))
        scene.keys |= {gathering.key: "gather"} if gathering.move_for else {}


class Playable(Screen):
    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def legal_moves(self) -> list[str]: ...

    @abstractmethod
    def attempt(self, move: str, place: int | None = None) -> None: ...

    def _attempt_from(self, layout: Layout, source: str, move: str) -> None:
        self.attempt(
            move, layout.cursor.index(source) if layout.arrangeable and source in layout.cursor else None
        )

    @positional
    def do_play(self, action: Action) -> None:
        self.attempt(action.argument)

    @positional
    def do_drop(self, action: Action) -> None:
        layout, (source, _, target) = self.layout(), action.argument.partition(" ")
        move = felt.dropped(layout, source, target, self.legal_moves())
        self._attempt_from(layout, source, move)

    @positional
    def do_gathered(self, action: Action) -> None:
        layout = self.layout()
        if not (layout.gathering and layout.gathering.move_for):
            raise IllegalMove("Cards cannot be picked together now.")
        picked = [felt.spot_named(layout, name) for name in layout.cursor if name in action.argument.split()]
        self.attempt(layout.gathering.move_for(tuple(spot.cards[-1] for spot in picked)))

    @positional
    def do_tap(self, action: Action) -> None:
        self.attempt(felt.tapped(felt.spot_named(self.layout(), action.argument)))

    @positional
    def do_obvious(self, action: Action) -> None:
        layout = self.layout()
        move = felt.obvious(layout, action.argument, self.legal_moves())
        self._attempt_from(layout, action.argument, move)
