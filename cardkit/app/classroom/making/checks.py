"""Checking a draft, which can take many seconds, while its page goes on answering."""

import json
from concurrent.futures import Future, wait
from functools import lru_cache
from typing import Any, TypeVar

from cardkit.background.executors import Threads
from cardkit.boards.scene import Message, Scene
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_exercises import new_exercise

T = TypeVar("T")
MOMENT_SECONDS = 0.4
WAIT_MS = 300


def soon(future: Future[T]) -> Future[T]:
    """Most checks are over at once, and need no word said."""
    wait([future], MOMENT_SECONDS)
    return future


def check(arguments: dict[str, Any]) -> Future[Exercise]:
    """On a thread, not a worker, because an exercise cannot pass from one process to another."""
    return soon(_check(json.dumps(arguments)))


@lru_cache(maxsize=8)
def _check(arguments: str) -> Future[Exercise]:
    return Threads().submit(new_exercise, **json.loads(arguments))


def say_checking(scene: Scene, what: str = "the exercise") -> None:
    """The browser then sends `finish` until the check is over."""
    text = f"Checking {what} by trying the ways to play. With many cards left, that can take a minute."
    scene.messages.append(Message(text, "busy"))
    scene.auto = "finish", WAIT_MS
