"""One person's side of a match between two. The pages meet only in the store."""

import time
from collections.abc import Callable
from contextlib import suppress
from random import SystemRandom
from threading import Event

from cardkit.background.executors import start_thread
from cardkit.boards.links import link_to
from cardkit.boards.parts.chat import Chat
from cardkit.boards.parts.coaching import Coaching
from cardkit.boards.parts.hand import Hand
from cardkit.boards.parts.leaving import Leaving
from cardkit.boards.parts.look import Look
from cardkit.boards.parts.opponent import Opponent
from cardkit.boards.parts.replay import Replay
from cardkit.boards.parts.undo import Undo
from cardkit.boards.scene import Button, Message, Scene, render
from cardkit.boards.screen import Action
from cardkit.boards.table import Part, Table
from cardkit.drawing.layout import Layout
from cardkit.errors import StoreError
from cardkit.store.match import COMPUTER, NAME_LENGTH, Match

POLL_SECONDS, OWN_TURN_POLL_SECONDS = 0.1, 0.4
"""On your own turn no move can arrive, only chat."""
HEARTBEAT_SECONDS = 4
LONGEST_HESITATION_MS = 8000


def hesitation() -> int:
    """Milliseconds before a turn with no choice in it ends: mostly about two seconds, and now and then far more."""
    return min(LONGEST_HESITATION_MS, round(1800 * SystemRandom().lognormvariate(0, 0.6)))


class Sharing(Part):
    """Sets up its own `table`, and keeps it in step with the other player's."""

    def __init__(self, match: Match, leave: Callable[[], None] | None = None) -> None:
        super().__init__(Table(match))
        self.table.query = lambda: {"table": self.match.id}
        self._leave = leave
        self._closed = Event()
        self._present: list[bool] = []
        self._own_turn = False
        self._hesitation = "", 0
        self._take_seat(match)
        start_thread(self._follow)

    def _take_seat(self, match: Match) -> None:
        table = self.table
        self.match = table.record = match
        table.seat, table.onlooker = match.seat or 0, match.seat is None
        table.dialog = table.replay_at = None
        table.parts = [self, Look(table), Replay(table, contest=True), Leaving(table, self._leave)]
        if not table.onlooker:
            aids = [Undo(table), Coaching(table)] if match.practice else []
            stand_in = Opponent(table, lambda: match.stand_in == 1 - table.seat)
            table.parts[1:1] = [*aids, Chat(table, match), Hand(table), stand_in]
            with suppress(StoreError):  # the first move will report it
                match.mark_present()
                if match.stand_in == table.seat:
                    match.commit("stand_in", seat=None)

    def _follow(self) -> None:
        """Redraw when the other page acts, comes or goes. Only `update` and actions change the record."""
        next_beat = 0.0
        while not self._closed.wait(OWN_TURN_POLL_SECONDS if self._own_turn else POLL_SECONDS):
            with suppress(StoreError):
                changed = self.match.behind()
                if time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + HEARTBEAT_SECONDS
                    if not self.table.onlooker:
                        self.match.mark_present()
                    changed |= self._presence() != self._present
                if changed:
                    self.table.refresh()

    def _presence(self) -> list[bool]:
        return [self.match.is_present(player) for player in self.match.players]

    def close(self) -> None:
        self._closed.set()
        if not self.table.onlooker:
            with suppress(StoreError):
                self.match.mark_present(False)

    def update(self) -> None:
        table, match, revision = self.table, self.match, self.table.revision
        with suppress(StoreError):
            match.catch_up()
            self._present = self._presence()
            if match.stand_in == match.seat is not None:
                match.commit("stand_in", seat=None)  # this player is plainly back
        if table.revision != revision:
            table.notes = []
        if len(match.players) == 2:
            self._own_turn = bool(table.legal_moves()) and not match.between_hands
            names = [name + " (computer)" * (seat == match.stand_in) for seat, name in enumerate(match.names)]
            table.names = names[0] if table.onlooker else "You", names[1 - table.seat]

    def cover(self) -> Scene | None:
        """No card is shown until both have sat down, or a host could open tables until one dealt a good hand."""
        match = self.match
        if len(match.players) == 2:
            return None
        link = link_to({"table": match.id})
        html = render("seating.html", match=match, link=link, linked=bool(self._leave), length=NAME_LENGTH)
        return Scene(title=match.game.rules.title, html=html, messages=self.table.notes)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        match, other = self.match, 1 - self.table.seat
        away = [seat for seat, present in enumerate(self._present) if not present]
        people = [
            f"{name} is {'away' if seat in away else 'here'}"
            for seat, name in enumerate(match.names)
            if seat != match.seat and match.players[seat] != COMPUTER
        ]
        scene.subtitle = " · ".join(
            ["You are watching"] * self.table.onlooker + ["Practice"] * match.practice + people
        )
        if undone := self._undone():
            scene.messages.append(Message(f"Undo took back {undone}."))
        if self.table.onlooker:
            scene.moves = []
            return
        if self.table.finished:
            scene.moves.append(
                Button("Join the rematch" if match.rematch else "Rematch", "rematch", primary=True)
            )
            return
        if self.table.passing:  # at a fixed pace, the other player would know that there was no choice
            if self._hesitation[0] != self.table.position_key:
                self._hesitation = self.table.position_key, hesitation()
            scene.auto = "pass", self._hesitation[1]
            scene.messages.append(
                Message(f"The pause varies, so that {match.names[other]} cannot tell that you had no choice.")
            )
        if self.table.seat in match.ready:
            scene.prompt, scene.moves = f"Waiting for {match.names[other]} to be ready for the next hand.", []
        if other in away and match.stand_in is None:
            scene.messages.append(
                Message(f"{match.names[other]} is away. You can wait, or let the computer stand in.")
            )
            scene.moves.append(Button("Let the computer stand in", "stand_in"))

    def _undone(self) -> str:
        match = self.match
        return " and ".join(
            f"{count} move{'s' * (count > 1)} by {'you' if seat == match.seat else name}"
            for seat, name in enumerate(match.names)
            if (count := match.taken_back.count(seat))
        )

    def do_sit(self, action: Action) -> None:
        self.match.mark_present()  # first, or the other page may find the seat taken by someone who is away
        self.match.sit(action.fields.get("name", ""))
        self._take_seat(self.match)

    def do_stand_in(self, action: Action) -> None:
        self.match.commit("stand_in", seat=1 - self.table.seat)

    def do_rematch(self, action: Action) -> None:
        match = self.match
        self._take_seat(Match.find(match.store, match.player, match.arrange_rematch()))
