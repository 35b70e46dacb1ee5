"""The fields and parameters that several routes share, with their limits."""

from typing import Annotated, Literal

from litestar import Response
from litestar.params import HeaderParameter, QueryParameter
from msgspec import Meta, Struct

from ....domain.table.terms import Clock
from ....domain.table.views import Viewer
from ...problems import Problem

LARGEST_BODY = 256 * 1024
LARGEST_HEAD = 32 * 1024
LARGEST_PAGE = 200
MOST_STEPS = 5000
ZIP_TYPE = "application/zip"
_LAST_STEP = 2**31 - 1

ShortText = Annotated[str, Meta(max_length=64)]
SmallInt = Annotated[int, Meta(ge=0, le=_LAST_STEP)]
Seconds = Annotated[float, Meta(ge=0, le=30 * 24 * 3600)]
Base64 = Annotated[str, Meta(max_length=128)]
Entropy = Annotated[str, Meta(max_length=256)]
GameOptions = Annotated[dict[ShortText, ShortText | int | None], Meta(max_length=32)]

At = Annotated[int | None, QueryParameter(ge=0, le=_LAST_STEP, description="Show the game as it was after this step.")]
After = Annotated[int, QueryParameter(ge=-1, le=_LAST_STEP, description="Only the steps after this one.")]
LastEventId = Annotated[int | None, HeaderParameter(name="Last-Event-ID", ge=-1, le=_LAST_STEP)]
RequestKey = Annotated[
    str | None,
    HeaderParameter(name="Idempotency-Key", description="A request with the same key and body is done only once."),
]
StepCount = Annotated[int, QueryParameter(ge=1, le=MOST_STEPS)]
Before = Annotated[int | None, QueryParameter(ge=0, le=2**53, description="The `next` of the previous page.")]
PageSize = Annotated[int, QueryParameter(ge=1, le=LARGEST_PAGE)]
ViewAs = Annotated[
    str | None,
    QueryParameter(
        pattern="^([0-9]|all)$",
        max_length=3,
        description="See it as this seat did, or with `all` cards face up. Only once the game keeps no secrets.",
    ),
]
PlayerId = Annotated[str | None, QueryParameter(pattern="^[0-9a-z-]+$", max_length=64)]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every request body. An unknown field is an error, so that a misspelling is noticed."""


class ClockRequest(Body, frozen=True):
    """A clock, in seconds: either a `bank` that gains `increment` with each move, or a limit `per_move`."""

    bank: Seconds | None = None
    increment: Seconds = 0
    per_move: Seconds | None = None
    on_timeout: Literal["forfeit", "default"] = "forfeit"

    def clock(self) -> Clock:
        time = milliseconds(self.bank or self.per_move or 0)
        if not time or (self.per_move is not None and (self.bank is not None or self.increment)):
            raise Problem("malformed", "A clock has either a bank, with an increment if you like, or a limit per_move.")
        return Clock(time, milliseconds(self.increment), self.per_move is not None, self.on_timeout)


class Named(Body, frozen=True):
    name: str


class Made(Struct, frozen=True):
    id: str


def viewer(seat: str | None) -> Viewer:
    return None if seat is None else "all" if seat == "all" else int(seat)


def download(content: bytes, filename: str) -> Response[bytes]:
    return Response(content, headers={"Content-Disposition": f'attachment; filename="{filename}"'})


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
