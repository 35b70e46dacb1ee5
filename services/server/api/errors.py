"""Turns every error into an RFC 9457 problem with a stable code."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, SerializationException
from msgspec import Struct, json

from ....domain.rules.refusal import InputError
from ...application.model import JobAnswer
from ...problems import Problem

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("decklog")
_FRAMEWORK_CODES = {404: "not-found", 405: "method-not-allowed", 413: "too-large"}


class ProblemDetails(Struct, frozen=True):
    """An error. `code` is for programs, and never changes. `detail` is for people, and names any rule."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[ProblemDetails]:
    body, headers = _details(error)
    return Response(body, status_code=body.status, media_type=MEDIA_TYPE, headers=headers)


def job_error(error: Exception) -> JobAnswer:
    body, _ = _details(error)
    return JobAnswer(json.encode(body), MEDIA_TYPE, status=body.status)


async def send_error(send: Any, error: Exception, more_headers: Mapping[str, str] = {}) -> None:
    """Answers with an error from a middleware, which is outside Litestar's handlers."""
    body, headers = _details(error)
    named = {"Content-Type": MEDIA_TYPE, **headers, **more_headers}
    await send_response(
        send, body.status, json.encode(body), [(name.encode(), text.encode()) for name, text in named.items()]
    )


async def send_response(send: Any, status: int, body: bytes, headers: list[tuple[bytes, bytes]]) -> None:
    length = b"content-length", b"%d" % len(body)
    await send({"type": "http.response.start", "status": status, "headers": [*headers, length]})
    await send({"type": "http.response.body", "body": body})


def _details(error: Exception) -> tuple[ProblemDetails, dict[str, str]]:
    """Returns the answer's body and headers."""
    problem = _problem(error)
    if problem.code == "internal":
        _log.error("request failed", exc_info=error)
    headers = dict(getattr(error, "headers", None) or {})
    if problem.status in (429, 503):
        headers["Retry-After"] = "1"
    elif problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    title = HTTPStatus(problem.status).phrase
    return ProblemDetails("about:blank", title, problem.status, problem.code, problem.detail), headers


def _problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, InputError):
        return Problem("malformed", str(error))
    if isinstance(error, SerializationException):
        return Problem("bad-request", f"The body is not JSON: {error}.")
    if isinstance(error, HTTPException) and error.status_code < 500:
        wrong = error.extra if isinstance(error.extra, list) else []
        reason = "; ".join(f"{each.get('key')}: {each.get('message')}" for each in wrong) or error.detail
        return Problem(_FRAMEWORK_CODES.get(error.status_code, "bad-request"), reason[:500])
    return Problem("internal", "Something went wrong on the server. It has been logged.")
