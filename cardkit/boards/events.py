"""What a board tells a notebook's own code: moves, results, and the values behind its traits."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, runtime_checkable

from IPython.core.getipython import get_ipython

from cardkit.boards.screen import Screen
from cardkit.boards.table import Table
from cardkit.errors import BadOption, quoted
from cardkit.store.attempts import RIGHT, WRONG
from cardkit.store.record import Record

Callback = Callable[[Any, str], object]
READINGS = "game", "score", "status", "result", "solved"


@runtime_checkable
class Marked(Protocol):
    """An exercise's table."""

    exercise: Any
    verdict: Any
    solved: bool
    moves: Sequence[str]
    keepers: list[Callable[[str, Any, str], None]]


class Events:
    """One queue, so a callback that plays a move is told of it later, and everyone hears of moves in order."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._table = screen if isinstance(screen, Table) else None
        self._marked = screen if isinstance(screen, Marked) else None
        self._callbacks: dict[str, list[Callback]] = {"on_move": [], "on_result": []}
        self._queue: deque[tuple[str, Callable[[], object]]] = deque()
        self._delivering = False
        self._record: Record | None = None
        self._told = 0
        """How many of that record's moves are no longer news."""
        self._results: list[tuple[Any, str]] = []
        if self._marked and self._marked.keepers:
            self._marked.keepers.append(self._kept)  # last, so it hears only of tries that are stored

    def subscribe(self, event: str, callback: Callback, remove: bool) -> None:
        if not callable(callback):
            raise BadOption(
                f"{event} needs a function, with no brackets after its name, not {quoted(callback)}."
            )
        if event == "on_result" and not self._marked:
            raise BadOption("on_result is for an exercise or a drill. For a game, observe the board's status.")
        if not self._table:
            raise BadOption("on_move is for a board that shows one game or exercise, and this is a page.")
        callbacks = self._callbacks[event]
        if remove and callback in callbacks:
            callbacks.remove(callback)
        elif not remove and callback not in callbacks:
            callbacks.append(callback)

    def readings(self) -> dict[str, object]:
        if not self._table:
            return {}
        game = self._table.game
        readings: dict[str, object] = {"game": game, "score": game.score, "status": game.status}
        if self._marked:
            verdict = self._marked.verdict
            readings |= {
                "result": verdict and (RIGHT if verdict.right else WRONG),
                "solved": self._marked.solved,
            }
        return readings

    def add(self, name: str, call: Callable[[], object]) -> None:
        self._queue.append((name, call))

    def deliver(self) -> None:
        self._collect()
        if self._delivering:
            return
        self._delivering, failure = True, ""
        try:
            while self._queue:
                failure = _failure_of(*self._queue.popleft()) or failure
                if failure and not self._queue:  # from a click, Jupyter's traceback goes only to its log
                    self._screen.say(failure, "bad")
                    self._screen.refresh()
                    failure = ""
        finally:
            self._delivering = False
            self._queue.clear()  # after an interrupt, or the next redraw would start an endless callback again

    def _kept(self, result: str, moves: object, text: str) -> None:
        if self._marked and result in (RIGHT, WRONG):
            self._results.append((self._marked.exercise, result))

    def _collect(self) -> None:
        """A new record's moves so far were only replayed. So is an explanation, which `moves` leaves out."""
        if not self._table:
            return
        record = self._table.record
        moves = self._marked.moves if self._marked else record.game.played
        for move in moves[self._told :] if record is self._record else ():
            self._announce("on_move", record.game, move)
        self._record, self._told = record, len(moves)
        while self._results:
            self._announce("on_result", *self._results.pop(0))

    def _announce(self, event: str, subject: object, news: str) -> None:
        for callback in self._callbacks[event]:
            self.add(f"{event} function", partial(self._call, event, callback, subject, news))

    def _call(self, event: str, callback: Callback, subject: object, news: str) -> None:
        if callback in self._callbacks[event]:  # it may have been removed while it waited
            callback(subject, news)


def _failure_of(name: str, call: Callable[[], object]) -> str:
    try:
        call()
    except Exception as error:
        if shell := get_ipython():
            shell.showtraceback()
        else:
            logging.getLogger("cardkit").error("An %s failed", name, exc_info=error)
        return f"Your {name} raised {type(error).__name__}: {error}"
    return ""
