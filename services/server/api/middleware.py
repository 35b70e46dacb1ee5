"""What every request passes on its way in and out: the limits on rate and size, common headers, metrics and the log."""

import logging
from collections.abc import Mapping
from functools import cache
from time import perf_counter
from typing import Any

from litestar import Litestar
from msgspec import json

from ...application.session import hash_token
from ...problems import Problem
from ..live import metrics
from ..live.node import Node
from . import moves
from .errors import MEDIA_TYPE, refusal
from .fields import LARGEST_HEAD
from .request import bearer

_log = logging.getLogger("decklog")
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_TOO_MANY = Problem("rate-limited", "Too many requests. Wait as long as Retry-After says.")
_TOO_LARGE = Problem("too-large", f"A request's path, query and headers can have {LARGEST_HEAD} bytes.")

_requests = cache(metrics.REQUESTS.labels)


class LimitsMiddleware:
    def __init__(self, app: Litestar) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began = perf_counter()

        async def answer(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                _note(scope, message["status"], perf_counter() - began)
            await send(message)

        if wait := self._wait(scope):
            return await _refuse(answer, _TOO_MANY, {"Retry-After": str(wait)})
        if _head_size(scope) > LARGEST_HEAD:
            return await _refuse(answer, _TOO_LARGE)
        if mover := moves.plain_mover(scope):
            first = await receive()
            if asked := moves.plain_move(first):
                scope["path_template"] = moves.ROUTE
                return await self._move(mover, asked, answer)
            receive = _starting_with(first, receive)
        return await self._app(scope, receive, answer)

    @property
    def _node(self) -> Node:
        return self._app.state["node"]

    async def _move(self, mover: moves.Mover, asked: moves.MoveRequest, send: Any) -> None:
        try:
            body = json.encode(await moves.move(self._node, mover, asked))
        except Exception as error:
            return await _refuse(send, error)
        return await _send(send, 200, body, [(b"content-type", b"application/json")])

    def _wait(self, scope: Any) -> int:
        header = next((value for name, value in scope["headers"] if name == b"authorization"), None)
        token = header and bearer(header.decode("latin-1"))
        address = scope["client"][0] if scope["client"] else ""
        return self._node.rates.wait(address, hash_token(token) if token else None)


def _head_size(scope: Any) -> int:
    headers = sum([len(name) + len(value) for name, value in scope["headers"]])
    return len(scope["raw_path"]) + len(scope["query_string"]) + headers


def _starting_with(first: Any, receive: Any) -> Any:
    unread = [first]

    async def again() -> Any:
        return unread.pop() if unread else await receive()

    return again


async def _refuse(send: Any, error: Exception, more: Mapping[str, str] = {}) -> None:
    body, headers = refusal(error)
    named = {"Content-Type": MEDIA_TYPE, **headers, **more}
    await _send(send, body.status, json.encode(body), [(name.encode(), text.encode()) for name, text in named.items()])


async def _send(send: Any, status: int, body: bytes, headers: list[tuple[bytes, bytes]]) -> None:
    length = b"content-length", b"%d" % len(body)
    await send({"type": "http.response.start", "status": status, "headers": [*headers, length]})
    await send({"type": "http.response.body", "body": body})


def _note(scope: Any, status: int, seconds: float) -> None:
    """By the route's pattern: what a caller put in the path or the query is never recorded."""
    route = scope.get("path_template", "none")
    _requests(route, status).inc()
    metrics.REQUEST_SECONDS.observe(seconds)
    level = logging.WARNING if status >= 500 else logging.DEBUG
    if _log.isEnabledFor(level):
        fields = {"method": scope["method"], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        _log.log(level, "request", extra={"fields": fields})
