"""Whose work counts as a visitor's own."""

import os
from contextlib import suppress

from cardkit.boards.links import TOKEN_VARIABLE
from cardkit.boards.screen import Visitor
from cardkit.errors import StoreError
from cardkit.notebook_files import LESSONS_VARIABLE
from cardkit.store.players import LOCAL
from cardkit.store.progress import finished, note_own_browser, owners_players


def same_person(visitor: Visitor) -> list[str]:
    """The players whose progress is this visitor's. A student, or anyone on a shared server, has only their own."""
    if visitor.player != visitor.browser:
        return [visitor.player]
    if visitor.player == LOCAL:
        return owners_players(visitor.store)
    if LESSONS_VARIABLE in os.environ and not os.environ.get(TOKEN_VARIABLE):  # it serves only this machine
        note_own_browser(visitor.store, visitor.player)
        return [visitor.player, LOCAL]
    return [visitor.player]


def done_by(visitor: Visitor) -> set[tuple[str, int | None]]:
    """Each exercise, drill's exercise and lab step that is done. With no store, the lessons still open."""
    with suppress(StoreError):
        return finished(visitor.store, same_person(visitor))
    return set()
