"""QR codes, for the slips on which entrants get their tokens."""

from functools import partial
from typing import Annotated

import segno
from litestar import post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from ....application.players.access import require_director
from ..fields import Body
from ..request import ApiRequest

# The largest code holds 2,331 bytes, and a character takes up to four.
_LONGEST = 500


class QrRequest(Body, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=_LONGEST)]


class QrCode(Struct, frozen=True):
    """A QR code. In `rows`, 1 is a dark module. Draw them with a light margin of four modules."""

    rows: list[str]


@post("/qr-codes", status_code=200)
async def make_qr_code(request: ApiRequest, data: JSONBody[QrRequest]) -> QrCode:
    """For directors: encodes text as a QR code. It may hold a token, so it is sent in the body and is not stored."""
    await request.read_as(lambda _, caller: require_director(caller))
    code = await request.node.run(
        request.lane(), partial(segno.make_qr, data.text, error="m", mode="byte", encoding="utf-8")
    )
    return QrCode(["".join(map(str, row)) for row in code.matrix])


ROUTES = [make_qr_code]
