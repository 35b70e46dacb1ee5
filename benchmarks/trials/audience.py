"""Moves at a steady pace, and the time that each takes to reach its game's listeners."""

import asyncio
import gc
import re
import resource
from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple, cast

import httptools
import psutil
import uvloop
from scripts import Move
from serving import LOOPBACK, Served

from .footprint import resident_mb

LISTENERS_A_GAME = 4
SECONDS_A_MOVE = 2

_EVENT_ID = re.compile(rb"^id: (\d+)$", re.MULTILINE)
_PATIENCE_SECONDS = 60


class Heard(NamedTuple):
    waits_ms: list[float]
    moves_a_second: float
    peak_mb: float
    cores: float


class _Connection(asyncio.Protocol):
    """Notes when each step arrives, if it is a stream."""

    def __init__(self) -> None:
        self.arrivals: dict[int, float] = {}
        self._parser = httptools.HttpResponseParser(self)
        self._unread = b""

    @classmethod
    async def open(cls, port: int) -> "_Connection":
        return (await asyncio.get_running_loop().create_connection(cls, LOOPBACK, port))[1]

    async def ask(self, request: bytes) -> None:
        self._status = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        if (status := await self._status) != 200:
            raise RuntimeError(f"The server answered {status}.")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_headers_complete(self) -> None:
        self._status.set_result(self._parser.get_status_code())

    def on_body(self, body: bytes) -> None:
        events, _, self._unread = (self._unread + body).rpartition(b"\n\n")
        self.arrivals.update(dict.fromkeys(map(int, _EVENT_ID.findall(events)), perf_counter()))


class _Table:
    def __init__(self, script: Sequence[Move], moves: int) -> None:
        self._game, self._version = script[0].game, script[0].version
        self._tokens = list({move.token for move in script})
        self._requests = {move.version + 1: move.request() for move in script[:moves]}
        self._due: dict[int, float] = {}

    async def gather(self, port: int) -> None:
        self._mover, *self._listeners = [await _Connection.open(port) for _ in range(1 + LISTENERS_A_GAME)]
        head = f"GET /v1/games/{self._game}/stream?after={self._version} HTTP/1.1\r\nhost: bench\r\n"
        players = (f"authorization: Bearer {token}\r\n" for token in self._tokens)
        for listener in self._listeners:
            await listener.ask(f"{head}{next(players, '')}\r\n".encode())

    async def play(self, start: float) -> None:
        """A move that is sent late, because the one before was answered late, is still timed from when it was due."""
        for number, (step, request) in enumerate(self._requests.items()):
            due = start + number * SECONDS_A_MOVE
            await asyncio.sleep(due - perf_counter())
            self._due[step] = min(due, perf_counter())
            await self._mover.ask(request)
        while not all(self._due.keys() <= listener.arrivals.keys() for listener in self._listeners):
            await asyncio.sleep(0.1)

    def waits_ms(self) -> list[float]:
        return [(each.arrivals[step] - due) * 1000 for each in self._listeners for step, due in self._due.items()]

    def leave(self) -> None:
        for connection in (self._mover, *self._listeners):
            connection.transport.close()


def play_to_audience(server: Served, scripts: Sequence[Sequence[Move]], moves: int) -> Heard:
    """Plays so many moves of each script. It fails unless every listener gets every one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, (2 + LISTENERS_A_GAME) * len(scripts)), hard))
    return uvloop.run(_play(server, [_Table(script, moves) for script in scripts], moves * SECONDS_A_MOVE))


async def _play(server: Served, tables: Sequence[_Table], seconds: int) -> Heard:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        for table in tables:
            await table.gather(server.port)
    gc.freeze()  # Or a full collection in this process would be counted against the server.
    rng, process, peak = Random(0), psutil.Process(server.pid), 0.0
    process.cpu_percent()
    began = perf_counter()
    async with asyncio.timeout(seconds + _PATIENCE_SECONDS):
        playing = asyncio.gather(*(table.play(began + rng.uniform(0, SECONDS_A_MOVE)) for table in tables))
        while not playing.done():
            await asyncio.wait([playing], timeout=1)
            peak = max(peak, resident_mb(server.pid))
        await playing
    spent, cores = perf_counter() - began, process.cpu_percent() / 100
    for table in tables:
        table.leave()
    waits = [wait for table in tables for wait in table.waits_ms()]
    return Heard(waits, len(waits) / LISTENERS_A_GAME / spent, peak, cores)
