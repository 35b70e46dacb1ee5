"""Runs the web application on uvicorn."""

import gc
import os
import signal
import socket
import sys
from tempfile import TemporaryDirectory

import ifaddr
import uvicorn
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.supervisors import Multiprocess

from ..problems import Problem
from ..settings import Settings
from .certificates import Certificate
from .live import logs
from .protocol import HttpProtocol

_GRACE_SECONDS = 3
_UNACKNOWLEDGED_MS = 30_000
_UNSENT_BYTES = 32_768
# Linux's numbers. A Python that was built against old headers, as conda's is, has no names for them.
_TCP_USER_TIMEOUT, _TCP_NOTSENT_LOWAT = 18, 25
_YOUNG_OBJECTS = 20_000
_SWITCH_SECONDS = 0.0003


class _Workers(Multiprocess):
    _gave_up = False

    def run(self) -> None:
        """Fails if a worker cannot start. uvicorn only stops then, and systemd restarts no service that exits 0."""
        super().run()
        if self._gave_up:
            raise Problem("unavailable", "A worker could not start, so the server has stopped. The log says why.")

    def keep_subprocess_alive(self) -> None:
        """Restarts dead workers, and clears their gauges so that their streams are no longer counted."""
        before = {worker.pid for worker in self.processes}
        stopping = self.should_exit.is_set()
        super().keep_subprocess_alive()
        self._gave_up = self.should_exit.is_set() and not stopping
        for pid in before - {worker.pid for worker in self.processes}:
            mark_process_dead(pid)


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except OSError as error:
        raise Problem("unavailable", f"Cannot listen on {address} port {port}: {error.strerror}.") from None
    # Connections inherit these options. Without this one, an answer's body waits 40 ms for the client to acknowledge
    # its head. uvloop would set it, but asyncio does not on a socket from `create_server`.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # A client that lost its network is then dropped soon after the next heartbeat.
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MS)
        # Without this, the kernel would buffer megabytes for each listener that does not read.
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    listener.set_inheritable(True)
    return listener


def lan_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    return [address for address in found if not address.startswith(("127.", "169.254."))]


def run(settings: Settings, listener: socket.socket, workers: int, certificate: Certificate | None = None) -> None:
    _allow_many_files()
    config = uvicorn.Config(
        f"{__name__}:worker",
        factory=True,
        lifespan="on",
        http=HttpProtocol,
        ws="none",
        workers=workers,
        ssl_certfile=certificate and certificate.file,
        ssl_keyfile=certificate and certificate.key_file,
        access_log=False,
        server_header=False,
        log_config=logs.configuration(settings.log_level),
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    if workers > 1:
        with TemporaryDirectory(prefix="decklog-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            _Workers(config, sockets=[listener]).run()
        return
    # Once it has stopped, uvicorn raises the signal again for the handler that it found. A clean stop exits 0.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    uvicorn.Server(config).run([listener])


def worker() -> object:
    """Creates the application in each serving process."""
    from .api.app import create_app

    app = create_app()
    # Without this, a full garbage collection scans all loaded modules, and pauses every game for a tenth of a second.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    # A move needs the interpreter dozens of times, and by default a busy thread keeps it for 5 ms each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    return app


def _allow_many_files() -> None:
    """Raises the limit on open files. Each stream needs one, and the usual soft limit is 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
