"""One serving process: it runs queries and commands for the routes, and the background tasks."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from ....domain.log.notes import Signer, Verifier
from ...application import job_records, proofs
from ...application.games import timeouts
from ...application.host import OPTIMISTIC_ATTEMPTS, Command, CommitResult, Decision, Host, Query
from ...problems import Problem
from . import metrics
from .bots import BotPlayer
from .fair_queue import FairThreads
from .feed import Feed
from .group_commit import GroupCommitter
from .health import HealthCheck
from .jobs import Jobs
from .listeners import topics_of
from .polled_jobs import PolledJobs
from .pool import Pool
from .rate_limits import RateLimits
from .relay import Relay

T = TypeVar("T")

_log = logging.getLogger("decklog")
_RECOVERY_SECONDS = 0.5
_SEQUENCER_SECONDS = 2
_SWEEP_SECONDS = 60

# The number of threads of each kind, and how many of them one caller may hold.
_THREADS = {
    "play": (4, 2),
    "other": (3, 1),
    "background": (3, 1),
    # Whatever may wait for a lock has threads of its own, so that it never holds up a reader or the heartbeat.
    "locking": (4, 2),
    "heartbeat": (1, 1),
    "health": (1, 1),
    "erasure": (1, 1),
}


class Lane(NamedTuple):
    """Which threads some work runs in, and whose turn it takes there. Nothing else can take the threads for play."""

    threads: Literal["play", "other", "background", "locking", "heartbeat", "health", "erasure"]
    caller: str


class Node:
    """Touches the store only in threads, so that nothing blocks the event loop."""

    def __init__(self, host: Host[Any]) -> None:
        settings = host.settings
        self.host = host
        self.feed = Feed(partial(self.read, Lane("background", "feed")), lambda: host.signer)
        self.rate_limits = RateLimits(settings.rate_limit)
        self._threads = {name: FairThreads(name, *sizes) for name, sizes in _THREADS.items()}
        # Bots and pairings have workers of their own, so that they wait for no job. Statistics have a single worker,
        # since only one process at a time can update the fact tables.
        self.play_pool, self._job_pool, self.statistics_pool = Pool(), Pool(), Pool(1)
        self.jobs = Jobs(self._job_pool)
        self.polled_jobs = PolledJobs(partial(self.write, Lane("other", "jobs")))
        bots = Lane("background", "bots")
        self._bots = BotPlayer(partial(self.read, bots), partial(self.write, bots, try_cache=True), self.play_pool)
        # The first key names the store, so that nodes which start after a rotation still meet the others.
        name, url = Verifier.parse(host.read(proofs.key_history).keys[-1]).name, settings.redis_url
        self._relay = Relay(url, name, self.rate_limits, self.feed.wake) if url else None
        self.health = HealthCheck(host, partial(self.run, Lane("health", "")))
        self._committer = GroupCommitter(host, self._publish)

    @property
    def signer(self) -> Signer:
        return self.host.signer

    def lane(self, token: str | None, address: str, *, play: bool) -> Lane:
        """A token counts as a caller only once it has been seen to be valid, since anybody can make up many."""
        known = self.host.caches.tokens.get(token) if token else None
        return Lane("play" if play and token else "other", known[0].id if known else address)

    def run(self, lane: Lane, work: Callable[[], T]) -> Awaitable[T]:
        return self._threads[lane.threads].run(lane.caller, work)

    def read(self, lane: Lane, query: Query[T]) -> Awaitable[T]:
        return self.run(lane, partial(self.host.read, query))

    async def write(self, lane: Lane, command: Command[T], *, try_cache: bool = False) -> T:
        """Does what `Host.write` does, in a commit that it shares with others.

        With `try_cache`, the first attempt is made from the caches alone. That is for commands as short as a move.
        """
        if try_cache and (cached := await self._committer.commit(partial(self.host.decide_from_cache, command))):
            return await self._finish(lane, cached)
        locks: set[str] = set()
        for _ in range(OPTIMISTIC_ATTEMPTS):
            decision = await self.run(lane, partial(self.host.decide, command))
            if not decision.needs_commit or await self._committer.commit(lambda decision=decision: decision):
                return await self._finish(lane, decision)
            locks |= decision.changes.locks
        return await self.run(Lane("locking", lane.caller), partial(self.host.write_locked, command, locks))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._committer.start()
        loops = [self.feed.follow, self._heartbeat, self._apply_timeouts, self._recover_seals, self._forget_jobs]
        loops += [self._bots.play_turns, *([self._relay.run] if self._relay else [])]
        tasks = [asyncio.create_task(_repeat(each)) for each in loops]
        _log.info("started")
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.polled_jobs.close()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._committer.close()
            for each in (*self._threads.values(), self.play_pool, self._job_pool, self.statistics_pool):
                each.close()
            _log.info("stopped")

    async def _finish(self, lane: Lane, decision: Decision[T]) -> T:
        if decision.changes.erases_name:
            return await self.run(Lane("erasure", lane.caller), partial(self.host.finish, decision))
        if self.host.awaits_sequencer(decision):
            return await self.run(Lane("locking", lane.caller), partial(self.host.finish, decision))
        return decision.outcome()

    def _publish(self, committed: CommitResult) -> None:
        self.feed.publish(committed)
        self._bots.note(committed)
        if self._relay:
            self._relay.announce(topic for append in committed.appends for topic in topics_of(append))

    async def _heartbeat(self) -> None:
        if await self.run(Lane("heartbeat", ""), partial(timeouts.heartbeat, self.host)):
            metrics.COMMANDS.inc()
        await asyncio.sleep(timeouts.HEARTBEAT_SECONDS)

    async def _apply_timeouts(self) -> None:
        lane, most = Lane("background", "clocks"), self.host.settings.limits
        late = await self.read(lane, partial(timeouts.late_games, most=most))
        commands = (partial(timeouts.apply_timeouts, game_id=game_id, most=most) for game_id in late)
        calls = (self.write(lane, command, try_cache=True) for command in commands)
        for result in await asyncio.gather(*calls, return_exceptions=True):
            if isinstance(result, Exception):
                raise result
        if len(late) < timeouts.GAMES_AT_ONCE:
            await asyncio.sleep(timeouts.HEARTBEAT_SECONDS)

    async def _recover_seals(self) -> None:
        """Finishes the work of any process that died between a commit and the sequencer."""
        await self.run(Lane("locking", "maintenance"), self.host.run_sequencer)
        await asyncio.sleep(_SEQUENCER_SECONDS)

    async def _forget_jobs(self) -> None:
        await self.run(Lane("locking", "maintenance"), partial(job_records.forget_old, self.host))
        await asyncio.sleep(_SWEEP_SECONDS)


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
