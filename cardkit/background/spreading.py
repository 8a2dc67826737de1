"""Sharing a long list of items out in batches."""

import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import TypeVar

from cardkit.background.executors import Inline
from cardkit.background.pool import Pool, WorkerError, cores
from cardkit.background.shared import SharedPool, is_shared, pool_size

T = TypeVar("T")
BATCH_SECONDS = 0.25
SAMPLE_SECONDS = 0.1
WORTH_PROCESSES = 2
"""A run with fewer seconds than this still to go stays in one process."""
EXECUTOR_WIDTH = 256
"""How many batches wait at once in a caller's executor, whose size cannot be asked."""


def spread(
    work: Callable[[Sequence[int]], T], numbers: Sequence[int], noun: str, executor: Executor | None = None
) -> Generator[T, None, None]:
    """Yield `work(batch)` for batches of the numbers, in order, so the first failure is the one raised.

    With no executor it uses the shared pool. With neither it starts inline, and moves to processes of its own
    if the rest looks long and they can be had.
    """
    may_move = executor is None and not is_shared() and cores() > 1
    if executor is None:
        executor, width = (SharedPool(slow=True), pool_size() - 1) if is_shared() else (Inline(), 1)
    else:
        width = 1 if type(executor) is Inline else EXECUTOR_WIDTH
    pending: deque[tuple[Sequence[int], Future[tuple[T, float]]]] = deque()
    sent, size, spent, pool = 0, 1, 0.0, Pool(cores())
    try:
        while pending or sent < len(numbers):
            # The first goes alone, to find the pace, and so that whatever it compiles is compiled once.
            for _ in range(width - len(pending) if sent else 1):
                if batch := numbers[sent : sent + size]:
                    pending.append((batch, executor.submit(_timed, work, batch)))
                    sent += len(batch)
            batch, future = pending.popleft()
            try:
                result, seconds = future.result()
            except (WorkerError, BrokenExecutor) as error:
                which = f"{noun} {batch[0]}" if len(batch) == 1 else f"one of {noun}s {batch[0]} to {batch[-1]}"
                raise WorkerError(f"The run stopped at {which}. {error}") from error
            yield result
            size = max(1, min(int(BATCH_SECONDS / max(seconds / len(batch), 0.001)), 4 * len(batch)))
            spent += seconds if sent > 1 else 0  # the first pays for loading
            if may_move and spent > SAMPLE_SECONDS and spent * (len(numbers) - sent) / sent > WORTH_PROCESSES:
                may_move = False
                if not pool.submit(int).exception():  # a worker can start
                    executor, width = pool, 4 * cores()
    finally:
        pool.shutdown()
        for _, future in pending:
            future.cancel()


def _timed(work: Callable[[Sequence[int]], T], batch: Sequence[int]) -> tuple[T, float]:
    start = time.perf_counter()
    return work(batch), time.perf_counter() - start
