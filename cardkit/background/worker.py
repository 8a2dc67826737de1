"""What each of a pool's processes runs."""

import os
import pickle
import signal
import sys
from queue import SimpleQueue
from typing import BinaryIO

from cardkit.background.child import serve_parent
from cardkit.background.pool import reply_to


def _work(jobs: SimpleQueue[bytes], sink: BinaryIO) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    if hasattr(os, "nice"):
        os.nice(10)  # a player's move comes before anyone's simulation
    while job := jobs.get():
        pickle.dump(True, sink)  # from here on, a crash is this job's doing
        sink.flush()
        reply = reply_to(lambda: pickle.loads(job)())
        sys.stdout.flush()
        pickle.dump(reply, sink)
        sink.flush()


if __name__ == "__main__":
    serve_parent(_work)
