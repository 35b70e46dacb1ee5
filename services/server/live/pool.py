"""Other processes, for work that would hold the interpreter and so stall every game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from ...parallel import cores, worker_pool
from ...problems import Problem

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_TRIES = 2


class Pool:
    """Runs jobs in worker processes. They start when needed, leave a core to the server, and die with it."""

    def __init__(self, size: int | None = None, background: bool = False) -> None:
        self._size, self._background = size or max(1, cores() - 1), background
        # Not the loop's own threads: all of those may be waiting for this pool.
        self._submitter = ThreadPoolExecutor(1, "submitter")
        self._workers: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The job, its arguments and its result are pickled. It must be pure: if a worker dies, it is run again."""
        for _ in range(_TRIES):
            workers = self._workers = self._workers or worker_pool(self._size, background=self._background)
            try:
                # Submitting may start a process, which the event loop should not wait for.
                return await asyncio.wrap_future(
                    await asyncio.wrap_future(self._submitter.submit(workers.submit, job, *arguments))
                )
            except BrokenExecutor:
                if self._workers is workers:
                    self._workers = None
        raise Problem("unavailable", "A worker process died, perhaps for want of memory.")

    def for_threads(self) -> Callable[..., Any]:
        """Returns `run` as a blocking function, for a use case that runs in a thread."""
        loop = asyncio.get_running_loop()
        return lambda job, *arguments: asyncio.run_coroutine_threadsafe(self.run(job, *arguments), loop).result()

    def close(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)
