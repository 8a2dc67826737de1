"""The process that holds one student's player. It is sent views, and answers with lines of JSON."""

import json
import random
import re
import runpy
import sys
import traceback
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from cardkit.background.child import serve_parent
from cardkit.registry import CONSULTED

COACH = re.compile(r"cardkit\.(coach\.search|games\.\w+\.(players|tips|strategy))")
"""A player that loads one of these, or consults a strategy, is using the coach."""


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


def _serve(questions: SimpleQueue[Any], sink: BinaryIO) -> None:
    path = Path(sys.argv[1])

    def answer(**reply: object) -> None:
        reply["coach"] = bool(CONSULTED) or _uses_coach(len(sys.modules))
        sink.write(json.dumps(reply).encode() + b"\n")
        sink.flush()

    _load_game(sys.argv[2])
    random.seed(0)
    try:
        player = runpy.run_path(str(path), run_name="player").get("player")
    except BaseException as error:
        return answer(fault=f"could not be loaded: {_fault(error, path)}")
    if not callable(player):
        return answer(fault="has no function player(view, moves)")
    answer()
    while True:
        view, moves = questions.get()
        try:
            move = player(view, moves)
        except BaseException as error:
            answer(fault=f"raised {_fault(error, path)}")
        else:
            answer(move=None if move is None else str(move)[:40])


if __name__ == "__main__":
    serve_parent(_serve)
