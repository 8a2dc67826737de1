"""A child process on a pair of pipes: a pool's workers, and a tournament's players.

Each is a fresh interpreter. Unlike `multiprocessing`, that never runs the user's script again, a crash
costs only one job, and the child ends when its pipe closes, however its parent died.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, NoReturn

Child = subprocess.Popen[bytes]


def start_child(module: str, *arguments: str, environment: Mapping[str, str], **options: Any) -> Child:
    """Run a module that calls `serve_parent`. It can import all that this process can."""
    environment = {
        **environment,
        "PYTHONPATH": os.pathsep.join(str(Path(folder).resolve()) for folder in sys.path),
        "OPENBLAS_NUM_THREADS": "1",  # numpy would start idle threads for every core
    }
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, **options)


def send(child: Child, message: object) -> None:
    assert child.stdin
    child.stdin.write(pickle.dumps(message))
    child.stdin.flush()


def serve_parent(work: Callable[[SimpleQueue[Any], BinaryIO], None]) -> NoReturn:
    """Give `work` the parent's messages and the pipe for replies. End when it does, or the parent has gone."""
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Code that prints or reads must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    messages: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(source, messages), daemon=True).start()
    try:
        work(messages, sink)
    finally:
        os._exit(0)  # an ordinary exit would wait on the pipe that is being read


def _listen(source: BinaryIO, messages: SimpleQueue[Any]) -> None:
    try:
        while True:
            messages.put(pickle.load(source))
    finally:
        os._exit(0)  # even in the middle of a job
