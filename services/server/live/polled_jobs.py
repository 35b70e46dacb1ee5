"""Jobs whose callers poll. Their progress and their answers go through the store, so that any node can be asked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic
from typing import Any

from ...application import job_records
from ...application.host import Command
from ...application.model import JobAnswer, JobProgress
from ...problems import Problem
from .jobs import Job

REPORT_SECONDS = 0.5
PATIENCE_SECONDS = 30
"""A job that nobody has polled for so long is cancelled."""

_log = logging.getLogger("decklog")


class PolledJobs:
    def __init__(self, write: Callable[[Command[Any]], Awaitable[Any]]) -> None:
        self._write = write
        self._reporters: dict[str, asyncio.Task[None]] = {}

    async def publish(self, job: Job, owner: str | None, answer_to: Callable[[Exception], JobAnswer]) -> JobProgress:
        """Keeps the job running for as long as it is polled. With an `owner`, only that player may poll it."""
        progress = _progress(job)
        await self._write(partial(job_records.create, progress=progress, owner=owner))
        if job.id not in self._reporters:
            self._reporters[job.id] = asyncio.create_task(self._report(job, answer_to))
            await asyncio.sleep(0)  # The reporter must await the job before the request stops doing so.
        return progress

    def close(self) -> None:
        for task in self._reporters.values():
            task.cancel()

    async def _report(self, job: Job, answer_to: Callable[[Exception], JobAnswer]) -> None:
        try:
            with job.awaited():
                if not await self._wait_while_polled(job):
                    return
            try:
                answer = job.answer.result()
            except Exception as error:
                answer = answer_to(error)
            for command in job_records.finishing(job.id, job.total, answer):
                await self._write(command)
        except Problem as problem:
            _log.warning("a job's answer was lost", extra={"fields": {"code": problem.code}})
        finally:
            del self._reporters[job.id]

    async def _wait_while_polled(self, job: Job) -> bool:
        """Returns whether the job has ended."""
        last_poll = monotonic()
        while monotonic() - last_poll < PATIENCE_SECONDS:
            await asyncio.wait([job.answer], timeout=REPORT_SECONDS)
            if job.answer.done():
                return True
            if await self._write(partial(job_records.report, progress=_progress(job))):
                last_poll = monotonic()
        return False


def _progress(job: Job) -> JobProgress:
    return JobProgress(job.id, "running" if job.started else "queued", job.done, job.total)
