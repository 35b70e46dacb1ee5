"""The request class that every route receives."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from litestar import Request
from litestar.exceptions import InternalServerException
from litestar.types import Receive
from msgspec import json

from ...application.host import Host
from ...application.idempotency import once
from ...application.model import Player
from ...application.players.access import require_director
from ...application.session import ReadSession
from ...application.tournaments.confirmation import if_harmless
from ...application.tournaments.next_round import Runner
from ...application.unit_of_work import UnitOfWork
from ...problems import Problem
from ..live.node import Lane, Node

T = TypeVar("T")

IF_HARMLESS = "If-Harmless"


def bearer(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def address_of(scope: Any) -> str:
    return scope["client"][0] if scope.get("client") else ""


async def disconnection(receive: Receive) -> None:
    """Waits until the caller has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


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

    @property
    def address(self) -> str:
        return address_of(self.scope)

    @property
    def careful(self) -> bool:
        """Whether the caller wants to be asked before a change does harm."""
        return IF_HARMLESS in self.headers

    def lane(self, *, play: bool = False) -> Lane:
        """`play` is for the short requests that a player needs in order to move in time."""
        return self.node.lane(self.token, self.address, play=play)

    def read(self, query: Callable[[ReadSession, Player | None], T], *, play: bool = False) -> Awaitable[T]:
        """Runs a query. Without a token, the caller is None: a spectator."""
        token = self.token
        return self.node.read(
            self.lane(play=play), lambda session: query(session, session.caller(token) if token else None)
        )

    def read_as(self, query: Callable[[ReadSession, Player], T], *, play: bool = False) -> Awaitable[T]:
        token = self.required_token
        return self.node.read(self.lane(play=play), lambda session: query(session, session.caller(token)))

    def caller(self) -> Awaitable[Player]:
        return self.read_as(lambda _, caller: caller)

    def write(self, command: Callable[[UnitOfWork, Player], T], *, play: bool = False) -> Awaitable[T]:
        """Runs a command. With the header `If-Harmless`, it is refused if a tournament would lose something by it."""
        token, careful = self.required_token, self.careful

        def as_caller(uow: UnitOfWork) -> T:
            return command(uow, uow.caller(token))

        return self.node.write(self.lane(play=play), partial(if_harmless, command=as_caller) if careful else as_caller)

    async def identity(self, key: str | None) -> bytes | None:
        """Returns what a request has in common with its repeats, if it has an Idempotency-Key."""
        return None if key is None else json.encode([key, self.scope["path"], await self.body()])

    async def write_once(
        self, key: str | None, command: Callable[[UnitOfWork, Player], T], answer_type: type[T] | None
    ) -> T:
        """Runs a command unless this request was done before, under the same Idempotency-Key."""
        identity = await self.identity(key)
        return await self.write(lambda uow, by: once(uow, by, identity, partial(command, uow, by), answer_type))

    def write_as_anybody(self, command: Callable[[UnitOfWork, Player | None], T]) -> Awaitable[T]:
        token = self.token
        return self.node.write(self.lane(), lambda uow: command(uow, uow.caller(token) if token else None))

    async def run_urgently(self, use_case: Callable[[Host[Any], Player, Runner], T]) -> T:
        """Runs a director's use case in a thread. What it gives to its runner goes ahead of all jobs."""
        caller = await self.caller()
        require_director(caller)
        return await asyncio.to_thread(use_case, self.node.host, caller, self.node.play_pool.for_threads(caller.id))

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
