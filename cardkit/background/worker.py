"""What each of a pool's processes runs."""

import os
import pickle
import signal
import sys
from queue import SimpleQueue
from typing import BinaryIO

import cloudpickle

from cardkit.background.child import serve_parent
from cardkit.errors import CardkitError


def _work(jobs: SimpleQueue[bytes], sink: BinaryIO) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    if hasattr(os, "nice"):
        os.nice(10)  # a player's move comes before anyone's simulation
    while job := jobs.get():
        pickle.dump(True, sink)  # from here on, a crash is this job's doing
        sink.flush()
        reply = _reply(job)
        sys.stdout.flush()
        pickle.dump(reply, sink)
        sink.flush()


def _reply(job: bytes) -> bytes:
    try:
        reply: bytes = cloudpickle.dumps((None, pickle.loads(job)()))
    except Exception as error:
        try:
            pickle.loads(reply := pickle.dumps((error, None)))
        except Exception:
            reply = pickle.dumps((CardkitError(f"{type(error).__name__}: {error}"), None))
    return reply


if __name__ == "__main__":
    serve_parent(_work)
