"""A record whose every command is in the database before anyone sees its effect."""

import json
import secrets
import time
from contextlib import suppress
from typing import Self

from cardkit.errors import StoreError
from cardkit.game import Game
from cardkit.games.position import scores_of, won_by
from cardkit.saves import loads
from cardkit.store.database import Store
from cardkit.store.record import Command, Overtaken, Record

FREE_PLAY = ("own", "assisted", "demo", "uploaded")
"""The kinds of game that belong to one player, who may open them again from their history."""


POSITIONAL = ("play", "go_to", "resign", "arrange")
"""The commands that mean something only on the position where they were made."""


def setup_of(game: Game) -> str:
    """The rules in words. Statistics are kept for each."""
    options = ", ".join(
        f"{name} {'unlimited' if value is None else value}" for name, value in game.options.items()
    )
    rules = f"{game.rule_set} rules" if game.rule_set != "custom" and len(game.rules.rule_sets) > 1 else options
    return f"{rules}, {game.shuffle or 'no'} shuffle" if len(game.rules.shuffles) > 1 else rules


class StoredRecord(Record):
    must_save = False
    """Whether a command that cannot be stored is refused. In free play the game goes on."""

    def __init__(self, store: Store, player: str, start: str, kind: str = "own", record_id: str | None = None):
        super().__init__(loads(start), record_id)
        self.store, self.player, self.start, self.kind = store, player, start, kind
        self.log: list[Command] = []
        self._stored = 0

    @classmethod
    def create(cls, store: Store, player: str, game: Game, kind: str = "own") -> Self:
        record = cls(store, player, game.dumps(), kind)
        record._commit(None)
        return record

    @classmethod
    def open(cls, store: Store, player: str, record_id: str) -> Self | None:
        """Open a record for `player` to act on. The caller decides whether they may."""
        for row in store.query("SELECT start, kind FROM games WHERE id = ?", record_id):
            record = cls(store, player, row["start"], row["kind"], record_id)
            record.catch_up()
            return record
        return None

    def behind(self) -> bool:
        sql = "SELECT 1 FROM commands WHERE game = ? AND revision = ?"
        return bool(self.store.query(sql, self.id, self._stored))

    def catch_up(self) -> None:
        sql = "SELECT command FROM commands WHERE game = ? AND revision >= ? ORDER BY revision"
        rows = self.store.query(sql, self.id, self._stored)
        if rows and len(self.log) > self._stored:
            # This page played on unsaved while another page saved: keep both, as two games.
            self.id, self._stored = secrets.token_hex(8), 0
            return
        for row in rows:
            self._take(json.loads(row["command"]))
            self._stored += 1

    def commit(self, do: str, **arguments: object) -> None:
        self._commit({"do": do, **arguments})

    def permit(self, command: Command) -> None:
        """Raise if this player may not give the command now. It runs under the write lock."""

    def _commit(self, command: Command | None) -> None:
        revision, waiting = self.game.revision, [command] if command else []
        try:
            with self.store.transaction():
                self.catch_up()
                if command:
                    if self.game.revision != revision and command["do"] in POSITIONAL:
                        raise Overtaken("The game has moved on in another window, so that was not played.")
                    self.permit(command)
                    self._take(waiting.pop())
                self._write()
        except StoreError as error:
            if self.must_save:
                self._forget_unsaved()
                raise StoreError(f"That could not be saved, so it was not done. {error}") from error
            self.unsaved = str(error)
            if waiting:
                self._take(waiting.pop())
        else:
            self._stored, self.unsaved = len(self.log), ""
            if self.game.stuck:  # a search, so it waits until the write lock is free
                with suppress(StoreError):
                    self.store.query("UPDATE games SET result = 'lost' WHERE id = ?", self.id)

    def _take(self, command: Command) -> None:
        self.apply(command)
        self.log.append(command)

    def _forget_unsaved(self) -> None:
        kept, self.log = self.log[: self._stored], []
        self._begin(loads(self.start))
        for command in kept:
            self._take(command)

    def _write(self) -> None:
        game = self.game
        if self.kind in ("own", "assisted"):
            self.kind = "demo" if self.demo else "assisted" if game.assisted else "own"
        scores, setup = scores_of(game.position), setup_of(game)
        if len(scores) > 1 and self.kind in FREE_PLAY:
            setup += f", against {self.opponent}"
        self.store.query(
            """INSERT INTO games (id, player, game, start, kind, setup, result, score, moves, updated)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO
            UPDATE SET kind = ?5, setup = ?6, result = ?7, score = ?8, moves = ?9, updated = ?10""",
            self.id,
            self.player,
            game.name,
            self.start,
            self.kind,
            setup,
            result_of(game),
            " to ".join(map(str, scores)),
            len(game.steps) + len(game.undone),
            time.time(),
        )
        for revision, command in enumerate(self.log[self._stored :], self._stored):
            row = self.id, revision, self.player, json.dumps(command)
            self.store.query("INSERT INTO commands VALUES (?, ?, ?, ?)", *row)


def result_of(game: Game) -> str:
    """playing, won, lost or drawn, for seat 0."""
    if game.status != "over":
        return game.status
    if game.resigned or won_by(game.position, 1):
        return "lost"
    return "won" if won_by(game.position, 0) else "drawn"
