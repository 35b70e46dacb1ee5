"""The errors that the services raise, with their HTTP statuses. The codes are public, and never change."""

from typing import TypeVar

from ..domain.rules.refusal import Refusal
from ..domain.rules.words import worded

STATUS = {
    "bad-request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "secret": 403,
    "unsigned": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "conflict": 409,
    "stale": 409,
    "unconfirmed": 409,
    "too-large": 413,
    "malformed": 422,
    "illegal": 422,
    "ambiguous": 422,
    "retry-key-reused": 422,
    "rate-limited": 429,
    "internal": 500,
    "unavailable": 503,
    "store-full": 503,
    "unusable-store": 503,
}

BUSY = "The store is busy or out of reach. Nothing was stored: try again."
UNSURE = "The store failed in the middle of a commit, so this may or may not have been stored."

T = TypeVar("T")


class Problem(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.status = STATUS[code]
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class RefusedMove(Problem):
    """The request was understood, and the rules refuse the move in it."""

    CODES = ("malformed", "illegal", "ambiguous")


def accepted(decision: T | Refusal, code: str | None = None) -> T:
    """Returns the domain's decision, or raises its refusal as a `Problem`. The refusal must name no seat's player."""
    if isinstance(decision, Refusal):
        raise Problem(code if code and decision.code == "illegal" else decision.code, worded(decision.reason, ()))
    return decision
