"""One click plays out a win that takes no more thought. It is the player's own win, and so is not help."""

from cardkit.boards.scene import Button, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError

PAUSE_MS = 40


class Finish(Part):
    _reached = ""
    """The position that finishing has come to. Any other move, or an undo, leaves it and so stops."""

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if not (layout.finish and self.table.legal_moves()):
            return
        # It takes the place of the game's own buttons, since another row would shrink a phone's cards.
        others = [button for button in scene.moves if button.label not in layout.buttons]
        scene.moves = [Button("Finish", "finish", "A", primary=True), *others]
        scene.keys["A"] = "finish"
        scene.prompt = "The rest is easy. Press Finish to play it out."
        if self._reached == self.table.position_key:
            scene.prompt, scene.auto = "Finishing…", ("finish", PAUSE_MS)

    @positional
    def do_finish(self, action: Action) -> None:
        """Play as far as the next card that scores."""
        table, score = self.table, self.table.game.score
        line = table.layout().finish if table.legal_moves() else []
        if not line:
            raise CardkitError("This game cannot be finished in one click yet.")
        for move in line:
            table.play(move)
            if table.game.score != score:
                break
        self._reached = table.position_key
