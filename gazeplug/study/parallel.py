"""Runs a function over many recordings: here, on this machine's cores, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TypeVar

from gazeplug.core.errors import GazeplugError, InputError, require

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10


class WorkerError(GazeplugError):
    """A worker process or a cluster failed."""


def each(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1, scheduler: str | None = None
) -> Iterator[Result]:
    """Yield `function(item)` in order, from `jobs` processes (0 for one a core) or a scheduler's workers."""
    if not isinstance(jobs, int) or jobs < 0:
        raise InputError(f"jobs is {jobs!r}; it must be a number of processes, or 0 for one a core.")
    if jobs == 1 and scheduler is None:
        yield from map(function, items)
        return
    joblib, failures = require("joblib", "study"), (OSError, RuntimeError, ImportError)
    with ExitStack() as stack:
        if scheduler is not None:
            distributed, advice = (
                require("distributed", "cluster"),
                "It needs workers with this version of gazeplug.",
            )
            try:
                client = stack.enter_context(distributed.Client(scheduler, timeout=CONNECT_SECONDS))
            except (OSError, ValueError) as error:
                raise WorkerError(
                    f"No Dask scheduler answers at {scheduler!r}: {error}. Check it."
                ) from error
            stack.enter_context(joblib.parallel_config("dask", client=client))
            failures, workers = (*failures, distributed.KilledWorker), -1  # type: ignore[assignment]
        else:
            advice, workers = "If memory ran out, use fewer jobs.", min(jobs or cores(), cores())
        try:
            run = joblib.Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None)
            yield from run(map(joblib.delayed(function), items))
        except failures as error:
            raise WorkerError(f"A worker failed: {error}. {advice}") from error


def cores() -> int:
    return int(require("joblib", "study").cpu_count())
