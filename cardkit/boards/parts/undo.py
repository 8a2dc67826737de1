"""Undo and redo, by whole turns."""

from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError
from cardkit.rules.position import Position, must_pass


class Undo(Part):
    def decorate(self, scene: Scene, layout: Layout) -> None:
        possible = self._last_turn() is not None and not self.table.record.final
        scene.keys |= {"U": "undo", "Ctrl+Z": "undo", "Y": "redo", "Ctrl+Y": "redo"}
        scene.buttons.append(Button("Undo", "undo", "U", possible))
        scene.menu.append(Button("Redo", "redo", "Y", bool(self.table.game.undone)))

    def _last_turn(self) -> int | None:
        """The latest earlier step at which this seat had a say."""
        positions = self.table.game.positions
        return next((at for at in reversed(range(len(positions) - 1)) if self._has_say(positions[at])), None)

    def _has_say(self, position: Position) -> bool:
        return bool(position.view(self.table.seat).moves()) and not must_pass(position)

    @positional
    def do_undo(self, action: Action) -> None:
        step = self._last_turn()
        if step is None:
            raise CardkitError("There is no move to undo.")
        self.table.go_to(step)

    @positional
    def do_redo(self, action: Action) -> None:
        table = self.table
        if not table.game.undone:
            raise CardkitError("There is no move to redo.")
        table.go_to(len(table.game.steps) + 1)
        while table.game.undone and (not table.moves_for(table.seat) or must_pass(table.game.position)):
            table.go_to(len(table.game.steps) + 1)
