"""Runs an experiment's games, several at a time."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from gazeplug.cli.output import progress

Job = TypeVar("Job")
Result = TypeVar("Result")


def run_all(
    function: Callable[[Job], Result], jobs: Sequence[Job], title: str, processes: int = 1
) -> list[Result]:
    """`function` of each job, in order, with a progress bar on a terminal."""
    with ExitStack() as stack:
        results = map(function, jobs)
        if processes > 1:  # spawned, because a GL driver does not survive a fork
            pool = stack.enter_context(ProcessPoolExecutor(processes, multiprocessing.get_context("spawn")))
            results = pool.map(function, jobs)  # type: ignore[assignment]
        return list(progress(results, title, len(jobs)))
