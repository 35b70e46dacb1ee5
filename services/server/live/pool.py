"""Other processes, for work that would hold the interpreter and so stall every game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from ...parallel import cores, worker_pool
from ...problems import Problem
from .fair_queue import FairQueue

T = TypeVar("T")

_TRIES = 2


class Pool:
    """Worker processes behind a fair queue. They start when needed, give way to the server, and die with it."""

    def __init__(self, size: int | None = None) -> None:
        self._size = size or max(1, cores() - 1)
        self._queue = FairQueue(self._size, self._size)
        # Not the loop's own threads: all of those may be waiting for this pool.
        self._submitter = ThreadPoolExecutor(1, "submitter")
        self._workers: ProcessPoolExecutor | None = None

    async def run(
        self, caller: str, work: Callable[[], T], *, urgent: bool = False, on_start: Callable[[], None] = lambda: None
    ) -> T:
        """The work and its result are pickled. It must be safe to repeat: if a worker dies, it is run again."""

        def start() -> asyncio.Task[T]:
            on_start()
            return asyncio.create_task(self._run(work))

        return await self._queue.run(caller, start, urgent=urgent)

    def for_threads(self, caller: str) -> Callable[..., Any]:
        """Returns a blocking function that runs urgent work, for a use case that runs in a thread."""
        loop = asyncio.get_running_loop()
        return lambda *call: asyncio.run_coroutine_threadsafe(
            self.run(caller, partial(*call), urgent=True), loop
        ).result()

    def close(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        for _ in range(_TRIES):
            workers = self._workers = self._workers or worker_pool(self._size, background=True)
            try:
                # Submitting may start a process, which the event loop should not wait for.
                submitted = await asyncio.wrap_future(self._submitter.submit(workers.submit, work))
                return await asyncio.wrap_future(submitted)
            except BrokenExecutor:
                if self._workers is workers:
                    self._workers = None
        raise Problem("unavailable", "A worker process died, perhaps because memory ran out.")
