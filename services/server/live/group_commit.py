"""Group commit: the decisions that arrive while one commit is on its way to the disk share the next."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import Any

from ...application.host import Decision, Host
from . import metrics

_LARGEST_GROUP = 256


class GroupCommitter:
    def __init__(self, host: Host[Any]) -> None:
        self._host = host
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Decision[Any], asyncio.Future[bool]]] = []
        self._draining: asyncio.Task[None] | None = None

    def commit(self, decision: Decision[Any]) -> asyncio.Future[bool]:
        """Gives False after a conflict. The decision is committed even if its caller stops waiting."""
        verdict = asyncio.get_running_loop().create_future()
        self._waiting.append((decision, verdict))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return verdict

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
            began = perf_counter()
            verdicts = await loop.run_in_executor(self._thread, self._host.commit, [decision for decision, _ in group])
            metrics.COMMIT_SECONDS.observe(perf_counter() - began)
            metrics.COMMANDS.inc(len(group))
            for (_, future), verdict in zip(group, verdicts, strict=True):
                if not future.cancelled():
                    future.set_result(verdict)
        self._draining = None
