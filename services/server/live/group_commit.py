"""Group commit: the commands that arrive while one commit is on its way to the disk share the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import Any, TypeVar

from ...application.host import Decision, Host
from . import metrics

T = TypeVar("T")
Decide = Callable[[], Decision[T] | None]
"""Gives a decision just before its commit. It must be quick, and must not touch the store."""

_LARGEST_GROUP = 256


class GroupCommitter:
    def __init__(self, host: Host[Any]) -> None:
        self._host = host
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Decide[Any], asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    def commit(self, decide: Decide[T]) -> asyncio.Future[Decision[T] | None]:
        """Gives the committed decision, or None after a conflict. It goes ahead even if its caller stops waiting."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((decide, answer))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
            results = await loop.run_in_executor(self._thread, self._commit, [decide for decide, _ in group])
            for (_, answer), result in zip(group, results, strict=True):
                if not answer.cancelled():
                    answer.set_result(result)
        self._draining = None

    def _commit(self, group: Sequence[Decide[Any]]) -> list[Decision[Any] | None]:
        decided = [decide() for decide in group]
        if not (decisions := [each for each in decided if each]):
            return decided
        began = perf_counter()
        verdicts = iter(self._host.commit(decisions))
        metrics.COMMIT_SECONDS.observe(perf_counter() - began)
        metrics.COMMANDS.inc(len(decisions))
        return [each if each and next(verdicts) else None for each in decided]
