"""Server-sent events on the wire."""

import asyncio
from contextlib import suppress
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
        self._subscriber = listener, request.token, request.address
        self._sending_since: float | None = None

    def to_asgi_response(self, *args: Any, **options: Any) -> Any:
        return self._run

    async def _run(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._feed.subscribe(*self._subscriber) as subscription, suppress(TimeoutError):
            async with asyncio.timeout(None) as timeout:
                watchers = [_end_on_disconnect(subscription, receive), self._keep_alive(subscription, timeout)]
                tasks = list(map(asyncio.create_task, watchers))
                try:
                    await self._send_all(subscription, send)
                finally:
                    for task in tasks:
                        task.cancel()

    async def _send_all(self, subscription: Subscription, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        chunk, last, now = b"retry: 1000\n\n", False, asyncio.get_running_loop().time
        while True:
            self._sending_since = now()
            await send({"type": "http.response.body", "body": chunk, "more_body": not last})
            self._sending_since = None
            if last:
                return
            if not subscription.ended:
                await subscription.ready.wait()
            chunk, last = self._feed.take(subscription), subscription.ended
            chunk = chunk or (b"" if last else b": heartbeat\n\n")

    async def _keep_alive(self, subscription: Subscription, timeout: asyncio.Timeout) -> None:
        """Asks for a heartbeat now and then, and drops a listener that reads nothing. So no event needs a timer."""
        while True:
            await asyncio.sleep(min(HEARTBEAT_SECONDS, SEND_TIMEOUT_SECONDS))
            subscription.ready.set()
            since = self._sending_since
            if since is not None and asyncio.get_running_loop().time() - since >= SEND_TIMEOUT_SECONDS:
                return timeout.reschedule(since)


async def _end_on_disconnect(subscription: Subscription, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    subscription.end()
