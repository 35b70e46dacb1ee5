"""A move over HTTP, and the short way in for one that is plainly written.

Litestar's routing and parsing take longer than the move. So the gate offers each request here first, and whatever
raises the least doubt goes on to the route, which says what is wrong with it.
"""

import re
from typing import Annotated, Any, NamedTuple

from msgspec import DecodeError, Meta, json

from ...answers import GameSight
from ...application.games import play, views
from ..live.node import Node
from .fields import Body, Small

ROUTE = "/v1/games/{game_id}/moves"
RETRY_KEY = "^[ -~]{1,128}$"

_PATH = re.compile("/v1/games/([0-9a-f]{32})/moves")
_KEY = re.compile(RETRY_KEY.encode())
_BEARER = re.compile(rb"Bearer ([!-~]+)")
_PLAIN_BODY = 1024


class MoveRequest(Body, frozen=True):
    move: Annotated[str, Meta(max_length=256)]
    expected_version: Small | None = None


_DECODER = json.Decoder(MoveRequest)


class Mover(NamedTuple):
    token: str
    game_id: str
    key: str | None


async def move(node: Node, mover: Mover, asked: MoveRequest) -> GameSight:
    token, game_id, key = mover
    done = await node.write(
        lambda uow: play.move(uow, uow.caller(token), game_id, asked.move, asked.expected_version, key)
    )
    return views.sight(done.table, done.seat, node.signer.sign(done.receipt.text))


def plain_mover(scope: Any) -> Mover | None:
    if scope["method"] != "POST" or not (path := _PATH.fullmatch(scope["path"])):
        return None
    headers = dict(scope["headers"])
    bearer, key = _BEARER.fullmatch(headers.get(b"authorization", b"")), headers.get(b"idempotency-key")
    if bearer and len(headers) == len(scope["headers"]) and (key is None or _KEY.fullmatch(key)):
        return Mover(bearer[1].decode(), path[1], key and key.decode())
    return None


def plain_move(message: Any) -> MoveRequest | None:
    body = message.get("body", b"")
    if message.get("more_body") or len(body) > _PLAIN_BODY:
        return None
    try:
        return _DECODER.decode(body)
    except (DecodeError, UnicodeError):
        return None
