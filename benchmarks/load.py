"""A load generator that is thin enough to share two cores with the server."""

import asyncio
from collections.abc import Iterable, Sequence
from time import perf_counter
from types import GeneratorType
from typing import NamedTuple

import httptools
import uvloop
from serving import LOOPBACK


class Load(NamedTuple):
    rate: float
    p99_ms: float


class _Lane(asyncio.Protocol):
    """One connection, which sends its next request when the last has been answered.

    A generator of requests is sent the body of each answer.
    """

    def __init__(self, requests: Iterable[bytes], waits: list[float]) -> None:
        self.done = asyncio.get_running_loop().create_future()
        self._requests, self._waits = iter(requests), waits
        self._parser = httptools.HttpResponseParser(self)
        self._sent = 0.0
        self._body: bytes | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def connection_lost(self, error: Exception | None) -> None:
        if not self.done.done():
            self.done.set_exception(error or ConnectionError("The server closed the connection."))

    def on_body(self, body: bytes) -> None:
        self._body = (self._body or b"") + body

    def on_message_complete(self) -> None:
        self._waits.append(perf_counter() - self._sent)
        if (status := self._parser.get_status_code()) == 200:
            self.send()
        else:
            self.done.set_exception(RuntimeError(f"The server answered {status}."))

    def send(self) -> None:
        if request := self._next():
            self._sent = perf_counter()
            self.transport.write(request)
        else:
            self.done.set_result(None)

    def _next(self) -> bytes | None:
        body, self._body = self._body, None
        try:
            return self._requests.send(body) if isinstance(self._requests, GeneratorType) else next(self._requests)
        except StopIteration:
            return None


def load(lanes: Sequence[tuple[int, Iterable[bytes]]]) -> Load:
    """Sends each lane's requests to its port. Any answer but 200 ends the run in an error."""
    return uvloop.run(_load(lanes))


async def _load(requests: Sequence[tuple[int, Iterable[bytes]]]) -> Load:
    loop, waits = asyncio.get_running_loop(), []
    lanes = [_Lane(each, waits) for _, each in requests]
    for lane, (port, _) in zip(lanes, requests, strict=True):
        await loop.create_connection(lambda lane=lane: lane, LOOPBACK, port)
    began = perf_counter()
    for lane in lanes:
        lane.send()
    await asyncio.gather(*(lane.done for lane in lanes))
    spent = perf_counter() - began
    for lane in lanes:
        lane.transport.close()
    return Load(len(waits) / spent, sorted(waits)[len(waits) * 99 // 100] * 1000)
