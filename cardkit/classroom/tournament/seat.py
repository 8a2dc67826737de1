"""The process that holds one student's player. It is sent views, and answers with lines of JSON."""

import json
import random
import re
import runpy
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from types import FrameType
from typing import Any, BinaryIO

from cardkit.background.child import serve_parent
from cardkit.background.copying import copier, random_modules
from cardkit.registry import CONSULTED

COACH = re.compile(r"cardkit\.(coach\.search|games\.\w+\.(players|tips|strategy))")
"""A player that loads one of these, or consults a strategy, is using the coach."""
THINKING = re.compile(
    r"cardkit\.(coach\.(coach|expert|hints|search|solver)|games\.\w+\.(players|tips|ideas|search))"
)
"""A mark needs more than a suspicion: a call into one of these while a move is being chosen."""


@lru_cache(maxsize=1)  # it is asked at every move
def _uses_coach(modules_loaded: int) -> bool:
    return any(map(COACH.fullmatch, list(sys.modules)))


def _load_game(module: str) -> None:
    """Whatever use a teacher's file makes of the coach is no fault of the player's."""
    import_module(module)
    CONSULTED.clear()
    for name in list(filter(COACH.fullmatch, sys.modules)):
        package, _, last = name.rpartition(".")
        del sys.modules[name]
        vars(sys.modules[package]).pop(last, None)


def _fault(error: BaseException, path: Path) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    return f"{type(error).__name__}: {error}"[:200] + (f" (line {lines[-1]})" if lines else "")


class CalledTheCoach(BaseException):
    """Not an Exception, which a player might catch by mistake."""


class _AsInTheLab:
    """A player as `simulate` runs it: a fresh copy for each deal, with `random` seeded by the deal's number."""

    def __init__(self, player: Any, load: Callable[[], Any]) -> None:
        self._kept = ExitStack()
        self._fresh = self._kept.enter_context(copier((player,))) or (lambda: (load(),))
        self._deals, self.called_coach = 0, False

    def begin(self, deal: int) -> None:
        (self._player,) = self._fresh()
        self._deals += 1
        for module in random_modules():
            module.seed(deal % 2**32)

    def __call__(self, view: Any, moves: list[str]) -> Any:
        if self._deals == 1 or _uses_coach(len(sys.modules)):  # watching is slow, and mostly needless
            sys.settrace(self._watch)
        try:
            return self._player(view, moves)
        finally:
            sys.settrace(None)
            if self.called_coach:
                raise CalledTheCoach

    def _watch(self, frame: FrameType, event: str, argument: object) -> None:
        if _thinks(frame.f_globals.get("__name__")):
            callers = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
            if not any(name.startswith("<frozen importlib") for name in callers):
                self.called_coach = True
                raise CalledTheCoach


@lru_cache(maxsize=1024)
def _thinks(module: object) -> bool:
    return bool(THINKING.fullmatch(str(module)))


def _serve(questions: SimpleQueue[Any], sink: BinaryIO) -> None:
    path = Path(sys.argv[1])

    def answer(**reply: object) -> None:
        reply["coach"] = bool(CONSULTED) or _uses_coach(len(sys.modules))
        sink.write(json.dumps(reply).encode() + b"\n")
        sink.flush()

    def load() -> Any:
        return runpy.run_path(str(path), run_name="player").get("player")

    _load_game(sys.argv[2])
    random.seed(0)
    try:
        player = load()
    except BaseException as error:
        return answer(fault=f"could not be loaded: {_fault(error, path)}")
    if not callable(player):
        return answer(fault="has no function player(view, moves)")
    answer()
    while True:
        if isinstance(question := questions.get(), int):
            player = player if isinstance(player, _AsInTheLab) else _AsInTheLab(player, load)
            player.begin(question)
            continue
        try:
            move = player(*question)
        except CalledTheCoach:
            answer(fault="called cardkit's own players or coach")
        except BaseException as error:
            answer(fault=f"raised {_fault(error, path)}")
        else:
            answer(move=None if move is None else str(move)[:40])


if __name__ == "__main__":
    serve_parent(_serve)
