"""Redis between nodes: wake-ups and rate counts. Neither is needed for play to go on."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from secrets import token_hex

from redis import RedisError
from redis.asyncio import Redis

from ...problems import Problem
from . import metrics
from .rate_limits import WINDOW_SECONDS, RateLimits

_log = logging.getLogger("decklog")

_SHARE_SECONDS = 0.25
_PING_SECONDS = 2
_TIMEOUT_SECONDS = 5


class Relay:
    """Exchanges wake-ups and rate counts with other nodes. `name` is the store's, so stores can share a Redis."""

    def __init__(self, url: str, name: str, rates: RateLimits, wake: Callable[[Iterable[str] | None], None]) -> None:
        try:
            self._redis = Redis.from_url(url, socket_timeout=_TIMEOUT_SECONDS, socket_connect_timeout=_PING_SECONDS)
        except ValueError:
            raise Problem("unavailable", "DECKLOG_REDIS_URL must be like redis://HOST:PORT/0.") from None
        self._name, self._rates, self._wake = name, rates, wake
        self._own = token_hex(8)
        self._news = asyncio.Event()
        self._topics: set[str] = set()
        self._up: bool | None = None

    def announce(self, topics: Iterable[str]) -> None:
        """Tells the other nodes which topics have news. While Redis is down they find it by polling."""
        if self._up:
            self._topics.update(topics)
        self._news.set()

    async def run(self) -> None:
        try:
            while True:
                try:
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._listen())
                        both.create_task(self._tell())
                except* (RedisError, OSError):
                    self._note(up=False)
                await self._redis.connection_pool.disconnect()
                await asyncio.sleep(1)
        finally:
            await self._redis.aclose()

    async def _listen(self) -> None:
        async with self._redis.pubsub() as subscriber:
            await subscriber.subscribe(self._name)
            while True:
                message = await subscriber.get_message(timeout=_PING_SECONDS)
                if message is None:
                    # After a cut in the network a subscriber hears nothing and raises nothing, unless it asks.
                    await subscriber.ping()
                    if await subscriber.get_message(timeout=_TIMEOUT_SECONDS) is None:
                        raise TimeoutError
                self._note(up=True)
                if message is None or message["type"] != "message":
                    self._wake(None)
                    continue
                sender, *topics = message["data"].decode(errors="replace").split(" ")
                if sender != self._own:
                    self._wake(topics or None)

    async def _tell(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SHARE_SECONDS):
                    await self._news.wait()
            window, counts = self._rates.unshared()
            batch = self._redis.pipeline(transaction=False)
            for key, count in counts.items():
                name = f"{self._name}:{window}:{key}"
                batch.incrby(name, count)
                batch.expire(name, 2 * WINDOW_SECONDS)
            if self._news.is_set():
                self._news.clear()
                topics, self._topics = self._topics, set()
                batch.publish(self._name, " ".join([self._own, *topics]))
            self._rates.learn(window, dict(zip(counts, (await batch.execute())[::2], strict=False)))

    def _note(self, *, up: bool) -> None:
        if up != self._up:
            self._up = up
            metrics.REDIS_UP.set(up)
            _log.log(
                logging.INFO if up else logging.WARNING, "redis is up" if up else "redis is down: polling the store"
            )
