"""Real PostgreSQL and Redis: in containers where Docker answers, else from local binaries, else a loud skip."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from uuid import uuid4

import psycopg

from support.data import missing
from support.server import free_port, until


@cache
def docker_answers():
    import docker

    try:
        return docker.from_env(timeout=3).ping()
    except Exception:
        return False


class _Container:
    """Its port is fixed, so that it is found again after a restart."""

    def __init__(self, image, inner_port, port, **environment):
        from testcontainers.core.container import DockerContainer

        self._container = DockerContainer(image).with_bind_ports(inner_port, port).with_envs(**environment)
        self._made = False

    def start(self):
        (self._container.get_wrapped_container() if self._made else self._container).start()
        self._made = True

    def crash(self):
        self._container.get_wrapped_container().kill()

    def remove(self):
        self._container.stop()


class _Process:
    def __init__(self, command, crash_signal, folder, user=None):
        self._command, self._signal, self._folder, self._user = command, crash_signal, folder, user
        self._process = None

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(self._command, cwd=self._folder, user=self._user, **quiet)

    def crash(self):
        self._process.send_signal(self._signal)
        self._process.wait(30)

    def remove(self):
        self.crash()
        shutil.rmtree(self._folder)


class _Service:
    """`crash` stops it without a clean shutdown, and `start` brings it back on the same port."""

    def start(self):
        self._runner.start()
        until(self._answers, 60)

    def crash(self):
        self._runner.crash()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self._runner.remove()


class Postgres(_Service):
    def __init__(self):
        self.port = free_port()
        if docker_answers():
            self._runner = _Container("postgres:16", 5432, self.port, POSTGRES_HOST_AUTH_METHOD="trust")
            return
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
        if not found[-1]:
            missing("PostgreSQL: start Docker, or install it (Debian: apt-get install postgresql)")
        initdb, folder = Path(found[-1]).resolve(), tempfile.mkdtemp(prefix="decklog-postgres-")
        user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if user:
            shutil.chown(folder, user)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run([initdb, *options, folder], user=user, cwd=folder, check=True, capture_output=True)
        command = [initdb.with_name("postgres"), "-D", folder, "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        command += ["-c", "fsync=off"]  # Only a crash of the whole machine would need it.
        self._runner = _Process(command, signal.SIGQUIT, folder, user)

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    @contextmanager
    def database(self, options=""):
        """The URL of a new, empty database."""
        name = f"test_{uuid4().hex}"
        self.sql(f"CREATE DATABASE {name} {options}")
        try:
            yield self.url(name)
        finally:
            self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def sql(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _answers(self):
        try:
            return self.sql("SELECT 1")
        except psycopg.OperationalError:
            return False


class Redis(_Service):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        if docker_answers():
            self._runner = _Container("redis:7", 6379, self.port)
            return
        if not shutil.which("redis-server"):
            missing("Redis: start Docker, or install it (Debian: apt-get install redis-server)")
        command = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._runner = _Process(command, signal.SIGKILL, tempfile.mkdtemp(prefix="decklog-redis-"))

    def _answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), 1) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
        except OSError:
            return False
