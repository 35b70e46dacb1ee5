"""Server-sent events on the wire."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any

from litestar import Response
from litestar.types import Receive, Scope, Send
from msgspec import json

from ..live.feed import Subscription
from ..live.listeners import Listener
from .request import ApiRequest, disconnection

MEDIA_TYPE = "text/event-stream"
HEARTBEAT_SECONDS = 10
SEND_TIMEOUT_SECONDS = 20

_HEADERS = [(b"content-type", MEDIA_TYPE.encode()), (b"x-accel-buffering", b"no")]


class EventStream(Response[str]):
    """Sends a listener's events. It subscribes and unsubscribes in one `with`, so no way of leaving leaks a place."""

    _opening = b"retry: 1000\n\n"

    def __init__(self, request: ApiRequest, *listeners: Listener) -> None:
        super().__init__("")
        self._feed, self._listeners = request.node.feed, listeners
        self._caller = request.token, request.address
        self._ready = asyncio.Event()
        self._subscriptions: list[Subscription] = []
        self._sending_since: float | None = None

    def to_asgi_response(self, *args: Any, **options: Any) -> Any:
        return self._run

    def _take(self) -> tuple[bytes, bool]:
        """Returns the events that wait, and whether they are the last."""
        [subscription] = self._subscriptions
        return self._feed.take(subscription), subscription.ended

    async def _run(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as subscribed, suppress(TimeoutError):
            for each in self._listeners:
                subscription = subscribed.enter_context(self._feed.subscribe(each, *self._caller, self._ready))
                self._subscriptions.append(subscription)
            async with asyncio.timeout(None) as timeout:
                tasks = list(map(asyncio.create_task, [self._end_on_disconnect(receive), self._keep_alive(timeout)]))
                try:
                    await self._send_all(send)
                finally:
                    for task in tasks:
                        task.cancel()

    async def _send_all(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        chunk, last, now = self._opening, not self._subscriptions, asyncio.get_running_loop().time
        while True:
            self._sending_since = now()
            await send({"type": "http.response.body", "body": chunk, "more_body": not last})
            self._sending_since = None
            if last:
                return
            await self._ready.wait()
            chunk, last = self._take()
            chunk = chunk or (b"" if last else b": heartbeat\n\n")

    async def _keep_alive(self, timeout: asyncio.Timeout) -> None:
        """Asks for a heartbeat now and then, and drops a listener that reads nothing. So no event needs a timer."""
        while True:
            await asyncio.sleep(min(HEARTBEAT_SECONDS, SEND_TIMEOUT_SECONDS))
            self._ready.set()
            since = self._sending_since
            if since is not None and asyncio.get_running_loop().time() - since >= SEND_TIMEOUT_SECONDS:
                return timeout.reschedule(since)

    async def _end_on_disconnect(self, receive: Receive) -> None:
        await disconnection(receive)
        for subscription in self._subscriptions:
            subscription.end()


class CombinedStream(EventStream):
    """Sends the events of several topics, each named after its topic. A topic with no listener has ended already."""

    def __init__(self, request: ApiRequest, topics: Mapping[str, Listener | None]) -> None:
        self._topics = {listener: topic for topic, listener in topics.items() if listener}
        super().__init__(request, *self._topics)
        self._opening += b"".join(_end_of(topic) for topic, listener in topics.items() if not listener)

    def _take(self) -> tuple[bytes, bool]:
        parts, cut_off = [], False
        for each in list(self._subscriptions):
            topic = self._topics[each.listener]
            parts += [_named(event, topic) for event in self._feed.take(each).split(b"\n\n")[:-1]]
            if each.ended and each.is_complete:
                parts.append(_end_of(topic))
                self._subscriptions.remove(each)
            elif each.ended:
                cut_off = True
        return b"".join(parts), cut_off or not self._subscriptions


def _named(event: bytes, topic: str) -> bytes:
    return event + b"\n\n" if event.startswith(b"event:") else b"event: %b\n%b\n\n" % (topic.encode(), event)


def _end_of(topic: str) -> bytes:
    return b"event: end\ndata: %b\n\n" % json.encode(topic)
