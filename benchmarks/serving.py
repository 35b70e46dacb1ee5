"""Servers on loopback, each for the length of a `with`."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from decklog.services.settings import Settings

BENCH = Path(__file__).resolve().parent.parent / ".bench"
LOOPBACK = "127.0.0.1"
_START_SECONDS = 60


class Served(NamedTuple):
    port: int
    pid: int


@contextmanager
def scratch() -> Iterator[Path]:
    """Beside the checkout, since the system's temporary folder may be in memory, where a sync costs nothing."""
    BENCH.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=BENCH) as folder:
        yield Path(folder)


@contextmanager
def serving(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Iterator[Served]:
    """The command is given a free port as its last argument."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DECKLOG_")}
    with scratch() as folder, (log := folder / "log").open("wb") as output:
        process = subprocess.Popen(
            [*command, str(port)], env={**inherited, **(environment or {})}, stdout=output, stderr=output
        )
        try:
            give_up = time.monotonic() + _START_SECONDS
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > give_up:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield Served(port, process.pid)
        finally:
            process.terminate()
            process.wait()


def serving_decklog(settings: Settings, code: Path | None = None) -> AbstractContextManager[Served]:
    """`decklog serve`, as users start it. `code` is the folder of another version's package."""
    environment = {"DECKLOG_HOME": str(settings.home), "DECKLOG_DATABASE_URL": settings.database_url or ""}
    environment |= {"PYTHONPATH": str(code)} if code else {}
    return serving([Path(sys.executable).with_name("decklog"), "serve", "--port"], environment)


def _answers(port: int) -> bool:
    try:
        with socket.create_connection((LOOPBACK, port), _START_SECONDS) as connection:
            connection.sendall(b"GET /health HTTP/1.1\r\nhost: bench\r\n\r\n")
            return connection.recv(16).startswith(b"HTTP")
    except OSError:
        return False
