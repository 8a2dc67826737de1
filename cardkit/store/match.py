"""A match between two people: seats, chat, and who may do what."""

import time
from collections.abc import Mapping
from typing import Self

from cardkit.errors import BadOption, CardkitError, IllegalMove
from cardkit.game import Game, choose_options
from cardkit.registry import game_for_two
from cardkit.rules.options import Value
from cardkit.rules.position import Position
from cardkit.shuffle import Shuffled, secret_seed
from cardkit.store.database import Store
from cardkit.store.record import Command
from cardkit.store.stored_record import StoredRecord
from cardkit.typed import one_line

NAME_LENGTH = 24
CHAT_LENGTH = 200
CHAT_BURST, CHAT_SECONDS = 5, 10
AWAY_SECONDS = 10
SHARED = "shared"
COMPUTER = "computer"
"""The player in a seat that no person has."""


class Match(StoredRecord):
    must_save = True

    def _begin(self, game: Game) -> None:
        super()._begin(game)
        self.players: list[str] = []
        self.names: list[str] = []
        self.practice = False
        self.chat_allowed = True
        self.chat: list[tuple[int, str, float]] = []
        self.ready: set[int] = set()
        """The seats that have left the chat after a hand."""
        self.stand_in: int | None = None
        self.rematch: str | None = None
        self._ended: float | None = None
        self._undone_by: list[int | None] = []

    @classmethod
    def arrange(
        cls,
        store: Store,
        player: str,
        hands: object = None,
        practice: bool = False,
        chat: bool = True,
        game: str | None = None,
        rules: str = "house",
        **options: object,
    ) -> Self:
        """Open a table with both seats free, on a secret deal. Without `hands`, it has the usual length."""
        kind = game_for_two(game, rules)
        length = next(iter(kind.lengths().values())) if hands is None else kind.lasting(hands)
        return cls._arrange(store, player, kind, choose_options(kind, rules, length | options), practice, chat)

    @classmethod
    def _arrange(
        cls,
        store: Store,
        player: str,
        rules: type[Position],
        options: Mapping[str, Value],
        practice: bool,
        chat: bool,
    ) -> Self:
        shuffle = "random" if "random" in rules.shuffles else rules.shuffles[0]
        game = Game(rules, options, Shuffled(secret_seed(), shuffle))
        with store.transaction():
            match = cls.create(store, player, game, SHARED)
            match.commit("terms", practice=bool(practice), chat=chat)
        return match

    @classmethod
    def find(cls, store: Store, player: str, table: str) -> Self:
        if store.query("SELECT 1 FROM games WHERE id = ? AND kind = ?", table, SHARED):
            match = cls.open(store, player, table)
            assert match
            return match
        raise BadOption("There is no such table. Check that the whole link was copied.")

    @property
    def seat(self) -> int | None:
        """This player's seat, or None for someone who is watching."""
        return self.players.index(self.player) if self.player in self.players else None

    @property
    def between_hands(self) -> bool:
        return self.game.position.next_hand is not None

    @property
    def final(self) -> bool:
        return self.game.status != "playing"  # the result is two people's, so neither may reopen it

    @property
    def taken_back(self) -> list[int | None]:
        """The seat that made each move that now stands undone, or None for a deal."""
        return self._undone_by if self.game.undone else []

    def ended_at(self) -> float | None:
        """When the last card was played. A log with no `end` shows that only if nothing has followed it."""
        if self.game.status == "playing":
            return None
        if self._ended is None and self.log[-1]["do"] == "play":
            return float(self.store.query("SELECT updated FROM games WHERE id = ?", self.id)[0][0])
        return self._ended

    def play(self, move: str, place: int | None = None) -> None:
        """The next hand is dealt only when both have asked for it."""
        if not self.between_hands:
            super().play(move, place)
        elif self.seat not in self.ready:
            self.commit("ready", seat=self.seat)

    def sit(self, name: str, player: str | None = None) -> None:
        self.commit("sit", player=player or self.player, name=one_line(name, "name", NAME_LENGTH))

    def say(self, text: str) -> None:
        self.commit("say", seat=self.seat, text=one_line(text, "message", CHAT_LENGTH), at=time.time())

    def arrange_rematch(self) -> str:
        """The next match's table, with the seats swapped so that the other player leads."""
        with self.store.transaction():
            self.catch_up()
            if not self.rematch:
                terms = self.game.rules, self.game.options, self.practice, self.chat_allowed
                following = self._arrange(self.store, self.player, *terms)
                for seat in (1, 0):
                    following.sit(self.names[seat], self.players[seat])
                self.commit("rematch", table=following.id)
        assert self.rematch
        return self.rematch

    def mark_present(self, present: bool = True) -> None:
        sql = "INSERT OR REPLACE INTO presence VALUES (?, ?, ?)"
        self.store.query(sql, self.id, self.player, time.time() if present else 0)

    def is_present(self, player: str) -> bool:
        sql = "SELECT 1 FROM presence WHERE game = ? AND player = ? AND seen > ?"
        return player == COMPUTER or bool(self.store.query(sql, self.id, player, time.time() - AWAY_SECONDS))

    def permit(self, command: Command) -> None:
        do, seat = command["do"], self.seat
        if do == "sit":
            if len(self.players) == 2 or command["player"] in self.players:
                raise CardkitError("That seat has been taken.")
        elif do == "terms":
            return
        elif seat is None:
            raise CardkitError("You are watching this match, so you cannot take part.")
        elif len(self.players) < 2:
            raise CardkitError("Wait for the other player to sit down.")
        elif do == "play" and (self.between_hands or self.game.turn not in (seat, self.stand_in)):
            raise IllegalMove("It is not your turn.")
        elif do == "resign" or (do in ("go_to", "help") and not self.practice):
            raise CardkitError("Undo and hints are only for practice tables.")
        elif self.final and (do in ("go_to", "help") or (do == "stand_in" and command["seat"] is not None)):
            raise CardkitError("This match is over, and its result stays as it was played.")
        elif (
            do == "stand_in" and command["seat"] is not None and self.is_present(self.players[command["seat"]])
        ):
            raise CardkitError(f"{self.names[command['seat']]} is still here.")
        elif do == "rematch" and self.game.status == "playing":
            raise CardkitError("Finish this match first.")
        elif do == "say":
            if not self.chat_allowed:
                raise CardkitError("Chat is off at this table.")
            recent = sum(who == seat and 0 <= command["at"] - at < CHAT_SECONDS for who, _, at in self.chat)
            if recent >= CHAT_BURST:
                raise CardkitError(f"Slow down: you can send {CHAT_BURST} messages in {CHAT_SECONDS} seconds.")

    def _write(self) -> None:
        if self.game.status != "playing" and self.log[-1]["do"] == "play":
            self._take({"do": "end", "at": time.time()})
        super()._write()

    def _apply_end(self, at: float) -> None:
        self._ended = at

    def _apply_terms(self, practice: bool, chat: bool) -> None:
        self.practice, self.chat_allowed = practice, chat

    def _apply_sit(self, player: str, name: str) -> None:
        if player == COMPUTER:
            self.stand_in = len(self.players)
        self.players.append(player)
        self.names.append(name)

    def _apply_say(self, seat: int, text: str, at: float) -> None:
        self.chat.append((seat, text, at))

    def _apply_ready(self, seat: int) -> None:
        if self.between_hands:
            self.ready.add(seat)
            self._deal_if_ready()

    def _apply_stand_in(self, seat: int | None) -> None:
        self.stand_in = seat
        self._deal_if_ready()

    def _deal_if_ready(self) -> None:
        if (move := self.game.position.next_hand) and self.ready | {self.stand_in} >= {0, 1}:
            self.ready = set()
            self.game.play(move)

    def _apply_go_to(self, step: int) -> None:
        made = [None if each.next_hand else each.turn for each in self.game.positions[:-1]] + self.taken_back
        super()._apply_go_to(step)
        self.ready, self._undone_by = set(), made[step:]

    def _apply_rematch(self, table: str) -> None:
        self.rematch = table
