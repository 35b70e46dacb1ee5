"""The request class that every route receives."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from litestar import Request
from litestar.exceptions import InternalServerException

from ...application.host import Host
from ...application.model import Player
from ...application.session import ReadSession
from ...application.unit_of_work import UnitOfWork
from ...problems import Problem
from ..live.node import Node

T = TypeVar("T")


def bearer(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


class ApiRequest(Request[Any, Any, Any]):
    """Runs queries and commands for the caller. The token is checked each time, so a replaced one fails at once."""

    __slots__ = ()

    @property
    def node(self) -> Node:
        return self.app.state["node"]

    @property
    def token(self) -> str | None:
        header = self.headers.get("authorization")
        if header is None:
            return None
        if token := bearer(header):
            return token
        raise Problem("unauthorized", "The header is written 'Authorization: Bearer TOKEN'.")

    @property
    def required_token(self) -> str:
        if token := self.token:
            return token
        raise Problem("unauthorized", "This needs a player's token: 'Authorization: Bearer TOKEN'.")

    def read(self, query: Callable[[ReadSession, Player | None], T], *, consistent: bool = False) -> Awaitable[T]:
        """Runs a query. Without a token, the caller is None: a spectator."""
        token = self.token
        return self.node.read(
            lambda session: query(session, session.caller(token) if token else None), consistent=consistent
        )

    def read_as(self, query: Callable[[ReadSession, Player], T]) -> Awaitable[T]:
        token = self.required_token
        return self.node.read(lambda session: query(session, session.caller(token)))

    def write(self, command: Callable[[UnitOfWork, Player], T]) -> Awaitable[T]:
        token = self.required_token
        return self.node.write(lambda uow: command(uow, uow.caller(token)))

    async def run(self, use_case: Callable[[Host[Any], Player], T]) -> T:
        """Runs a use case that takes several steps on the host, in a thread."""
        caller = await self.read_as(lambda _, caller: caller)
        return await asyncio.to_thread(use_case, self.node.host, caller)

    async def body(self) -> bytes:
        try:
            return await super().body()
        except InternalServerException:  # Litestar raises this when the client disconnects. It is no server error.
            raise Problem("bad-request", "The connection was closed before the body had arrived.") from None

    async def json(self) -> Any:
        try:
            return await super().json()
        except (RecursionError, UnicodeError):
            raise Problem("bad-request", "The body is not UTF-8, or is nested too deeply.") from None
