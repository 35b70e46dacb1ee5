"""Every error as an RFC 9457 problem, with a stable code."""

import logging
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, SerializationException
from msgspec import Struct

from ....domain.rules.refusal import InputError
from ...problems import Problem

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("decklog")
_FRAMEWORK_CODES = {404: "not-found", 405: "method-not-allowed", 413: "too-large"}


class ProblemDetails(Struct, frozen=True):
    """`code` is for programs, and never changes. `detail` is for people: of a refused move, it is the rule."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[ProblemDetails]:
    body, headers = refusal(error)
    return Response(body, status_code=body.status, media_type=MEDIA_TYPE, headers=headers)


def refusal(error: Exception) -> tuple[ProblemDetails, dict[str, str]]:
    """The answer's body and headers."""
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
        faults = error.extra if isinstance(error.extra, list) else []
        reason = "; ".join(f"{error.get('key')}: {error.get('message')}" for error in faults) or error.detail
        return Problem(_FRAMEWORK_CODES.get(error.status_code, "bad-request"), reason[:500])
    return Problem("internal", "Something went wrong on the server. It has been logged.")
