"""Long work for requests: it is bounded, shared between twins, and cancelled once nobody waits for it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from msgspec import Struct

from ...application.cache import LruCache
from ...application.model import JobAnswer
from ...application.unit_of_work import new_id
from ...problems import Problem
from .pool import Pool

T = TypeVar("T")

MOST_JOBS = 64
MOST_JOBS_PER_CALLER = 8

_KEPT_ANSWERS = 128


class JobOrder(Struct, frozen=True):
    """What a job is to do.

    Orders with the same `key` are twins, and share a run. An answer that is `final` can never change, and is kept.
    """

    work: Callable[["Job"], Awaitable[JobAnswer]]
    key: str | None = None
    final: bool = False


class Job:
    """One run of an order. Its work reports `done` of `total` parts, and hands each part to `run`."""

    def __init__(self, order: JobOrder, caller: str, pool: Pool) -> None:
        self.id = new_id()
        self.order, self.caller = order, caller
        self.started = False
        self.done, self.total = 0, 1
        self.waiters = 0
        self._pool = pool
        self.answer = asyncio.ensure_future(order.work(self))

    async def run(self, part: Callable[[], T], pool: Pool | None = None) -> T:
        """Runs one part in a worker process. Between parts, others get their turns and a cancelled job stops."""
        return await (pool or self._pool).run(self.caller, part, on_start=self._start)

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """Keeps the job alive. It is cancelled when the last of these blocks ends."""
        self.waiters += 1
        try:
            yield
        finally:
            self.waiters -= 1
            if not self.waiters:
                self.answer.cancel()

    def _start(self) -> None:
        self.started = True


class Jobs:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._twins: dict[str, Job] = {}
        self._counts: Counter[str] = Counter()
        self._kept = LruCache[JobAnswer](_KEPT_ANSWERS)

    def kept(self, order: JobOrder) -> JobAnswer | None:
        return self._kept.get(order.key) if order.key else None

    def submit(self, order: JobOrder, caller: str) -> Job:
        """Returns the job that will answer the order. Enter its `awaited` block at once."""
        twin = self._twins.get(order.key or "")
        # One that has started may have read the store before this caller's last write.
        if twin and twin.waiters and (order.final or not twin.started):
            return twin
        if self._counts[caller] >= MOST_JOBS_PER_CALLER:
            raise Problem(
                "rate-limited", f"You have {MOST_JOBS_PER_CALLER} long jobs waiting. Ask again when one ends."
            )
        if self._counts.total() >= MOST_JOBS:
            raise Problem("rate-limited", "The server has too many long jobs waiting. Ask again in a moment.")
        job = Job(order, caller, self._pool)
        self._counts[caller] += 1
        if order.key:
            self._twins[order.key] = job
        job.answer.add_done_callback(partial(self._end, job))
        return job

    def _end(self, job: Job, answer: asyncio.Future[JobAnswer]) -> None:
        self._counts -= Counter([job.caller])
        succeeded, key = not answer.cancelled() and answer.exception() is None, job.order.key
        if key and self._twins.get(key) is job:
            del self._twins[key]
        if key and succeeded and job.order.final:
            self._kept.put(key, answer.result())
