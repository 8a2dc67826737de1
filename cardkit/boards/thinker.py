"""Slow work, done in the background so that the board stays responsive."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from cardkit.background import submit
from cardkit.background.executors import Threads
from cardkit.boards.scene import Message
from cardkit.errors import UnknownGame
from cardkit.registry import GAMES

T = TypeVar("T")


def _only_here(error: BaseException | None) -> bool:
    """Whether a worker failed for want of a game that a lesson's cell registered."""
    return isinstance(error, UnknownGame) and str(error.name) in GAMES


class Thinker:
    """Holds one question for each topic. A new question drops the old one, so a late answer is never used."""

    def __init__(self, answered: Callable[[], None]) -> None:
        self._answered = answered
        self._asked: dict[str, tuple[Hashable, Future[Any]]] = {}

    def ask(
        self, topic: str, key: Hashable, work: Callable[..., T], *arguments: object, slow: bool = False
    ) -> T | None:
        """The answer, or None if it is not ready. Asking again with the same key costs nothing."""
        if topic not in self._asked or self._asked[topic][0] != key:
            self.forget(topic)
            self._wait_for(topic, key, submit(work, *arguments, slow=slow))
        future: Future[T] = self._asked[topic][1]
        if future.done() and _only_here(future.exception()):
            self._wait_for(topic, key, future := Threads().submit(work, *arguments))
        return future.result() if future.done() and not future.exception() else None

    def _wait_for(self, topic: str, key: Hashable, started: Future[Any]) -> None:
        self._asked[topic] = key, started
        if not started.done():
            started.add_done_callback(lambda done: done.cancelled() or self._answered())

    def waiting(self, topic: str, text: str = "The coach is thinking…") -> Message:
        """What to say while there is no answer."""
        future = self._asked[topic][1]
        error = future.exception() if future.done() else None
        return Message(f"The coach could not finish: {error}", "bad") if error else Message(text, "busy")

    def forget(self, *topics: str) -> None:
        """Drop these topics, or all of them."""
        for topic in topics or list(self._asked):
            if topic in self._asked:
                self._asked.pop(topic)[1].cancel()
