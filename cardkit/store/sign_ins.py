"""Which student, or whether the teacher, is at each browser."""

import secrets
import time
import unicodedata
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from cardkit.errors import CardkitError
from cardkit.store.database import Store

ALPHABET = "BCDFGHJKMNPQRTVWX34679"
"""No two of these look alike, and with no vowel they spell no word."""
CODE_LENGTH, KEY_LENGTH = 8, 16
WRONG_SECONDS = 60
MOST_WRONG, MOST_WRONG_IN_ALL = 10, 200
"""The second limit is for a guesser who poses as many browsers."""
TEACHER_SECONDS = 12 * 3600
TEACHER = "teacher"
HIDES_NAMES = "hides names:"
"""With a browser after it, a row of `settings`. It is a row apart so that no other tab's settings overwrite it."""


class Refused(CardkitError):
    """A code or key is wrong, or the visitor may not do this."""


class TooManyTries(Refused):
    """Guessing is paused."""


class Identity(NamedTuple):
    player: str
    name: str = ""
    """Empty unless a student or the teacher has signed in."""


def new_code(length: int = CODE_LENGTH) -> str:
    return _grouped("".join(secrets.choice(ALPHABET) for _ in range(length)))


def _grouped(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:200]).upper()
    letters = "".join(each for each in plain if each.isascii() and each.isalnum())
    return "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))


def _digest(key: str) -> str:
    return sha256(_grouped(key).encode()).hexdigest()


def identify(store: Store, browser: str) -> Identity:
    """A browser with no student signed in is a player of its own."""
    sql = "SELECT player, name FROM sign_ins JOIN students USING (player) WHERE browser = ?"
    for row in store.query(sql, browser):
        return Identity(*row)
    return Identity(browser, "Teacher" if is_teacher(store, browser) else "")


def sign_in(store: Store, browser: str, code: str, source: str = "") -> None:
    """Wrong codes count against `source`, such as a network address, or else against the browser."""

    def find() -> str | None:
        return next(
            (row[0] for row in store.query("SELECT player FROM students WHERE code = ?", _grouped(code))), None
        )

    player = _guess(store, source or browser, find, MOST_WRONG_IN_ALL)
    if player is None:
        raise Refused("That code is not known. Check your slip, or ask your teacher for a new code.")
    with store.transaction():
        sign_out(store, browser)
        store.query("INSERT INTO sign_ins VALUES (?, ?)", browser, player)


def sign_out(store: Store, browser: str) -> None:
    store.query("DELETE FROM sign_ins WHERE browser = ?", browser)
    store.query("DELETE FROM teacher_sign_ins WHERE browser = ?", browser)


def new_teacher_key(store: Store) -> str:
    """Replace the key, and sign out whoever used the old one. Only its hash is kept."""
    key = new_code(KEY_LENGTH)
    with store.transaction():
        store.query("DELETE FROM teacher_sign_ins")
        store.query("DELETE FROM teacher_key")
        store.query("INSERT INTO teacher_key VALUES (?)", _digest(key))
    return key


def has_teacher_key(store: Store) -> bool:
    return bool(store.query("SELECT 1 FROM teacher_key"))


def sign_in_teacher(store: Store, browser: str, key: str) -> None:
    def find() -> str | None:
        return TEACHER if store.query("SELECT 1 FROM teacher_key WHERE digest = ?", _digest(key)) else None

    # A key is too long to guess, so no limit on everyone is needed, and a student cannot lock the teacher out.
    if _guess(store, browser, find, None) is None:
        raise Refused("That is not the teacher's key.")
    with store.transaction():
        sign_out(store, browser)
        store.query("INSERT INTO teacher_sign_ins VALUES (?, ?)", browser, time.time() + TEACHER_SECONDS)


def is_teacher(store: Store, browser: str) -> bool:
    return bool(
        store.query("SELECT 1 FROM teacher_sign_ins WHERE browser = ? AND until > ?", browser, time.time())
    )


def names_hidden(store: Store, browser: str) -> bool:
    """Each browser chooses for itself, so that the teacher's phone cannot put names on the projector."""
    return bool(store.query("SELECT 1 FROM settings WHERE player = ?", HIDES_NAMES + browser))


def hide_names(store: Store, browser: str, hidden: bool) -> None:
    sql = "REPLACE INTO settings VALUES (?, '{}')" if hidden else "DELETE FROM settings WHERE player = ?"
    store.query(sql, HIDES_NAMES + browser)


def _guess(store: Store, source: str, find: Callable[[], str | None], most_in_all: int | None) -> str | None:
    now = time.time()
    with store.transaction():
        store.query(
            "DELETE FROM wrong_codes WHERE at NOT BETWEEN ? AND ?", now - WRONG_SECONDS, now + WRONG_SECONDS
        )
        in_all, own = store.query("SELECT count(*), total(source = ?) FROM wrong_codes", source)[0]
        if own >= MOST_WRONG or (most_in_all and in_all >= most_in_all):
            raise TooManyTries("Too many wrong tries. Wait a minute, then try again.")
        found = find()
        if found is None:
            store.query("INSERT INTO wrong_codes VALUES (?, ?)", source, now)
    return found
