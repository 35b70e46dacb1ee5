"""Group commit: the commands that arrive while one commit is on its way to the disk share the next."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ..hosting.host import Command, Host

T = TypeVar("T")

_LARGEST_GROUP = 256


class Committer:
    def __init__(self, host: Host) -> None:
        self._host = host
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

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
            commands = [command for command, _ in group]
            results = await loop.run_in_executor(self._thread, self._host.write_together, commands)
            for (_, answer), result in zip(group, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
        self._draining = None
