"""Where a server's parts are joined."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from ....domain.study.review import Review
from ...application.cache import LruCache
from ...application.games import clocks
from ...application.host import Command, Host
from ...application.session import ReadSession
from ...problems import Problem
from .bots import BotPlayer
from .feed import Feed
from .group_commit import GroupCommitter
from .pool import Pool
from .rate_limits import Rates
from .relay import Relay

T = TypeVar("T")

_log = logging.getLogger("decklog")
_READERS = 4
_KEPT_REVIEWS = 64
_RECOVERY_SECONDS = 0.5


class Node:
    """The store is only ever touched in threads, so nothing blocks the event loop."""

    def __init__(self, host: Host) -> None:
        settings = host.settings
        self.host = host
        self.signer = host.signer
        self.feed = Feed(self.read)
        self.pool = Pool()
        # One process, so one catch-up at a time; and not one of the pool's, where a long one would hold up the bots.
        self.analyst = Pool(1, background=True)
        self.reviews: LruCache[Review] = LruCache(_KEPT_REVIEWS)
        self.reviewing = asyncio.Lock()
        self.rates = Rates(settings.rate_limit)
        name, url = self.signer.verifier.name, settings.redis_url
        self._relay = Relay(url, name, self.rates, self.feed.wake) if url else None
        self._committer = GroupCommitter(host, self._stepped)
        self._readers = ThreadPoolExecutor(_READERS, "reader")

    def read(self, query: Callable[[ReadSession], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._readers, self.host.read, query)

    def write(self, command: Command[T]) -> Awaitable[T]:
        return self._committer.submit(command)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [self.feed.follow, self._keep_time, BotPlayer(self).tend, *([self._relay.run] if self._relay else [])]
        tasks = [asyncio.create_task(_again_and_again(chore)) for chore in chores]
        _log.info("started")
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._committer.close()
            self._readers.shutdown()
            self.pool.close()
            self.analyst.close()
            _log.info("stopped")

    def _stepped(self) -> None:
        self.feed.wake()
        if self._relay:
            self._relay.announce()

    async def _keep_time(self) -> None:
        await asyncio.sleep(clocks.PULSE_SECONDS)
        # The writer's thread is never kept waiting by slow readers, which would look like an outage.
        if await self._committer.ask(clocks.needs_pulse):
            await self.write(clocks.pulse)


async def _again_and_again(chore: Callable[[], Awaitable[None]]) -> None:
    """A chore outlives any trouble, which is logged when it starts."""
    troubled = False
    while True:
        try:
            await chore()
            troubled = False
        except Exception as error:
            if not troubled:
                fields = {"chore": chore.__name__, "code": error.code if isinstance(error, Problem) else "internal"}
                _log.warning("a chore failed", exc_info=not isinstance(error, Problem), extra={"fields": fields})
            troubled = True
            await asyncio.sleep(_RECOVERY_SECONDS)
