"""Server-sent events on the wire."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from litestar import Response
from litestar.types import Receive, Scope, Send

from ..live.feed import Subscription
from ..live.listeners import Listener
from .request import ApiRequest

MEDIA_TYPE = "text/event-stream"
HEARTBEAT_SECONDS = 10
SEND_TIMEOUT_SECONDS = 20

_HEADERS = [(b"content-type", MEDIA_TYPE.encode()), (b"x-accel-buffering", b"no")]


class EventStream(Response[str]):
    """Sends a listener's events. It subscribes and unsubscribes in one `with`, so no way of leaving leaks a place."""

    def __init__(self, request: ApiRequest, listener: Listener) -> None:
        super().__init__("")
        self._feed = request.node.feed
        self._subscriber = listener, request.token, request.client.host if request.client else ""

    def to_asgi_response(self, *args: Any, **options: Any) -> Any:
        return self._run

    async def _run(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._feed.subscribe(*self._subscriber) as subscription, _ended_on_disconnect(subscription, receive):
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            chunk, last = b"retry: 1000\n\n", False
            with suppress(TimeoutError):  # A listener that reads nothing for so long is dropped.
                while True:
                    async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
                        await send({"type": "http.response.body", "body": chunk, "more_body": not last})
                    if last:
                        return
                    chunk, last = await self._next(subscription), subscription.ended

    async def _next(self, subscription: Subscription) -> bytes:
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await subscription.ready.wait()
        except TimeoutError:
            return self._feed.take(subscription) or b": heartbeat\n\n"
        return self._feed.take(subscription)


@contextmanager
def _ended_on_disconnect(subscription: Subscription, receive: Receive) -> Iterator[None]:
    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        subscription.end()

    watcher = asyncio.create_task(watch())
    try:
        yield
    finally:
        watcher.cancel()
