"""Servers that share one store, and ways to look into them."""

import json
import os
import socket
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.server import Server, until


class Nodes(ExitStack):
    """Makes servers on one home, and kills them at the end."""

    def __init__(self, folder):
        super().__init__()
        self.home = folder / "home"

    def make(self, *flags, database=None, redis=None, tuned=None, prelude="", **environment):
        """`tuned` changes constants, as in {"server.live.feed.POLL_SECONDS": 60}. `prelude` runs first."""
        for constant, value in (tuned or {}).items():
            module = f"decklog.services.{constant.rpartition('.')[0]}"
            prelude += f"\nimport {module}\ndecklog.services.{constant} = {value!r}"
        if prelude:
            folder = tempfile.mkdtemp(dir=self.home.parent)
            Path(folder, "sitecustomize.py").write_text(prelude)
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
        urls = {"DECKLOG_DATABASE_URL": database, "DECKLOG_REDIS_URL": redis and redis.url}
        return self.push(Server(self.home, *flags, **urls, **environment))

    def start(self, *flags, **options):
        return self.make(*flags, **options).start()

    def pair(self, **options):
        both = self.make(**options), self.make(**options)
        for server in both:
            server.launch()
        for server in both:
            until(server.healthy, 60)
        return both


@pytest.fixture
def nodes(tmp_path):
    with Nodes(tmp_path) as made:
        yield made


def opened(server):
    """The server's store, in this process."""
    return open_host(Settings(server.home, server.environment.get("DECKLOG_DATABASE_URL")))


def metric(server, name):
    lines = server.http.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


def logged(server):
    return [json.loads(line) for line in server.log.read_text().split("\n")[:-1] if line.startswith("{")]


def errors(server):
    return [line for line in logged(server) if line["level"] == "error"]


def workers(server):
    """The ids of the processes that have begun to serve."""
    return [line["pid"] for line in logged(server) if line["event"] == "started"]


def dial(server, path):
    """A socket that has sent a request and read nothing. It has little room for the answer."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


def read_until(connection, mark):
    """Reads through the mark and no further, so that the next call misses nothing."""
    received = b""
    while not received.endswith(mark):
        more = connection.recv(1)
        assert more, f"the answer ended with {received[-200:]!r}"
        received += more
    return received
