"""A record whose every command is in the database before anyone sees its effect."""

import json
import secrets
import time
from contextlib import suppress
from typing import Self

from cardkit.errors import CardkitError, StoreError
from cardkit.game import Game
from cardkit.rules.position import scores_of, won_by
from cardkit.saves import loads
from cardkit.store.database import Edition, Store
from cardkit.store.record import Command, Overtaken, Record, TooNew

FREE_PLAY = ("own", "assisted", "demo", "uploaded")
"""The kinds of game that belong to one player, who may open them again from their history."""

MOVING = ("play", "go_to", "resign")
POSITIONAL = (*MOVING, "arrange")
"""The commands that mean something only on the position where they were made."""
CREDITING = ("help", "demo", "opponent")
"""The commands that say whose result it is."""
AGAINST, GRADED = ", against ", ", graded "


def setup_of(game: Game) -> str:
    """The key under which statistics are kept. It is stored, so its spelling cannot change."""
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
        self._edition: Edition | None = None
        """The edition that was read. None until the game is in the database."""
        self._unsound: str | None = None
        """The stored command that comes next, if it cannot be replayed."""

    @classmethod
    def create(cls, store: Store, player: str, game: Game, kind: str = "own") -> Self:
        record = cls(store, player, game.dumps(), kind)
        record._commit(None)
        return record

    @classmethod
    def open(cls, store: Store, player: str, record_id: str) -> Self | None:
        """Open a record for `player` to act on. The caller decides whether they may."""
        edition = store.edition()
        for row in store.query("SELECT start, kind FROM games WHERE id = ?", record_id):
            record = cls(store, player, row["start"], row["kind"], record_id)
            record._edition = edition
            record.catch_up()
            return record
        return None

    def behind(self) -> bool:
        sql = "SELECT 1 FROM commands WHERE game = ? AND revision = ? AND command IS NOT ?"
        return self._restored() or bool(self.store.query(sql, self.id, self._stored, self._unsound))

    def _restored(self) -> bool:
        return self._edition not in (None, self.store.edition())

    def catch_up(self) -> None:
        if self._restored():
            revision, self._edition, self._stored = self.game.revision, self.store.edition(), 0
            self._forget_unsaved()
            self.game.revision = revision + 1  # so that nothing meant for the old game fits this one
        sql = "SELECT revision, command FROM commands WHERE game = ? AND revision >= ? ORDER BY revision"
        rows = self.store.query(sql, self.id, self._stored)
        self.damaged, self._unsound = False, None
        if rows and len(self.log) > self._stored:
            self._branch()  # this page played on unsaved while another page saved
            return
        for revision, text in rows:
            if revision != self._stored or not self._replays(text):
                self.damaged, self._unsound = True, text
                return
            self._stored += 1

    def _replays(self, text: str) -> bool:
        try:
            self._take(json.loads(text))
        except TooNew:
            raise
        except (CardkitError, ValueError, TypeError, LookupError):
            return False
        return True

    def _branch(self) -> None:
        """Go on as a second game, and leave the stored one as it is."""
        self.id, self._stored, self._edition = secrets.token_hex(8), 0, None
        self.damaged, self._unsound = False, None

    def commit(self, do: str, **arguments: object) -> None:
        self._commit({"do": do, **arguments})

    def permit(self, command: Command) -> None:
        """Raise if this player may not give the command now. It runs under the write lock."""

    def _commit(self, command: Command | None) -> None:
        revision, waiting = self.game.revision, [command] if command else []
        try:
            with self.store.transaction():
                edition, restored = self.store.edition(), self._restored()
                self.catch_up()
                if self._edition and not self.store.query("SELECT 1 FROM games WHERE id = ?", self.id):
                    raise Overtaken("This game has been deleted, or is not in the backup that was restored.")
                if restored:
                    raise Overtaken("A backup has been restored, so that was not done.")
                if command:
                    if self.game.revision != revision and command["do"] in POSITIONAL:
                        raise Overtaken("The game has moved on in another window, so that was not played.")
                    self.permit(command)
                    self._accept(waiting.pop())
                self._write()
        except StoreError as error:
            if self.must_save:
                self._forget_unsaved()
                raise StoreError(f"That could not be saved, so it was not done. {error}") from error
            self.unsaved = str(error)
            if waiting:
                self._accept(waiting.pop())
        else:
            self._stored, self._edition, self.unsaved = len(self.log), edition, ""
            self.damaged, self._unsound = False, None
            if self.game.stuck:  # a search, so it waits until the write lock is free
                with suppress(StoreError):
                    self.store.query("UPDATE games SET result = 'lost' WHERE id = ?", self.id)

    def _accept(self, command: Command) -> None:
        """A result stays as it was played: going back from it begins a second, assisted game."""
        do = command["do"]
        if do not in (*CREDITING, "go_to") or self.kind not in FREE_PLAY or not self._played_out():
            self._take(command)
        elif do == "go_to" and command["step"] != len(self.game.steps):
            self._take(command)
            self._branch()
            if self.demo:
                self.log = [each for each in self.log if each["do"] != "demo"]
                self.demo, self.kind = False, "assisted" if self.kind == "demo" else self.kind

    def _played_out(self) -> bool:
        """Not just finished, since a stuck game may still be stuck after each of many undos."""
        last = next((each["do"] for each in reversed(self.log) if each["do"] in MOVING), None)
        return last != "go_to" and self.finished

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
            setup += AGAINST + self.opponent
        if self.grade:  # a chosen deal must not flatter the results on any deal
            setup += GRADED + self.grade
        waiting = self.log[self._stored :]
        if self.damaged:
            self.store.query("DELETE FROM commands WHERE game = ? AND revision >= ?", self.id, self._stored)
        self.store.query(
            """INSERT INTO games (id, player, game, start, kind, setup, result, score, moves, updated)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO
            UPDATE SET kind = ?5, setup = ?6, result = ?7, score = ?8, moves = ?9, updated = ?10
            WHERE result = 'playing' OR ?11""",
            self.id,
            self.player,
            game.rules.name,
            self.start,
            self.kind,
            setup,
            result_of(game),
            " to ".join(map(str, scores)),
            len(game.steps) + len(game.undone),
            time.time(),
            self.damaged
            or any(command["do"] in MOVING for command in waiting),  # chat does not redate a result
        )
        for revision, command in enumerate(waiting, self._stored):
            row = self.id, revision, self.player, json.dumps(command)
            self.store.query("INSERT INTO commands VALUES (?, ?, ?, ?)", *row)


def result_of(game: Game) -> str:
    """playing, won, lost or drawn, for seat 0."""
    if game.status != "over":
        return game.status
    if game.resigned or won_by(game.position, 1):
        return "lost"
    return "won" if won_by(game.position, 0) else "drawn"
