"""One person's side of a match between two. The pages meet only in the store."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Event
from typing import Any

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
from cardkit.boards.table import Table
from cardkit.drawing.layout import Layout, Seating
from cardkit.errors import StoreError
from cardkit.store.match import COMPUTER, NAME_LENGTH, Match

POLL_SECONDS, OWN_TURN_POLL_SECONDS = 0.1, 0.4
"""On your own turn no move can arrive, only chat."""
HEARTBEAT_SECONDS = 4


class StandIn(Opponent):
    table: "SharedTable"

    def active(self) -> bool:
        return self.table.record.stand_in == 1 - self.table.seat


class SharedTable(Table):
    record: Match

    def __init__(self, match: Match, leave: Callable[[], None] | None = None) -> None:
        super().__init__(match)
        self._leave = leave
        self._closed = Event()
        self._present: list[bool] = []
        self._own_turn = False
        self._take_seat()
        start_thread(self._follow)

    @property
    def watching(self) -> bool:
        return self.record.seat is None

    def _take_seat(self) -> None:
        match = self.record
        self.seat = match.seat or 0
        self.dialog = self.replay_at = None
        self.parts = [Look(self), Replay(self, contest=True), Leaving(self, self._leave)]
        if not self.watching:
            aids = [Undo(self), Coaching(self)] if match.practice else []
            self.parts[:0] = [*aids, Chat(self), Hand(self), StandIn(self)]
            with suppress(StoreError):  # the first move will report it
                match.mark_present()
                if match.stand_in == self.seat:
                    match.commit("stand_in", seat=None)

    def _follow(self) -> None:
        """Redraw when the other page acts, comes or goes. Only `scene` and actions change the record."""
        next_beat = 0.0
        while not self._closed.wait(OWN_TURN_POLL_SECONDS if self._own_turn else POLL_SECONDS):
            with suppress(StoreError):
                changed = self.record.behind()
                if time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + HEARTBEAT_SECONDS
                    if not self.watching:
                        self.record.mark_present()
                    changed |= self._presence() != self._present
                if changed:
                    self.refresh()

    def _presence(self) -> list[bool]:
        return [self.record.is_present(player) for player in self.record.players]

    def close(self) -> None:
        super().close()
        self._closed.set()
        if not self.watching:
            with suppress(StoreError):
                self.record.mark_present(False)

    def names(self) -> tuple[str, str]:
        names = [
            name + " (computer)" * (seat == self.record.stand_in) for seat, name in enumerate(self.record.names)
        ]
        return names[0] if self.watching else "You", names[1 - self.seat]

    def _hands_hidden(self) -> bool:
        return self.watching and not self.finished

    def view(self) -> Any:
        return self.game.position.onlookers_view() if self._hands_hidden() else super().view()

    def seating(self) -> Seating:
        seating = super().seating()
        return replace(seating, before=None, order=None) if self._hands_hidden() else seating

    def legal_moves(self) -> list[str]:
        return [] if self.watching or len(self.record.players) < 2 else super().legal_moves()

    def handle(self, action: Action) -> None:
        if len(self.record.players) == 2 or action.verb == "sit":
            super().handle(action)

    def scene(self) -> Scene:
        match, revision = self.record, self.revision
        with suppress(StoreError):
            match.catch_up()
            self._present = self._presence()
            if match.stand_in == match.seat is not None:
                match.commit("stand_in", seat=None)  # this player is plainly back
        self._own_turn = bool(self.legal_moves()) and not match.between_hands
        if self.revision != revision:
            self.notes = []
        if len(match.players) == 2:
            return super().scene()
        # No card is shown yet, or a host could open tables until one dealt a good hand.
        values = {
            "match": match,
            "link": link_to({"table": match.id}),
            "linked": bool(self._leave),
            "length": NAME_LENGTH,
        }
        return Scene(title=match.game.rules.title, html=render("seating.html", **values), messages=self.notes)

    def decorate(self, scene: Scene, layout: Layout) -> None:
        match, other = self.record, 1 - self.seat
        away = [seat for seat, present in enumerate(self._present) if not present]
        people = [
            f"{name} is {'away' if seat in away else 'here'}"
            for seat, name in enumerate(match.names)
            if seat != match.seat and match.players[seat] != COMPUTER
        ]
        scene.subtitle = " · ".join(
            ["You are watching"] * self.watching + ["Practice"] * match.practice + people
        )
        if undone := self._undone():
            scene.messages.append(Message(f"Undo took back {undone}."))
        if self.watching:
            scene.moves = []
            return
        if self.finished:
            scene.moves.append(
                Button("Join the rematch" if match.rematch else "Rematch", "rematch", primary=True)
            )
            return
        if self.seat in match.ready:
            scene.prompt, scene.moves = f"Waiting for {match.names[other]} to be ready for the next hand.", []
        if other in away and match.stand_in is None:
            scene.messages.append(
                Message(f"{match.names[other]} is away. You can wait, or let the computer stand in.")
            )
            scene.moves.append(Button("Let the computer stand in", "stand_in"))

    def _undone(self) -> str:
        match = self.record
        return " and ".join(
            f"{count} move{'s' * (count > 1)} by {'you' if seat == match.seat else name}"
            for seat, name in enumerate(match.names)
            if (count := match.taken_back.count(seat))
        )

    def do_sit(self, action: Action) -> None:
        self.record.sit(action.fields.get("name", ""))
        self._take_seat()

    def do_stand_in(self, action: Action) -> None:
        self.record.commit("stand_in", seat=1 - self.seat)

    def do_rematch(self, action: Action) -> None:
        match = self.record
        self.record = Match.find(match.store, match.player, match.arrange_rematch())
        self._take_seat()
