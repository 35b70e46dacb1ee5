"""What every request passes on its way in and out: the limits on rate and size, common headers, metrics and the log."""

import logging
from functools import cache
from time import perf_counter
from typing import Any

from litestar import Litestar
from msgspec import json

from ..hosting.session import hash_token
from ..node import metrics
from ..problems import Problem
from .call import bearer
from .errors import MEDIA_TYPE, details
from .fields import LARGEST_HEAD

_log = logging.getLogger("decklog")
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_TOO_MANY = Problem("rate-limited", "Too many requests. Wait as long as Retry-After says.")
_TOO_LARGE = Problem("too-large", f"A request's path, query and headers can have {LARGEST_HEAD} bytes.")

_requests = cache(metrics.REQUESTS.labels)


class Gate:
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
            return await _refuse(answer, _TOO_MANY, (b"retry-after", b"%d" % wait))
        if _head_size(scope) > LARGEST_HEAD:
            return await _refuse(answer, _TOO_LARGE)
        return await self._app(scope, receive, answer)

    def _wait(self, scope: Any) -> int:
        header = next((value for name, value in scope["headers"] if name == b"authorization"), None)
        token = header and bearer(header.decode("latin-1"))
        address = scope["client"][0] if scope["client"] else ""
        return self._app.state["node"].rates.wait(address, hash_token(token) if token else None)


def _head_size(scope: Any) -> int:
    headers = sum([len(name) + len(value) for name, value in scope["headers"]])
    return len(scope["raw_path"]) + len(scope["query_string"]) + headers


async def _refuse(send: Any, problem: Problem, *headers: tuple[bytes, bytes]) -> None:
    content_type = b"content-type", MEDIA_TYPE.encode()
    await send({"type": "http.response.start", "status": problem.status, "headers": [content_type, *headers]})
    await send({"type": "http.response.body", "body": json.encode(details(problem))})


def _note(scope: Any, status: int, seconds: float) -> None:
    """By the route's pattern: what a caller put in the path or the query is never recorded."""
    route = scope.get("path_template", "none")
    _requests(route, status).inc()
    metrics.REQUEST_SECONDS.observe(seconds)
    level = logging.WARNING if status >= 500 else logging.DEBUG
    if _log.isEnabledFor(level):
        fields = {"method": scope["method"], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        _log.log(level, "request", extra={"fields": fields})
