"""One pool for a server and all its pages, reached through a Unix socket or a Windows named pipe.

`multiprocessing` is imported late, since a browser's Python has only part of it.
"""

import os
import pickle
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from threading import Event, Lock
from typing import Any

from cardkit.background.executors import start_thread
from cardkit.background.pool import ADDRESS, KEY, Pool, Remote, WorkerError, cores

MOST_WORKERS = 5
REMEMBERED = 128


def is_shared() -> bool:
    """Whether this process, or one that started it, is inside `shared_pool`."""
    return ADDRESS in os.environ and KEY in os.environ


def pool_size() -> int:
    """A worker for each core, and one more that slow jobs leave free."""
    return min(cores() + 1, MOST_WORKERS)


@dataclass
class SharedPool(Remote):
    slow: bool = False
    remember: bool = False

    def run(self, job: bytes) -> bytes:
        from multiprocessing import AuthenticationError, connection

        try:
            with connection.Client(os.environ[ADDRESS], authkey=os.environ[KEY].encode()) as pool:
                pool.send((job, self.slow, self.remember))
                return pool.recv_bytes()
        except (OSError, EOFError, KeyError, AuthenticationError) as error:
            raise WorkerError("The background workers cannot be reached. Reload the page.") from error


@contextmanager
def shared_pool(size: int | None = None, folder: Path | None = None) -> Iterator[None]:
    """Send `submit` to one pool of processes, from this process and all that it starts meanwhile.

    Its socket file goes in `folder`, or else in a temporary folder of its own.
    """
    from multiprocessing import AuthenticationError, connection

    pool, key, closing, looking_up = Pool(size or pool_size()), secrets.token_hex(32), Event(), Lock()
    remembered: Any = lru_cache(REMEMBERED)(lambda job: (Lock(), []))

    def run_once(job: bytes) -> bytes:
        with looking_up:
            running, replies = remembered(job)
        with running:
            if not replies or pickle.loads(replies[0])[0] is not None:  # a failure is tried again
                replies[:] = [pool.run(job, slow=True)]
            return bytes(replies[0])

    def answer(caller: Any) -> None:
        with caller, suppress(OSError, EOFError, AuthenticationError):
            # Checked here rather than by the listener, where one silent caller would hold up the rest.
            connection.deliver_challenge(caller, key.encode())
            connection.answer_challenge(caller, key.encode())
            job, slow, remember = caller.recv()
            try:
                # A caller sends nothing more, so anything to read means that it has gone.
                caller.send_bytes(run_once(job) if remember else pool.run(job, slow, lambda: not caller.poll()))
            except WorkerError as error:
                caller.send((error, None))

    def accept() -> None:
        while not closing.is_set():
            try:
                start_thread(partial(answer, listener.accept()))
            except OSError:
                closing.wait(0.1)  # out of file handles, perhaps

    address = str(folder / "pool") if folder and sys.platform != "win32" else None
    with pool, connection.Listener(address, backlog=128) as listener:
        start_thread(accept)
        before = {name: os.environ[name] for name in (ADDRESS, KEY) if name in os.environ}
        os.environ.update({ADDRESS: str(listener.address), KEY: key})
        try:
            yield
        finally:
            for name in (ADDRESS, KEY):
                os.environ.pop(name, None)
            os.environ.update(before)
            closing.set()
            with suppress(OSError):
                connection.Client(listener.address).close()  # wakes `accept`
