"""Publishes new steps to this node's listeners.

A commit of this process hands its steps over directly. Everything else is read from the store, by comparing each
watched log's version with the listener's. A log has no gaps, so commits that finish out of order cannot hide a step.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any

from ....domain.log.notes import Signer
from ...application.host import CommitResult, Query
from ...application.session import ReadSession, hash_token
from ...problems import Problem
from . import metrics
from .listeners import Delivery, Listener, TurnListener, topics_of

POLL_SECONDS = 0.2
MOST_STREAMS = 10_000
MOST_STREAMS_PER_ADDRESS = 5_000
MOST_STREAMS_PER_TOKEN = 1_000

_LISTENERS_AT_ONCE = 128
_CATCHING_UP_AT_ONCE = 4


class Subscription:
    """One open stream. It gets events only while its `outbox` is empty, so a slow one costs no memory."""

    def __init__(self, listener: Listener, token: str | None, ready: asyncio.Event) -> None:
        self.listener = listener
        self.token = token
        self.players_version: int | None = None
        """At this version its token was valid, and the names that its listener holds were current."""
        self.outbox = b""
        self.polling = False
        self.ended = False
        self.is_complete = False
        """Whether it has ended because its log has, and was given every event."""
        self.ready = ready
        """Set when there is something to send. The subscriptions of one connection share it."""

    def send(self, events: bytes) -> None:
        self.outbox = events
        if self.listener.finished:
            self.is_complete = True
            self.end()
        elif events:
            self.ready.set()

    def end(self) -> None:
        self.ended = True
        self.ready.set()


class Feed:
    def __init__(self, read: Callable[[Query[Any]], Awaitable[Any]], signer: Callable[[], Signer]) -> None:
        self._read = read
        self._signer = signer
        self._topics: dict[str, set[Subscription]] = {}
        self._due: set[Subscription] = set()
        self._slots: Counter[tuple[str, str | None]] = Counter()
        self._woken = asyncio.Event()
        self._next_poll = 0.0
        self._closed = False

    def publish(self, committed: CommitResult) -> None:
        delivery = Delivery(self._signer())
        for append in committed.appends if self._topics else ():
            for each in (each for topic in topics_of(append) for each in self._topics.get(topic, ())):
                idle = (
                    not (each.polling or each.outbox or each.ended)
                    and each.players_version == committed.players_version
                )
                if idle and (events := each.listener.push(append, delivery)):
                    each.send(events)
                else:
                    self._due.add(each)
                    self._woken.set()

    def wake(self, topics: Iterable[str] | None) -> None:
        """Says that another node has news for these topics. None means that it may have some for any."""
        if topics is None:
            self._next_poll = 0
        self._due.update(each for topic in topics or () for each in self._topics.get(topic, ()))
        if self._due or topics is None:
            self._woken.set()

    def close(self) -> None:
        """Ends every stream, so that none holds up a shutdown. Clients resume on the next node."""
        self._closed = True
        for subscription in self._everyone():
            subscription.end()

    @contextmanager
    def subscribe(
        self, listener: Listener, token: str | None, address: str, ready: asyncio.Event | None = None
    ) -> Iterator[Subscription]:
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
        subscription = Subscription(listener, token, ready or asyncio.Event())
        self._topics.setdefault(listener.topic, set()).add(subscription)
        self._due.add(subscription)
        self._slots.update(limits.keys())
        metrics.STREAMS.inc()
        self._woken.set()
        try:
            yield subscription
        finally:
            metrics.STREAMS.dec()
            subscription.ended = True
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
            self._woken.set()
        return events

    async def follow(self) -> None:
        """Makes one round of reading from the store. A wake-up only makes it come sooner."""
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._woken.wait()
        self._woken.clear()
        if self._topics and monotonic() >= self._next_poll:
            self._next_poll = monotonic() + POLL_SECONDS
            await self._find_news()
        ready = [each for each in self._due if not (each.outbox or each.ended)]
        due = sorted((each for each in ready if not each.listener.behind), key=lambda each: each.listener.topic)
        # Only a few of those who read a long history are served in one round, so live streams never wait for long.
        behind = sorted((each for each in ready if each.listener.behind), key=lambda each: each.listener.behind)
        due += behind[:_CATCHING_UP_AT_ONCE]
        if behind[_CATCHING_UP_AT_ONCE:]:
            self._woken.set()
        for start in range(0, len(due), _LISTENERS_AT_ONCE):
            await self._deliver([each for each in due[start : start + _LISTENERS_AT_ONCE] if not each.outbox])

    async def _find_news(self) -> None:
        """Marks the listeners that other processes' commits concern. A player's turns are always read again."""
        idle = [each for each in self._everyone() if each not in self._due]
        seen = sorted((each.listener.topic, n) for each in idle if (n := each.listener.version) is not None)
        versions = dict(seen)
        moved, players = await self._read(lambda s: (s.store.events.moved(versions), s.store.players.version()))
        for each in idle:
            topic, version = each.listener.topic, each.listener.version
            # One that has gone past the version that was compared has had a commit of this process meanwhile.
            current = version is not None and version >= versions.get(topic, 0) + (topic in moved)
            if not (each.ended or (current and each.players_version == players)):
                self._due.add(each)

    async def _deliver(self, group: Sequence[Subscription]) -> None:
        self._due.difference_update(group)
        for subscription in group:
            subscription.polling = True
        try:
            results = await self._read(partial(_poll, group))
        except Exception:
            # Some may have moved past events that were not delivered. They resume from their last id.
            for subscription in group:
                subscription.end()
            raise
        for subscription, events in zip(group, results, strict=True):
            subscription.polling = False
            if events is None:
                subscription.end()
            else:
                subscription.send(events)
            if subscription.listener.behind and not subscription.ended:
                self._due.add(subscription)

    def _everyone(self) -> list[Subscription]:
        return [subscription for group in self._topics.values() for subscription in group]


def _poll(group: Sequence[Subscription], session: ReadSession) -> list[bytes | None]:
    """Gives None for a stream that must end. Tokens are checked last, so a replaced one gets nothing written since."""
    delivery = Delivery(
        session.signer, [each.listener.topic for each in group if isinstance(each.listener, TurnListener)]
    )
    before = session.store.players.version()
    results = [subscription.listener.poll(session, delivery) for subscription in group]
    after = session.store.players.version()
    admitted = [each.players_version == after or _is_valid(session, each.token) for each in group]
    for subscription in group:
        subscription.players_version = after if after == before else None
    return [events if valid else None for events, valid in zip(results, admitted, strict=True)]


def _is_valid(session: ReadSession, token: str | None) -> bool:
    return token is None or session.store.players.by_token(hash_token(token)) is not None
