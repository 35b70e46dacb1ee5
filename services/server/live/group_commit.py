"""Group commit: the commands that arrive while one commit is on its way to the disk share the next."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import Any, TypeVar

from ...application.host import Command, Host
from ...application.session import ReadSession
from . import metrics

T = TypeVar("T")

_LARGEST_GROUP = 256


class GroupCommitter:
    def __init__(self, host: Host, stepped: Callable[[], None]) -> None:
        """`stepped` is called after each commit that added steps."""
        self._host = host
        self._stepped = stepped
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Command[Any], asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, command: Command[T]) -> asyncio.Future[T]:
        """A command is carried out even if its caller stops waiting: a retry key finds the answer."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return answer

    def ask(self, query: Callable[[ReadSession], T]) -> asyncio.Future[T]:
        """Reads between two commits, without the write lock."""
        return asyncio.get_running_loop().run_in_executor(self._thread, self._host.read, query)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
            commands = [command for command, _ in group]
            written, began = self._host.steps_written, perf_counter()
            results = await loop.run_in_executor(self._thread, self._host.write_together, commands)
            metrics.COMMIT_SECONDS.observe(perf_counter() - began)
            metrics.COMMANDS.inc(len(commands))
            if self._host.steps_written != written:
                self._stepped()
            for (_, answer), result in zip(group, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
        self._draining = None
