"""Room to plan: trying a line on the cards that have been seen. It is the player's own thinking, so not help."""

from collections.abc import Callable, Sequence

from cardkit.boards.aside import Aside
from cardkit.boards.scene import Button, Message, Scene
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError
from cardkit.rules.position import Patience

PAUSE_MS = 200
PlayOut = Callable[[Sequence[str]], None]


class Trying(Aside):
    kind = "trying"
    banner = "Only trying: nothing is played"

    def __init__(self, table: Table, play_out: PlayOut) -> None:
        super().__init__(table)
        self.play_out = play_out

    @property
    def revision(self) -> str:
        return f"{super().revision}.{len(self.now.line)}"

    def attempt(self, move: str, place: int | None = None) -> None:
        self.now = self.checked(move)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        tried = len(self.now.line)
        scene.prompt = (
            f"You have tried {tried} move{'s' * (tried > 1)}."
            if tried
            else "Move the cards to see what would happen. Your game will wait."
        )
        if self.now.won:
            scene.messages.append(Message("This line wins.", "good"))
        elif self.now.turned:
            scene.messages.append(Message("A card that you have not seen stays face down while you try."))
        elif not self.now.moves:
            scene.messages.append(Message("No move would be left. Step back, and try another way.", "lost"))
        scene.keys |= dict.fromkeys(("U", "Ctrl+Z", "Backspace"), "back")
        scene.spare_key("L", "return")
        scene.buttons = [
            Button("Step back", "back", "U", bool(tried)),
            Button("Start over", "over", scene.spare_key("Home", "over"), bool(tried)),
            Button("Play for real", "real", scene.spare_key("G", "real"), bool(tried)),
            Button("Back to game", "return", "Esc", primary=True),
        ]

    @positional
    def do_back(self, action: Action) -> None:
        self.now = self.now.before or self.start

    def do_over(self, action: Action) -> None:
        self.now = self.start

    @positional
    def do_real(self, action: Action) -> None:
        self.play_out(self.now.line)


class Planning(Part):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._rest: Sequence[str] = ()
        """What is left of a line that is being played for real."""
        self._due: tuple[str, int, list[str]] | None = None
        """The game as the line's last move leaves it. Any other move, or an undo, stops the line."""

    def _possible(self) -> bool:
        return isinstance(self.table.game.position, Patience) and bool(self.table.legal_moves())

    def _going_on(self) -> bool:
        table = self.table
        return bool(self._rest) and self._due == (table.record.id, table.game.revision, table.game.steps[-1:])

    def decorate(self, scene: Scene, layout: Layout) -> None:
        if not self._possible() or self.table.finished:
            return
        scene.moves.append(Button("Try a line", "try", scene.spare_key("L", "try")))
        if self._going_on():
            scene.prompt, scene.auto = "Playing your line… Undo stops it.", ("go_on", PAUSE_MS)

    def play_out(self, line: Sequence[str]) -> None:
        """Make a line's moves one by one, as if by hand, so that the tutor sees each."""
        table, self._rest = self.table, ()
        table.aside = None
        if line and line[0] not in table.legal_moves():
            table.say("Your line stops here: with the card that turned up, its next move cannot be made.")
        elif line:
            self._due = table.record.id, table.game.revision + 1, [line[0]]
            table.attempt(line[0])
            self._rest = line[1:]

    def do_try(self, action: Action) -> None:
        if not self._possible():
            raise CardkitError("There is no move to try now.")
        self.table.aside = Trying(self.table, self.play_out)

    @positional
    def do_go_on(self, action: Action) -> None:
        if self._going_on():
            self.play_out(self._rest)
