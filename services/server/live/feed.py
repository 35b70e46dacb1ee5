"""Following the store's one order of steps, and passing the news to this node's listeners."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import bindparam, select, union

from ...application.session import ReadSession
from ...problems import Problem
from ...storage import event_store
from ...storage.schema import host, seats, steps
from . import metrics
from .listeners import Listener, Round

POLL_SECONDS = 0.2
MOST_STREAMS = 10_000
MOST_STREAMS_PER_ADDRESS = 5_000
MOST_STREAMS_PER_TOKEN = 1_000

_LISTENERS_AT_ONCE = 128
_ACCESS = select(host.c.access)
_HEAD = select(event_store.LAST_POSITION.scalar_subquery(), host.c.access)
_NEW_LOGS = select(steps.c.log).where(steps.c.position > bindparam("after"), steps.c.position <= bindparam("upto"))
_TOPICS = union(_NEW_LOGS, select(seats.c.player).where(seats.c.game.in_(_NEW_LOGS)))


class Subscription:
    """A listener is polled only while its `outbox` is empty, so a slow one costs no memory and delays nobody."""

    def __init__(self, listener: Listener, token: str | None) -> None:
        self.listener = listener
        self.token = token
        self.access: int | None = None
        self.outbox = b""
        self.ended = False
        self.ready = asyncio.Event()

    def end(self) -> None:
        self.ended = True
        self.ready.set()


class Feed:
    def __init__(self, read: Callable[[Callable[[ReadSession], Any]], Awaitable[Any]]) -> None:
        self._read = read
        self._topics: dict[str, set[Subscription]] = {}
        self._due: set[Subscription] = set()
        self._slots: Counter[tuple[str, str | None]] = Counter()
        self._woken = asyncio.Event()
        self._head: tuple[int, int] | None = None
        self._closed = False

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        """Ends every stream, so that none holds up a shutdown. Clients resume on the next node."""
        self._closed = True
        for subscription in self._everyone():
            subscription.end()

    @contextmanager
    def subscribe(self, listener: Listener, token: str | None, address: str) -> Iterator[Subscription]:
        limits: dict[tuple[str, str | None], int] = {
            ("node", None): MOST_STREAMS,
            ("address", address): MOST_STREAMS_PER_ADDRESS,
        }
        if token:
            limits["token", token] = MOST_STREAMS_PER_TOKEN
        if self._closed:
            raise Problem("unavailable", "This node is stopping.")
        if full := next((slot for slot, most in limits.items() if self._slots[slot] >= most), None):
            raise Problem("rate-limited", f"One {full[0]} can hold {limits[full]} streams.")
        subscription = Subscription(listener, token)
        self._topics.setdefault(listener.topic, set()).add(subscription)
        self._due.add(subscription)
        self._slots.update(limits.keys())
        metrics.STREAMS.inc()
        self.wake()
        try:
            yield subscription
        finally:
            metrics.STREAMS.dec()
            for slot in limits:
                self._slots[slot] -= 1
                if not self._slots[slot]:
                    del self._slots[slot]
            self._due.discard(subscription)
            self._topics[listener.topic].discard(subscription)
            if not self._topics[listener.topic]:
                del self._topics[listener.topic]

    def take(self, subscription: Subscription) -> bytes:
        events, subscription.outbox = subscription.outbox, b""
        subscription.ready.clear()
        if subscription in self._due:
            self.wake()
        return events

    async def follow(self) -> None:
        """One round. Wake-ups only make it sooner: without any, the store is polled."""
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._woken.wait()
        self._woken.clear()
        if not self._topics:
            self._head = None
            return
        head, topics = await self._read(partial(_news, self._head))
        if self._head and head[1] != self._head[1]:
            self._due.update(self._everyone())
        self._head = head
        for topic in topics:
            self._due.update(self._topics.get(topic, ()))
        due = sorted((each for each in self._due if not each.outbox), key=lambda each: each.listener.topic)
        for start in range(0, len(due), _LISTENERS_AT_ONCE):
            await self._deliver(due[start : start + _LISTENERS_AT_ONCE])

    async def _deliver(self, group: Sequence[Subscription]) -> None:
        self._due.difference_update(group)
        try:
            results = await self._read(partial(_poll, group))
        except Exception:
            # Some may have moved past events that were not delivered. They resume from their last id.
            for subscription in group:
                subscription.end()
            raise
        for subscription, events in zip(group, results, strict=True):
            subscription.outbox = events or b""
            if events is None or subscription.listener.finished:
                subscription.end()
            elif events:
                subscription.ready.set()
            if subscription.listener.behind and subscription in self._topics.get(subscription.listener.topic, ()):
                self._due.add(subscription)

    def _everyone(self) -> list[Subscription]:
        return [subscription for group in self._topics.values() for subscription in group]


def _news(known: tuple[int, int] | None, session: ReadSession) -> tuple[tuple[int, int], list[str]]:
    position, access = session.db.rows(_HEAD)[0]
    if known is None or known[0] == position:
        return (position, access), []
    return (position, access), session.db.column(_TOPICS, after=known[0], upto=position)


def _poll(group: Sequence[Subscription], session: ReadSession) -> list[bytes | None]:
    """Tokens are checked after the reading, so a replaced one gets nothing that was written since."""
    turn = Round(session)
    results = [subscription.listener.poll(turn) for subscription in group]
    access = session.db.value(_ACCESS)
    return [events if _admitted(session, each, access) else None for each, events in zip(group, results, strict=True)]


def _admitted(session: ReadSession, subscription: Subscription, access: int) -> bool:
    if subscription.token and subscription.access != access:
        subscription.access = access
        return session.holder(subscription.token) is not None
    return True
