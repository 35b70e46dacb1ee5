"""Where a server's parts are joined."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from ..hosting.host import Command, Host
from ..hosting.session import Session
from .commits import Committer

T = TypeVar("T")

_READERS = 4


class Node:
    """The store is only ever touched in threads, so nothing blocks the event loop."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.signer = host.signer
        self._committer = Committer(host)
        self._readers = ThreadPoolExecutor(_READERS, "reader")

    def read(self, query: Callable[[Session], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._readers, self.host.read, query)

    def write(self, command: Command[T]) -> Awaitable[T]:
        return self._committer.submit(command)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._committer.close()
            self._readers.shutdown()
