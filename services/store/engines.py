"""All that differs between the databases: how to connect, how to become the one writer, what errors mean."""

import sqlite3
import time
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Engine, QueuePool, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from ..problems import Problem
from ..settings import Settings

LOCK_SECONDS = 10
POOL_SIZE = 8

BUSY = "The store is busy or out of reach. Nothing was lost: try again."
FULL = "The store's disk is full or failing. Nothing was stored."


class Backend(Protocol):
    engine: Engine
    begin_writing: str
    errors: type[Exception]

    def problem(self, error: Any) -> Problem | None:
        """What a driver's error means to a user, unless it is a fault of ours."""
        ...


class Sqlite:
    # A deferred transaction cannot wait to turn from a reader into the writer: it fails at once.
    begin_writing = "BEGIN IMMEDIATE"
    errors: type[Exception] = sqlite3.Error

    def __init__(self, file: Path) -> None:
        self.file = file
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)  # It holds the secrets of running games.
        self.engine = create_engine(
            "sqlite://",
            creator=self._connect,
            paramstyle="named",
            poolclass=QueuePool,
            pool_size=POOL_SIZE,
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.file, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        give_up = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                break
            except sqlite3.OperationalError as error:
                # The switch to WAL does not wait for the lock, and two first users can meet here.
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # On macOS a plain fsync stops at the drive's cache.
        return connection

    def problem(self, error: sqlite3.Error) -> Problem | None:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
                return Problem("unavailable", BUSY)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return Problem("store-full", FULL)
            case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
                return Problem("unusable-store", f"The store {self.file.name} cannot be used: {error}.")
            case _:
                return None


def backend_for(settings: Settings) -> Backend:
    if settings.database_url is None:
        return Sqlite(settings.sqlite_file)
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Sqlite(Path(url.database))
    raise Problem("unusable-store", "DECKLOG_DATABASE_URL must be sqlite:///FILE.")
