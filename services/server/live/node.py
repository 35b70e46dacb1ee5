"""One serving process: it runs queries and commands for the routes, and the background tasks."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

from ....domain.study.review import Review
from ...application.cache import LruCache
from ...application.games import timeouts
from ...application.host import OPTIMISTIC_ATTEMPTS, Command, CommitResult, Decision, Host, Query
from ...problems import Problem
from . import metrics
from .bots import BotPlayer
from .feed import Feed
from .group_commit import GroupCommitter
from .listeners import topics_of
from .pool import Pool
from .rate_limits import RateLimits
from .relay import Relay

T = TypeVar("T")

_log = logging.getLogger("decklog")
_READERS = 4
_WAITERS = 4
_KEPT_REVIEWS = 64
_RECOVERY_SECONDS = 0.5
_SEQUENCER_SECONDS = 2


class Node:
    """Touches the store only in threads, so that nothing blocks the event loop."""

    def __init__(self, host: Host[Any]) -> None:
        settings = host.settings
        self.host = host
        self.signer = host.signer
        self.feed = Feed(self.read, self.signer)
        self.pool = Pool()
        # One process, so one catch-up at a time; and not one of the pool's, where a long one would hold up the bots.
        self.analyst = Pool(1, background=True)
        self.reviews: LruCache[Review] = LruCache(_KEPT_REVIEWS)
        self.reviewing = asyncio.Lock()
        self.rate_limits = RateLimits(settings.rate_limit)
        name, url = self.signer.verifier.name, settings.redis_url
        self._relay = Relay(url, name, self.rate_limits, self.feed.wake) if url else None
        self._committer = GroupCommitter(host, self._publish)
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        # Whatever may wait for a lock has threads of its own, so that it never holds up a reader or the heartbeat.
        self._waiters = ThreadPoolExecutor(_WAITERS, "waiter")
        self._heart = ThreadPoolExecutor(1, "heartbeat")

    def read(self, query: Query[T], *, consistent: bool = False) -> Awaitable[T]:
        return _in(self._readers, partial(self.host.read, query, consistent=consistent))

    async def write(self, command: Command[T], *, try_cache: bool = False) -> T:
        """Does what `Host.write` does, in a commit that it shares with others.

        With `try_cache`, the first attempt is made from the caches alone. That is for commands as short as a move.
        """
        if try_cache and (cached := await self._committer.commit(partial(self.host.decide_from_cache, command))):
            return await self._finish(cached)
        locks: set[str] = set()
        for _ in range(OPTIMISTIC_ATTEMPTS):
            decision = await _in(self._readers, partial(self.host.decide, command))
            if not decision.needs_commit or await self._committer.commit(lambda decision=decision: decision):
                return await self._finish(decision)
            locks |= decision.changes.locks
        return await _in(self._waiters, partial(self.host.write_locked, command, locks))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._committer.start()
        bots = BotPlayer(self.read, self.write, self.pool)
        loops = [self.feed.follow, self._heartbeat, self._apply_timeouts, self._recover_seals, bots.play_turns]
        tasks = [asyncio.create_task(_repeat(each)) for each in [*loops, *([self._relay.run] if self._relay else [])]]
        _log.info("started")
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._committer.close()
            for threads in (self._readers, self._waiters, self._heart):
                threads.shutdown()
            self.pool.close()
            self.analyst.close()
            _log.info("stopped")

    async def _finish(self, decision: Decision[T]) -> T:
        if self.host.awaits_sequencer(decision):
            return await _in(self._waiters, partial(self.host.finish, decision))
        return decision.outcome()

    def _publish(self, committed: CommitResult) -> None:
        self.feed.publish(committed)
        if self._relay:
            self._relay.announce(topic for append in committed.appends for topic in topics_of(append))

    async def _heartbeat(self) -> None:
        if await _in(self._heart, partial(timeouts.heartbeat, self.host)):
            metrics.COMMANDS.inc()
        await asyncio.sleep(timeouts.HEARTBEAT_SECONDS)

    async def _apply_timeouts(self) -> None:
        await asyncio.sleep(timeouts.HEARTBEAT_SECONDS)
        calls = (
            self.write(partial(timeouts.apply_timeouts, game_id=late)) for late in await self.read(timeouts.late_games)
        )
        for result in await asyncio.gather(*calls, return_exceptions=True):
            if isinstance(result, Exception):
                raise result

    async def _recover_seals(self) -> None:
        """Finishes the work of any process that died between a commit and the sequencer."""
        await _in(self._waiters, self.host.run_sequencer)
        await asyncio.sleep(_SEQUENCER_SECONDS)


def _in(threads: Executor, work: Callable[[], T]) -> Awaitable[T]:
    return asyncio.get_running_loop().run_in_executor(threads, work)


async def _repeat(task: Callable[[], Awaitable[None]]) -> None:
    """Runs a background task again and again. A failure is logged once, until the task has succeeded again."""
    failing = False
    while True:
        try:
            await task()
            failing = False
        except Exception as error:
            if not failing:
                fields = {"task": task.__name__, "code": error.code if isinstance(error, Problem) else "internal"}
                _log.warning(
                    "a background task failed", exc_info=not isinstance(error, Problem), extra={"fields": fields}
                )
            failing = True
            await asyncio.sleep(_RECOVERY_SECONDS)
