"""What is done for every request: the rate and size limits, common headers, metrics and logs, and HEAD."""

import logging
from collections.abc import Mapping
from functools import cache
from time import perf_counter
from typing import Any

from ...application.session import hash_token
from ...problems import Problem
from ..live import metrics
from ..live.node import Node
from .cors import cors_headers
from .errors import send_error
from .fields import LARGEST_HEAD
from .request import address_of, bearer

_log = logging.getLogger("decklog")
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_TOO_MANY = Problem("rate-limited", "Too many requests. Wait as long as Retry-After says.")
_TOO_LARGE = Problem("too-large", f"A request's path, query and headers can have {LARGEST_HEAD} bytes.")

_requests = cache(metrics.REQUESTS.labels)


class LimitsMiddleware:
    def __init__(self, app: Any, state: Mapping[str, Node]) -> None:
        self._app = app
        self._state = state

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began = perf_counter()

        async def answer(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, *cors_headers(scope)]
                _measure(scope, message["status"], perf_counter() - began)
            await send(message)

        if wait := self._wait(scope):
            return await send_error(answer, _TOO_MANY, {"Retry-After": str(wait)})
        if _head_size(scope) > LARGEST_HEAD:
            return await send_error(answer, _TOO_LARGE)
        if scope["method"] == "HEAD":
            return await _answer_head(self._app, scope, receive, answer)
        return await self._app(scope, receive, answer)

    def _wait(self, scope: Any) -> int:
        header = next((value for name, value in scope["headers"] if name == b"authorization"), None)
        token = header and bearer(header.decode("latin-1"))
        return self._state["node"].rate_limits.wait(address_of(scope), hash_token(token) if token else None)


async def _answer_head(app: Any, scope: Any, receive: Any, send: Any) -> None:
    """Answers as GET would, and ends after the headers (RFC 9110, section 9.3.2). A stream then sees a disconnect."""
    as_get = {**scope, "method": "GET"}

    async def headers_only(message: Any) -> None:
        if message["type"] == "http.response.start":
            scope.update(as_get, method="HEAD")  # The router has added the route's pattern, for the metrics.
            await send(message)
            await send({"type": "http.response.body"})

    await app(as_get, receive, headers_only)


def _head_size(scope: Any) -> int:
    headers = sum([len(name) + len(value) for name, value in scope["headers"]])
    return len(scope["raw_path"]) + len(scope["query_string"]) + headers


def _measure(scope: Any, status: int, seconds: float) -> None:
    """Counts and logs a request by its route's pattern. The path and the query are never recorded."""
    route = scope.get("path_template", "none")
    _requests(route, status).inc()
    metrics.REQUEST_SECONDS.observe(seconds)
    level = logging.WARNING if status >= 500 else logging.DEBUG
    if _log.isEnabledFor(level):
        fields = {"method": scope["method"], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        _log.log(level, "request", extra={"fields": fields})
