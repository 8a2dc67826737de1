"""A game at a table. Commands change it, so replaying them brings back everything, undo history included."""

import secrets
from typing import Any

from cardkit.cards import Cards
from cardkit.errors import CardkitError, StoreError
from cardkit.game import Game
from cardkit.store.hands import HeldCards

Command = dict[str, Any]
"""`do` names an `_apply_` method, and the other entries are its arguments."""
FIRST_OPPONENT = "tips"
DAMAGED = "Part of this game's record is lost, so it has opened at the last move that is sound."


class TooNew(StoreError):
    """A command is unknown here."""


class Overtaken(CardkitError):
    """The game moved on before the command was stored."""


class Record:
    """Kept in memory only. `StoredRecord` writes each command to the database."""

    unsaved = ""
    """Why the latest commands are not stored, if they should be."""
    damaged = False
    """Whether the end of the stored log could not be replayed, and was left out."""

    def __init__(self, game: Game, record_id: str | None = None) -> None:
        self.id = record_id or secrets.token_hex(8)
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self.game = game
        self.demo = False
        self.grade = ""
        """The kind of deal that was asked for, unless it is any deal."""
        self.opponent = FIRST_OPPONENT
        self._hands = [HeldCards(game.rules.strength) for _ in range(game.rules.seats) if game.rules.seats > 1]

    @property
    def finished(self) -> bool:
        return self.game.status != "playing" or self.game.stuck

    @property
    def final(self) -> bool:
        """Whether no move can be taken back any more."""
        return False

    @property
    def hands(self) -> list[HeldCards]:
        """How each seat holds its cards. Empty in a patience."""
        for seat, held in enumerate(self._hands):
            held.follow(self._concealed(seat))
        return self._hands

    def _concealed(self, seat: int) -> Cards:
        view = self.game.view(seat)
        return tuple(view.concealed if hasattr(view, "concealed") else view.hand)

    def commit(self, do: str, **arguments: object) -> None:
        self.apply({"do": do, **arguments})

    def play(self, move: str, place: int | None = None) -> None:
        """`place` is where the card was in the hand."""
        self.commit("play", move=move, **({} if place is None else {"place": place}))

    def catch_up(self) -> None:
        """Take in what other pages have done."""

    def apply(self, command: Command) -> None:
        """Each command either takes effect or raises with nothing changed."""
        arguments = dict(command)
        method = getattr(self, f"_apply_{arguments.pop('do')}", None)
        if method is None:
            raise TooNew("This game was played with a newer cardkit. Upgrade cardkit to open it.")
        method(**arguments)

    def _apply_play(self, move: str, place: int | None = None) -> None:
        move = self.game.check(move)
        if self._hands:
            self.hands[self.game.turn].play(move, place, from_table=self._lies_face_up(move))
        self.game.play(move)

    def _lies_face_up(self, card: str) -> bool:
        seat = self.game.turn
        return bool(self.game.view(seat).hand.count(card) > self._concealed(seat).count(card))

    def _apply_go_to(self, step: int) -> None:
        """Undo or redo until this many steps stand."""
        if not 0 <= step <= len(self.game.steps) + len(self.game.undone):
            raise CardkitError("The game has no such move.")
        while len(self.game.steps) > step:
            self.game.undo()
        while len(self.game.steps) < step:
            self.game.redo()

    def _apply_resign(self) -> None:
        self.game.resign()

    def _apply_help(self) -> None:
        self.game.assisted = True

    def _apply_demo(self) -> None:
        self.demo = True

    def _apply_grade(self, grade: str) -> None:
        self.grade = grade

    def _apply_opponent(self, name: str) -> None:
        self.opponent = name

    def _apply_arrange(self, seat: int, source: int, target: int) -> None:
        self.hands[seat].move(source, target)

    def _apply_sort(self, seat: int, order: str) -> None:
        self.hands[seat].keep_sorted(order)
