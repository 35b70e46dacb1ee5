"""Runs one job over many items on all cores, keeping their order and using bounded memory."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from itertools import chain
from multiprocessing.context import SpawnContext, SpawnProcess
from threading import Lock, Thread
from types import ModuleType
from typing import Any, TypeVar

from .problems import Problem

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 4
"""Items in flight for each worker: enough that one slow item does not idle the others."""
_BYTES_AHEAD = 32 * 2**20
_NICENESS = 5
_HIDING_MAIN = Lock()

_job: Callable[[Any], Any]


class _ProcessWithoutMain(SpawnProcess):
    """A process that does not import the program's script. A script with no `__name__` guard would run again."""

    def start(self) -> None:
        with _HIDING_MAIN:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _ContextWithoutMain(SpawnContext):
    Process = _ProcessWithoutMain  # type: ignore


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker_pool(
    workers: int, job: Callable[[Any], Any] | None = None, background: bool = False, needs_main: bool = True
) -> ProcessPoolExecutor:
    """Creates a process pool. Its workers start on demand, and exit when this process does, even if it is killed."""
    # A forked worker would share its parent's connections to the database.
    return ProcessPoolExecutor(
        workers, SpawnContext() if needs_main else _ContextWithoutMain(), _start, (job, background)
    )


def in_order(
    job: Callable[[T], R],
    items: Iterable[T],
    *,
    few: int,
    workers: int | None = None,
    background: bool = False,
    needs_main: bool = True,
    size: Callable[[T], int] = lambda item: 0,
) -> Generator[R, None, None]:
    """Works like `map`, in worker processes. Up to `few` items are done in this process instead.

    The job is pickled once for each worker, and may keep what it opens there. Closing the result stops the workers.
    `background` workers run at a lower priority than a server. `size` gives an item's bytes, and limits how much is
    queued, however many cores there are. A job that uses nothing from the program's script passes `needs_main=False`.
    """
    workers, rest = workers or cores(), iter(items)
    first: list[T] = []
    many = False
    for item in rest:
        first.append(item)
        if many := len(first) > few or sum(map(size, first)) > _BYTES_AHEAD:
            break
    if workers == 1 or not many:
        yield from map(job, chain(first, rest))
        return
    pool = worker_pool(workers, job, background, needs_main)
    try:
        yield from on_executor(pool, _run, chain(first, rest), workers, size)
    finally:
        pool.shutdown(cancel_futures=True)


def on_executor(
    executor: Executor, job: Callable[[T], R], items: Iterable[T], workers: int, size: Callable[[T], int] = lambda _: 0
) -> Generator[R, None, None]:
    """Works like `executor.map`, but submits only enough items to keep so many workers busy."""
    pending: deque[tuple[Future[R], int]] = deque()
    try:
        for item in items:
            pending.append((executor.submit(job, item), size(item)))
            while len(pending) >= _AHEAD * workers or sum(held for _, held in pending) > _BYTES_AHEAD:
                yield pending.popleft()[0].result()
        while pending:
            yield pending.popleft()[0].result()
    except BrokenExecutor:
        raise Problem("unavailable", "A worker process died, perhaps because memory ran out.") from None
    finally:
        for future, _ in pending:
            future.cancel()


def _start(job: Callable[[Any], Any] | None, background: bool) -> None:
    global _job
    if job:
        _job = job
    if background and hasattr(os, "nice"):
        os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    Thread(target=_die_with_parent, daemon=True).start()


def _run(item: Any) -> Any:
    return _job(item)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
