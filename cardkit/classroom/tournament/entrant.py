"""One student's player as the referee sees it: a process that may answer, crash or hang."""

import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from queue import Empty, Queue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, Any

import psutil

from cardkit.background.child import Child, send, start_child
from cardkit.background.pool import cores
from cardkit.errors import BadOption, CardkitError
from cardkit.own_games import GAMES_VARIABLE

LOAD_SECONDS = 30
GLANCE_SECONDS = 0.05
SEARCH_SECONDS = 1
"""Finding a player's own children means reading every process on the machine, while its clock runs."""
LONGEST_REPLY = 4_000


@dataclass(frozen=True)
class Limits:
    seconds: float = 10
    """For all of a player's moves in one game."""
    megabytes: int = 512

    def __post_init__(self) -> None:
        if not all(isinstance(limit, Real) and float(limit) > 0 for limit in vars(self).values()):
            raise BadOption("The time and memory limits must be numbers above 0.")


def referees() -> ThreadPoolExecutor:
    """A core each for the referee and the players, so that no player's clock runs while another thinks."""
    return ThreadPoolExecutor(max(1, min(4, cores() - 1)))


class Fault(CardkitError):
    """The player has lost this game by its own doing."""


class Entrant:
    def __init__(self, path: Path, limits: Limits, rules_module: str = "cardkit") -> None:
        self.path, self.limits = path.resolve(), limits
        self.rules_module = rules_module
        self.used_coach = False
        self._process: Child | None = None
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._seconds_left = self._weighed = 0.0

    @property
    def running(self) -> bool:
        return self._process is not None

    def begin_game(self, lab_deal: int | None = None) -> None:
        """Given a deal's number, it plays as under `simulate`, afresh and seeded, and may not call the coach."""
        self._seconds_left = self.limits.seconds
        if not self.running:
            self._start()
        if lab_deal is not None:
            self._send(lab_deal)

    def _start(self) -> None:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("CARDKIT_") or name == GAMES_VARIABLE
        }
        self._process = start_child(
            f"{__package__}.seat",
            str(self.path),
            self.rules_module,
            environment=environment | {"PYTHONUTF8": "1"},
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
        )
        self._searched = time.monotonic()
        self._weighable = self._family(with_children=False)
        self._replies: Queue[bytes] = Queue()
        Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()
        seconds = max(LOAD_SECONDS, self.limits.seconds)
        try:
            self._reply(seconds, f"took over {seconds:g} s to load")
        except Fault:
            self.stop()
            raise

    def _send(self, message: object) -> None:
        assert self._process
        with suppress(OSError):  # it has ended, as the missing reply will show
            send(self._process, message)

    def __call__(self, view: Any, moves: list[str]) -> str | None:
        began = time.monotonic()
        self._send((view, moves))
        move = self._reply(self._seconds_left, f"took over {self.limits.seconds:g} s in a game").get("move")
        self._seconds_left -= time.monotonic() - began
        return None if move is None else str(move)

    def _reply(self, seconds: float, too_slow: str) -> dict[str, Any]:
        deadline, line = time.monotonic() + seconds, None
        while line is None:
            with suppress(Empty):
                line = self._replies.get(timeout=GLANCE_SECONDS)
            if self._too_big():
                raise self._ended(f"used over {self.limits.megabytes} MB")
            if time.monotonic() > deadline:
                raise self._ended(too_slow)
        try:
            reply = dict(json.loads(line))  # never pickle, which would run the player's code here
        except (ValueError, TypeError, RecursionError):
            raise self._ended("crashed") from None
        self.used_coach |= bool(reply.get("coach"))
        if "fault" in reply:
            raise Fault("".join(filter(str.isprintable, str(reply["fault"]))))
        return reply

    def _family(self, with_children: bool = True) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self._process:
                process = psutil.Process(self._process.pid)
                return [process, *process.children(recursive=True)] if with_children else [process]
        return []

    def _too_big(self) -> bool:
        """Measured rather than capped, since only Linux enforces a cap."""
        if time.monotonic() < self._weighed + GLANCE_SECONDS:
            return False
        if time.monotonic() > self._searched + SEARCH_SECONDS:
            self._weighable = self._family()
            self._searched = time.monotonic()
        self._weighed, size = time.monotonic(), 0
        for process in self._weighable:
            with suppress(psutil.Error):  # it has ended
                size += process.memory_info().rss
        return size > self.limits.megabytes * 1_000_000

    def _ended(self, reason: str) -> Fault:
        self.stop()
        return Fault(reason)

    def stop(self) -> None:
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.close()
            self._process.wait()
        self._process = None

    def close(self) -> None:
        self.stop()
        self._folder.cleanup()


def _listen(source: IO[bytes], replies: Queue[bytes]) -> None:
    with source:
        # A player that writes to the pipe out of turn must not fill the referee's memory.
        while (line := source.readline(LONGEST_REPLY)) and replies.qsize() < 2:
            replies.put(line)
    replies.put(b"")
