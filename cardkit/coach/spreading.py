"""Sharing a simulation's deals out in batches, among processes or through an executor."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from cardkit.coach.batches import Job, Outcome, play_batch
from cardkit.coach.pool import Pool, WorkerError

Batches = Generator[list[Outcome], None, None]
BATCH_SECONDS = 0.25
SAMPLE_SECONDS = 0.1
WORTH_PROCESSES = 2
"""A run with fewer seconds than this still to go stays in one process."""


def _batch_size(seconds_a_deal: float) -> int:
    return max(1, int(BATCH_SECONDS / max(seconds_a_deal, 0.001)))


def start_here(job: Job, deals: Sequence[int], processes: int) -> Batches:
    """Play in this process, which also compiles the kernels just once, until the rest looks long."""
    done, size, spent = 0, 1, 0.0
    while done < len(deals):
        outcomes, pace = play_batch(job, deals[done : done + size])
        yield outcomes
        spent += pace * size if done else 0  # the first deal pays for loading
        done, size = done + size, min(_batch_size(pace), 4 * size)
        if (
            processes > 1
            and spent > SAMPLE_SECONDS
            and spent / (done - 1) * (len(deals) - done) > WORTH_PROCESSES
        ):
            with ThreadPoolExecutor(processes) as threads, closing(Pool(processes)) as pool:
                call: Callable[..., Any] = pool.call
                yield from spread(job, deals[done:], partial(threads.submit, call), 4 * processes, size)
            return


def spread(
    job: Job, deals: Sequence[int], submit: Callable[..., Future[Any]], width: int, size: int = 0
) -> Batches:
    """Keep `width` batches going, and take them in order, so the first bad deal is the one reported."""
    pending: deque[tuple[Sequence[int], Future[Any]]] = deque()
    sent = 0
    try:
        while pending or sent < len(deals):
            # With no size yet, one deal goes alone, to find the pace and to compile the kernels just once.
            while sent < len(deals) and len(pending) < (width if size else 1):
                batch = deals[sent : sent + max(size, 1)]
                pending.append((batch, submit(play_batch, job, batch)))
                sent += len(batch)
            batch, future = pending.popleft()
            try:
                outcomes, pace = future.result()
            except (WorkerError, BrokenExecutor) as error:
                where = f"deal {batch[0]}" if len(batch) == 1 else f"one of deals {batch[0]} to {batch[-1]}"
                raise WorkerError(f"The simulation stopped at {where}. {error}") from error
            size = _batch_size(pace)
            yield outcomes
    finally:
        for _, future in pending:
            future.cancel()
