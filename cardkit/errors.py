"""The errors that a user can cause."""

import reprlib
from collections.abc import Sequence


class CardkitError(Exception):
    """Something was asked that cardkit cannot do. The message says why."""


class BadDeck(CardkitError, ValueError):
    """A card name is unreadable, or a deck has missing or repeated cards."""


class BadOption(CardkitError, ValueError):
    """A game, option or value is unknown."""


class UnknownGame(BadOption):
    """No game of this name is built in or loaded."""

    def __init__(self, message: str, name: object = "") -> None:
        super().__init__(message)
        self.name = name


class BadPosition(CardkitError, ValueError):
    """A described position is unreadable or impossible."""


class BadExercise(CardkitError, ValueError):
    """An exercise is unknown or damaged, or has no answer."""


class BadRules(CardkitError):
    """A game broke a promise that `check_game` tests."""

    def __init__(self, message: str, deal: int = 0, moves: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.deal, self.moves = deal, list(moves)


class BadSave(CardkitError, ValueError):
    """A saved game is damaged, too new or too big."""


class IllegalMove(CardkitError, ValueError):
    """A rule forbids the move."""


class UnreadableMove(IllegalMove):
    """The text is not a move in this game's notation."""


class StoreError(CardkitError):
    """The database cannot be read or written."""


def quoted(value: object) -> str:
    """Quote a user's value in a message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"  # Python refuses to print the very largest
    return reprlib.repr(value)
