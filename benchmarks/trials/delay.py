"""A proxy on loopback that adds a delay to each round trip, as if the server behind it were far away."""

import asyncio
import multiprocessing
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from serving import LOOPBACK


@contextmanager
def delayed(port: int, milliseconds: int) -> Iterator[int]:
    """Yields the proxy's port. It runs in a process of its own."""
    with socket.create_server((LOOPBACK, 0)) as listener:
        proxy = multiprocessing.Process(target=_run, args=(listener, port, milliseconds / 1000), daemon=True)
        proxy.start()
        try:
            yield listener.getsockname()[1]
        finally:
            proxy.terminate()
            proxy.join()


def _run(listener: socket.socket, port: int, seconds: float) -> None:
    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        answers, requests = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(_forward(reader, requests, seconds), _forward(answers, writer, 0))

    async def serve() -> None:
        await (await asyncio.start_server(connect, sock=listener)).serve_forever()

    asyncio.run(serve())


async def _forward(source: asyncio.StreamReader, target: asyncio.StreamWriter, seconds: float) -> None:
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while data := await source.read(2**16):
            loop.call_later(seconds, target.write, data)
    loop.call_later(seconds, target.close)
