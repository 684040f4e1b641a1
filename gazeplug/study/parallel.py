"""Runs a function over many recordings: here, on this machine's cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

from gazeplug.core.errors import GazeplugError, InputError, require

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10


class WorkerError(GazeplugError):
    """A worker process or a cluster failed."""


def each(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1, scheduler: str | None = None
) -> Iterator[Result]:
    """Yield `function(item)` in order. Only a few items are under way at once, which bounds the memory.

    Args:
        jobs: how many processes to use; 0 for one a core.
        scheduler: the address of a Dask scheduler, whose workers take the place of those processes.
    """
    if not isinstance(jobs, int) or jobs < 0:
        raise InputError(f"jobs is {jobs!r}; it must be a number of processes, or 0 for one a core.")
    if scheduler is not None:
        return _on_cluster(function, items, scheduler)
    workers = min(jobs or cores(), cores())
    return map(function, items) if workers == 1 else _on_cores(function, items, workers)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


def _on_cores(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    # A forked child would inherit the threads and the GL context of a game that calls this.
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        yield from _in_order((pool.submit(function, item) for item in items), 2 * workers)
    except BrokenExecutor as error:
        raise WorkerError(
            "A worker process died. If memory ran out, use fewer jobs. "
            'A script that asks for jobs must do so under `if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _on_cluster(function: Callable[[Item], Result], items: Iterable[Item], address: str) -> Iterator[Result]:
    distributed = require("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"No Dask scheduler answers at {address!r}: {error}. Check the address.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            futures = (client.submit(function, item, pure=False) for item in items)
            yield from _in_order(futures, 2 * sum(client.nthreads().values()))
        except (OSError, RuntimeError, ImportError, distributed.KilledWorker) as error:
            raise WorkerError(
                f"The cluster at {address!r} failed: {error}. It needs workers with this version of gazeplug."
            ) from error


def _in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) >= ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
