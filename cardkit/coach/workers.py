"""Running the coach off a kernel's main thread: on another thread, or in a pool that all pages share."""

import os
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener, answer_challenge, deliver_challenge
from threading import Event, Thread
from typing import Any, TypeVar

from cardkit.coach.pool import ADDRESS, KEY, Pool, WorkerError, cores, pack, unpack
from cardkit.game import new_game
from cardkit.registry import GAMES, find_rules, strategy_of

T = TypeVar("T")
MOST_WORKERS = 5


def is_shared() -> bool:
    """Whether this process, or one that started it, is inside `shared_pool`."""
    return ADDRESS in os.environ and KEY in os.environ


def pool_size() -> int:
    """A worker for each core, and one more that slow jobs leave free."""
    return min(cores() + 1, MOST_WORKERS)


def submit(function: Callable[..., T], *args: object, slow: bool = False, remember: bool = False) -> Future[T]:
    """Start a call and return at once. Mark one that takes seconds as `slow`, so that it delays no hint.

    With `remember`, the shared pool makes a slow call once, and gives every page that asks the same answer.
    """
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run(call: Callable[..., Any], *arguments: object) -> None:
        try:
            result = call(*arguments)
        except BaseException as error:
            future.set_exception(error)
        else:
            future.set_result(result)

    # Packing here fixes the arguments before the caller can change them.
    call = (_ask_pool, pack(function, *args), slow, remember) if is_shared() else (function, *args)
    Thread(target=run, args=call, daemon=True).start()
    return future


def warm_up(*game_names: str) -> Future[None]:
    """Compile or load these games' kernels (by default, all) in the background. Done means ready."""
    return submit(_use_kernels, [find_rules(name).name for name in game_names or GAMES], slow=True)


def _use_kernels(game_names: list[str]) -> None:
    for name in game_names:
        if strategy := strategy_of(name):
            game = new_game(name, deal=1)
            if strategy.solve:
                strategy.solve(game.position, 1000)
            # Later passes and endings have kernels of their own.
            for count in range(100):
                if game.status != "playing":
                    break
                player = strategy.by_tips if count % 8 else strategy.coach
                moves = game.legal_moves()
                game.play(player(game.view(game.turn), moves) or moves[-1])


def _ask_pool(job: bytes, slow: bool, remember: bool) -> Any:
    try:
        with Client(os.environ[ADDRESS], authkey=os.environ[KEY].encode()) as connection:
            connection.send_bytes(bytes([slow, remember]) + job)
            reply = connection.recv_bytes()
    except (OSError, EOFError, KeyError, AuthenticationError) as error:
        raise WorkerError("The coach's workers cannot be reached. Reload the page.") from error
    return unpack(reply)


@contextmanager
def shared_pool(size: int | None = None) -> Iterator[None]:
    """Send `submit` to one pool of processes, from this process and all that it starts meanwhile."""
    pool, key, closing = Pool(size or pool_size()), secrets.token_hex(32), Event()
    # The default is a Unix socket or a Windows named pipe, so no port is opened.
    with Listener(backlog=128) as listener:
        doorman = Thread(target=_accept, args=(listener, pool, key.encode(), closing), daemon=True)
        doorman.start()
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
                Client(listener.address).close()  # wakes the doorman
            doorman.join(timeout=5)
            pool.close()


def _accept(listener: Listener, pool: Pool, key: bytes, closing: Event) -> None:
    while not closing.is_set():
        try:
            Thread(target=_serve, args=(listener.accept(), pool, key), daemon=True).start()
        except OSError:
            closing.wait(0.1)  # out of file handles, perhaps


def _serve(connection: "Connection[Any, Any]", pool: Pool, key: bytes) -> None:
    with connection, suppress(OSError, EOFError, AuthenticationError):
        # Checked here rather than by the listener, where one silent caller would hold up the rest.
        deliver_challenge(connection, key)
        answer_challenge(connection, key)
        request = connection.recv_bytes()
        slow, remember, job = bool(request[0]), request[1], request[2:]
        # A caller sends nothing more, so anything to read means that it has gone.
        reply = pool.run_once(job) if remember else pool.run(job, slow, wanted=lambda: not connection.poll())
        connection.send_bytes(reply)
