"""A fast path for well-formed move requests.

Litestar's routing and parsing take longer than the move itself, so this middleware handles such a request directly.
Anything unusual is passed on to the normal route, which reports what is wrong with it.
"""

import re
from typing import Any

from litestar import Litestar
from msgspec import DecodeError, json

from . import moves
from .errors import send_error, send_response
from .request import address_of

_ROUTE = "/v1/games/{game_id}/moves"
_PATH = re.compile("/v1/games/([0-9a-f]{32})/moves")
_KEY = re.compile(moves.IDEMPOTENCY_KEY.encode())
_BEARER = re.compile(rb"Bearer ([!-~]+)")
_LARGEST_PLAIN_BODY = 1024
_DECODER = json.Decoder(moves.MoveRequest)


class ShortPathMiddleware:
    def __init__(self, app: Litestar) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or not (mover := plain_mover(scope)):
            return await self._app(scope, receive, send)
        first = await receive()
        if not (asked := plain_move(first)):
            return await self._app(scope, _starting_with(first, receive), send)
        scope["path_template"] = _ROUTE
        try:
            body = json.encode(await moves.move(self._app.state["node"], mover, asked))
        except Exception as error:
            return await send_error(send, error)
        return await send_response(send, 200, body, [(b"content-type", b"application/json")])


def plain_mover(scope: Any) -> moves.Mover | None:
    if scope["method"] != "POST" or not (path := _PATH.fullmatch(scope["path"])):
        return None
    headers = dict(scope["headers"])
    bearer, key = _BEARER.fullmatch(headers.get(b"authorization", b"")), headers.get(b"idempotency-key")
    if bearer and len(headers) == len(scope["headers"]) and (key is None or _KEY.fullmatch(key)):
        return moves.Mover(bearer[1].decode(), path[1], key and key.decode(), address_of(scope))
    return None


def plain_move(message: Any) -> moves.MoveRequest | None:
    body = message.get("body", b"")
    if message.get("more_body") or len(body) > _LARGEST_PLAIN_BODY:
        return None
    try:
        return _DECODER.decode(body)
    except (DecodeError, UnicodeError):
        return None


def _starting_with(first: Any, receive: Any) -> Any:
    unread = [first]

    async def again() -> Any:
        return unread.pop() if unread else await receive()

    return again
