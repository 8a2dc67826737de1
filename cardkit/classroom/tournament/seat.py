"""The process that holds one student's player. It is sent views, and answers with lines of JSON."""

import json
import os
import pickle
import random
import runpy
import sys
import traceback
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from cardkit.registry import GAMES

COACH = {f"cardkit.coach.{name.replace('-', '_')}" for name in (*GAMES, "hints", "solver", "review")}
"""No hint, solution or named player can be had without loading one of these."""


def _listen(source: BinaryIO, questions: SimpleQueue[Any]) -> None:
    try:
        while True:
            questions.put(pickle.load(source))
    finally:
        os._exit(0)  # the referee has gone, so stop even in the middle of a move


def _fault(error: BaseException, path: Path) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    return f"{type(error).__name__}: {error}"[:200] + (f" (line {lines[-1]})" if lines else "")


def _serve(path: Path) -> None:
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    # A player that prints or reads must not touch the pipes.
    for descriptor in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    def answer(**reply: object) -> None:
        print(json.dumps(reply | {"coach": bool(COACH & sys.modules.keys())}), file=sink, flush=True)

    questions: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(source, questions), daemon=True).start()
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
    _serve(Path(sys.argv[1]))
    os._exit(0)  # an ordinary exit would wait on the pipe that is being read
