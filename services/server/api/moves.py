"""Handles a move request, for both its route and `ShortPathMiddleware`."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from ....domain.log.step import Signed
from ...answers import GameSight
from ...application.games import play, views
from ..live.node import Node
from .fields import Base64, Body, SmallInt

IDEMPOTENCY_KEY = "^[ -~]{1,128}$"


class MoveRequest(Body, frozen=True):
    """A move. A seat with a key sends its `signature`, and the last step that it has `seen`."""

    move: Annotated[str, Meta(max_length=256)]
    expected_version: SmallInt | None = None
    seen: SmallInt | None = None
    signature: Base64 | None = None

    def signed(self) -> Signed | None:
        return None if self.seen is None or self.signature is None else Signed(self.seen, self.move, self.signature)


class Mover(NamedTuple):
    token: str
    game_id: str
    key: str | None
    address: str


async def move(node: Node, mover: Mover, asked: MoveRequest) -> GameSight:
    token, game_id, key, address = mover
    done = await node.write(
        node.lane(token, address, play=True),
        lambda uow: play.move(uow, uow.caller(token), game_id, asked.move, asked.expected_version, key, asked.signed()),
        try_cache=True,
    )
    return views.sight(done.table, done.seat, node.signer.sign(done.receipt.text))
