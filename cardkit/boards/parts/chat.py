"""Chat at a shared table. It opens by itself after each hand, beside the score sheet."""

from cardkit.boards.scene import Button, Dialog, Message, Scene, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.drawing.layout import Layout
from cardkit.rules.position import scores_of
from cardkit.store.match import CHAT_BURST, CHAT_LENGTH, CHAT_SECONDS, Match

SHOWN = 100


class Chat(Part):
    def __init__(self, table: Table, match: Match) -> None:
        super().__init__(table)
        self.match, self._read = match, len(match.chat)
        self._open = False
        self._last_sheet_seen = table.finished

    def decorate(self, scene: Scene, layout: Layout) -> None:
        table, match = self.table, self.match
        waiting = match.between_hands and table.seat not in match.ready
        if waiting or (table.finished and not self._last_sheet_seen):
            done = Button("Next hand" if waiting else "Done", "ready", primary=True)
            title = f"Hand {1 + sum(bool(each.next_hand) for each in match.game.positions[: table.step])}"
            scene.dialog = Dialog(title, self._html(layout), [done], dismiss="ready")
        elif self._open:
            scene.dialog = Dialog("Chat", self._html(None, scene.prompt), dismiss="unchat")
        unread = match.chat[self._read :]
        scene.messages += [Message(f"{match.names[seat]} says: {text}") for seat, text, _ in unread[-2:]]
        if match.chat_allowed:
            scene.keys["C"] = "chat"
            scene.buttons.append(Button("Chat", "chat", "C", unread=len(unread)))

    def _html(self, sheet: Layout | None, prompt: str = "") -> str:
        match = self.match
        self._read = len(match.chat)
        lines = [(match.names[seat], text) for seat, text, _ in match.chat[-SHOWN:]]
        limits = {"length": CHAT_LENGTH, "burst": CHAT_BURST, "seconds": CHAT_SECONDS}
        seat, score = self.table.seat, scores_of(match.game.position)
        values = {"sheet": sheet, "totals": (score[1 - seat], score[seat]), "prompt": prompt, "lines": lines}
        return render("chat.html", allowed=match.chat_allowed, names=self.table.names, **values, **limits)

    def do_chat(self, action: Action) -> None:
        self._open, self.table.dialog = self.match.chat_allowed, None

    def do_unchat(self, action: Action) -> None:
        self._open = False

    def do_say(self, action: Action) -> None:
        if action.fields.get("text", "").strip():
            self.match.say(action.fields["text"])
        elif self.match.between_hands or self.table.finished:
            self.do_ready(action)  # Enter on an empty line leaves the chat
        else:
            self._open = False

    @positional
    def do_ready(self, action: Action) -> None:
        self._open, self._last_sheet_seen = False, self.table.finished
        if move := self.table.game.position.next_hand:
            self.table.play(move)
