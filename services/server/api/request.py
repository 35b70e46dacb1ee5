"""A request, with the way from its token to the store."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from litestar import Request
from litestar.exceptions import InternalServerException

from ...application.session import Player, ReadSession
from ...application.unit_of_work import UnitOfWork
from ...problems import Problem
from ..live.node import Node

T = TypeVar("T")


def bearer(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


class ApiRequest(Request[Any, Any, Any]):
    """The token is looked up together with the work that it is for, so a replaced one stops at once."""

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

    def read(self, query: Callable[[ReadSession, Player | None], T]) -> Awaitable[T]:
        """With no token the caller is a spectator."""
        token = self.token
        return self.node.read(lambda session: query(session, session.caller(token) if token else None))

    def read_as(self, query: Callable[[ReadSession, Player], T]) -> Awaitable[T]:
        token = self.required_token
        return self.node.read(lambda session: query(session, session.caller(token)))

    def write(self, command: Callable[[UnitOfWork, Player], T]) -> Awaitable[T]:
        token = self.required_token
        return self.node.write(lambda uow: command(uow, uow.caller(token)))

    async def body(self) -> bytes:
        try:
            return await super().body()
        except InternalServerException:  # So Litestar reports a client that has hung up, which is no fault of ours.
            raise Problem("bad-request", "The connection was closed before the body had arrived.") from None

    async def json(self) -> Any:
        try:
            return await super().json()
        except (RecursionError, UnicodeError):
            raise Problem("bad-request", "The body is not UTF-8, or is nested too deeply.") from None
