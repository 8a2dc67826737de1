"""The process that holds one student's player. It is sent views, and answers with lines of JSON."""

import json
import random
import re
import runpy
import sys
import traceback
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from cardkit.background.child import serve_parent

COACH = re.compile(r"cardkit\.(coach\.search|games\.\w+\.(players|tips|strategy))")
"""No hint, solution or named player can be had without loading one of these."""


@lru_cache(maxsize=1)  # it is asked at every move
def _uses_coach(modules_loaded: int) -> bool:
    return any(map(COACH.fullmatch, list(sys.modules)))


def _fault(error: BaseException, path: Path) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    return f"{type(error).__name__}: {error}"[:200] + (f" (line {lines[-1]})" if lines else "")


def _serve(questions: SimpleQueue[Any], sink: BinaryIO) -> None:
    path = Path(sys.argv[1])

    def answer(**reply: object) -> None:
        reply["coach"] = _uses_coach(len(sys.modules))
        sink.write(json.dumps(reply).encode() + b"\n")
        sink.flush()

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
