"""Lets the scripts of other web sites read what the API shows to anybody.

The only credential is the header `Authorization`, which no other origin is allowed to send. No answer depends on a
cookie or on the caller's address, so a script never reads more than a spectator does. Litestar's own middleware cannot
tell reading from writing, and would miss the errors that are sent before it runs.
"""

from collections.abc import Sequence
from typing import Any

_READS = ("GET", "HEAD")
_ANY_ORIGIN = b"access-control-allow-origin", b"*"
_ANSWER = _ANY_ORIGIN, (b"access-control-expose-headers", b"Content-Disposition, Location, Retry-After")
_PREFLIGHT = (
    _ANY_ORIGIN,
    (b"access-control-allow-methods", b"GET, HEAD"),
    (b"access-control-allow-headers", b"Last-Event-ID, Prefer"),
    (b"access-control-max-age", b"86400"),
)


def cors_headers(scope: Any) -> Sequence[tuple[bytes, bytes]]:
    if scope["method"] not in (*_READS, "OPTIONS") or not scope["path"].startswith("/v1/"):
        return ()
    headers = dict(scope["headers"])
    if scope["method"] == "OPTIONS":
        return _PREFLIGHT if headers.get(b"access-control-request-method", b"").decode("latin-1") in _READS else ()
    return () if b"authorization" in headers else _ANSWER
