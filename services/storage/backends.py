"""All that differs between the databases: how to connect, how to become the one writer, what errors mean."""

import sqlite3
import time
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import URL, Engine, PoolProxiedConnection, QueuePool, TextClause, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError

from ..problems import Problem
from ..settings import Settings

LOCK_SECONDS = 10
POOL_SIZE = 8
POOL_OVERFLOW = 10
OLDEST_SQLITE = (3, 33)
_WAL_RESET_MENDED = (3, 51, 3)
_PREPARED = 400
"""Statements that a connection keeps ready. An insert is another one for each number of rows."""

BUSY = "The store is busy or out of reach. Nothing was stored: try again."
FULL = "The store's disk is full or failing."
UNSURE = "The store failed in the middle of a commit, so this may or may not have been stored."


class Backend(Protocol):
    engine: Engine
    begin_writing: str
    settling: str | None
    """Does the housekeeping that a large commit would leave to the next writer."""
    tables: TextClause
    errors: type[Exception]

    def visitor(self) -> AbstractContextManager[Any]:
        """A connection that leaves the store as it finds it, whichever version made it."""
        ...

    def writer(self) -> PoolProxiedConnection:
        """A connection of its own for `lock`."""
        ...

    def lock(self, cursor: Any) -> None:
        """Begins a transaction as the one writer."""
        ...

    def problem(self, error: Any) -> Problem | None:
        """What a driver's error means to a user, unless it is a fault of ours."""
        ...


class Sqlite:
    # A deferred transaction cannot wait to turn from a reader into the writer: it fails at once.
    begin_writing = "BEGIN IMMEDIATE"
    # In older versions a checkpoint that follows another, just as a second process commits, can corrupt the file.
    settling = "PRAGMA wal_checkpoint(PASSIVE)" if sqlite3.sqlite_version_info >= _WAL_RESET_MENDED else None
    tables = text("SELECT name FROM sqlite_master WHERE type = 'table'")
    errors: type[Exception] = sqlite3.Error

    def __init__(self, file: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Problem("unusable-store", f"This Python has SQLite {sqlite3.sqlite_version}. The store needs 3.33.")
        self.file = file
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)  # It holds the secrets of running games.
        self.engine = create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=QueuePool,
            pool_size=POOL_SIZE,
            max_overflow=POOL_OVERFLOW,
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.file, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=_PREPARED
        )
        # The switch to WAL does not wait for the lock, and two first users can meet here.
        _insist(connection, "PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA secure_delete=FAST")  # An erased name leaves its page too.
        connection.execute("PRAGMA fullfsync=ON")  # On macOS a plain fsync stops at the drive's cache.
        return connection

    def visitor(self) -> AbstractContextManager[sqlite3.Connection]:
        # The last connection that may write folds a log into the file. One that may not leaves an empty log behind.
        file = self.file.resolve()
        mode = "ro" if Path(f"{file}-wal").exists() else "rw"
        return closing(sqlite3.connect(f"{file.as_uri()}?mode={mode}", timeout=LOCK_SECONDS, uri=True))

    def writer(self) -> PoolProxiedConnection:
        connection = _detached(self.engine)
        # SQLite's own wait tries ever more rarely, and so sleeps through the gaps between another process's commits.
        connection.cursor().execute("PRAGMA busy_timeout=0")
        return connection

    def lock(self, cursor: sqlite3.Cursor) -> None:
        _insist(cursor, self.begin_writing)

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


def _insist(connection: sqlite3.Connection | sqlite3.Cursor, sql: str) -> None:
    give_up = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute(sql)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.001)


class Postgres:
    # The lock is held to the end of the transaction, and each statement after it sees every earlier commit.
    begin_writing = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({int.from_bytes(b'decklog')})"
    settling: str | None = None
    tables = text("SELECT tablename FROM pg_tables WHERE schemaname = ANY(current_schemas(false))")

    def __init__(self, url: URL) -> None:
        import psycopg

        self.errors: type[Exception] = psycopg.Error
        self._passing = psycopg.OperationalError | psycopg.InterfaceError
        patience = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}
        unless_given = {name: value for name, value in patience.items() if name not in url.query}
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            # A raw cursor sends the SQL as it is. The usual one parses a long statement anew each time.
            connect_args={"cursor_factory": psycopg.RawCursor, **unless_given},
            client_encoding="utf8",
            paramstyle="numeric_dollar",
            isolation_level="AUTOCOMMIT",
            pool_size=POOL_SIZE,
            max_overflow=POOL_OVERFLOW,
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )
        event.listen(self.engine, "connect", self._prepare)

    @staticmethod
    def _prepare(connection: Any, _: object) -> None:
        connection.prepared_max = _PREPARED
        # A node that freezes while it is the writer is cut off, so that the others can go on.
        connection.execute(
            f"SET lock_timeout = '{LOCK_SECONDS}s'; SET idle_in_transaction_session_timeout = '{LOCK_SECONDS}s';"
            "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
        )

    def visitor(self) -> AbstractContextManager[PoolProxiedConnection]:
        return closing(self.engine.raw_connection())

    def writer(self) -> PoolProxiedConnection:
        return _detached(self.engine)

    def lock(self, cursor: Any) -> None:
        cursor.execute(self.begin_writing)

    def problem(self, error: Any) -> Problem | None:
        state = error.sqlstate or ""
        if state in ("53100", "58030"):
            return Problem("store-full", FULL)
        if state == "42501":
            return Problem("unusable-store", "The database refuses this user the right to use the store.")
        if isinstance(error, self._passing) or state.startswith("25"):
            problem = Problem("unavailable", BUSY)
            problem.add_note(str(error).partition("\n")[0])
            return problem
        return None


def _detached(engine: Engine) -> PoolProxiedConnection:
    connection = engine.raw_connection()
    connection.detach()
    return connection


def backend_for(settings: Settings) -> Backend:
    if settings.database_url is None:
        return Sqlite(settings.sqlite_file)
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Sqlite(Path(url.database))
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return Postgres(url)
    raise Problem("unusable-store", "DECKLOG_DATABASE_URL must be postgresql://USER@HOST/DATABASE or sqlite:///FILE.")
