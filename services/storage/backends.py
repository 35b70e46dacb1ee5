"""All that differs between SQLite and PostgreSQL: how to connect, how to lock, and what errors mean."""

import logging
import socket
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from sqlalchemy import URL, Engine, NullPool, QueuePool, TextClause, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from ..problems import BUSY, Problem
from ..settings import Settings
from .connection import Connection, Row
from .watchdog import Watchdog

LOCK_SECONDS = 10
COMMIT_SECONDS = 5
POOL_SIZE = 10
POOL_OVERFLOW = 8
OLDEST_SQLITE = (3, 33)
_WAL_RESET_MENDED = (3, 51, 3)
_PREPARED = 400
"""Statements that a connection keeps ready. An insert is another one for each number of rows."""

FULL = "The store's disk is full or failing."

_log = logging.getLogger("decklog.store")
_log.addHandler(logging.NullHandler())  # Outside a server, the error itself says enough.

# Parameters hold secrets, so they are kept out of error messages.
_engine = partial(create_engine, hide_parameters=True)
_POOLED: dict[str, Any] = {"poolclass": QueuePool, "pool_use_lifo": True}


LockMode = Literal["try", "wait", "exclusive"]


class Begun(NamedTuple):
    """The locks that a new transaction holds, where None means all, and the answer to its first query."""

    locks: set[str] | None
    first_row: Row


class Backend(Protocol):
    engine: Engine
    writing_engine: Engine
    single_writer: bool
    begin_consistent_read: str
    wal_checkpoint: str | None
    tables: TextClause

    def inspection_engine(self) -> AbstractContextManager[Engine]:
        """Its connections leave the store as they find it, whichever version made it."""
        ...

    def begin_writing(self, db: Connection, locks: Collection[str], mode: LockMode, query: str) -> Begun: ...

    def commit_timeout(self, db: Connection) -> AbstractContextManager[None]:
        """Makes a commit in the block fail if it hangs, where the driver can be interrupted."""
        ...

    def empty_wal(self, db: Connection) -> bool:
        """Removes the earlier versions of rows from the write-ahead log, and says whether it is done."""
        ...

    def problem(self, error: Any) -> Problem | None:
        """Says what a driver's error means to a user, unless it is a bug of ours."""
        ...


class Sqlite:
    single_writer = True
    begin_consistent_read = "BEGIN"
    # In older versions a checkpoint that follows another, just as a second process commits, can corrupt the file.
    wal_checkpoint = "PRAGMA wal_checkpoint(PASSIVE)" if sqlite3.sqlite_version_info >= _WAL_RESET_MENDED else None
    tables = text("SELECT name FROM sqlite_master WHERE type = 'table'")

    def __init__(self, file: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Problem("unusable-store", f"This Python has SQLite {sqlite3.sqlite_version}. The store needs 3.33.")
        self.file = file
        self.engine = _engine(
            "sqlite://", creator=self._connect, pool_size=POOL_SIZE, max_overflow=POOL_OVERFLOW, **_POOLED
        )
        # The threads of a process queue for one connection, whose pages and statements stay warm.
        self.writing_engine = _engine(
            "sqlite://", creator=self._connect_writer, pool_size=1, max_overflow=0, pool_timeout=LOCK_SECONDS, **_POOLED
        )

    def _create_file(self) -> None:
        try:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.file.exists():
                self.file.touch(mode=0o600)  # It holds the secrets of running games.
        except OSError as error:
            raise Problem("unusable-store", f"The store cannot be opened: {error}.") from None

    def _connect(self) -> sqlite3.Connection:
        self._create_file()
        connection = sqlite3.connect(
            self.file, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=_PREPARED
        )
        # The switch to WAL does not wait for the lock, and two first users can meet here.
        _retry_while_busy(connection.execute, "PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA secure_delete=ON")  # An erased name leaves its page too, even a freed one.
        connection.execute("PRAGMA fullfsync=ON")  # On macOS a plain fsync stops at the drive's cache.
        return connection

    def _connect_writer(self) -> sqlite3.Connection:
        connection = self._connect()
        # SQLite's own wait tries ever more rarely, and so sleeps through the gaps between another process's commits.
        connection.execute("PRAGMA busy_timeout=0")
        return connection

    @contextmanager
    def inspection_engine(self) -> Iterator[Engine]:
        # The last connection that may write merges the WAL file. One that may not leaves an empty WAL file behind.
        file = self.file.resolve()
        uri = f"{file.as_uri()}?mode={'ro' if Path(f'{file}-wal').exists() else 'rw'}"
        if not file.exists():
            uri = ":memory:"  # It reads as an empty store, and none is created.
        yield _engine(
            "sqlite://", creator=lambda: sqlite3.connect(uri, timeout=LOCK_SECONDS, uri=True), poolclass=NullPool
        )

    def begin_writing(self, db: Connection, locks: Collection[str], mode: LockMode, query: str) -> Begun:
        # A deferred transaction cannot wait to turn from a reader into the writer: it fails at once.
        _retry_while_busy(db.control, "BEGIN IMMEDIATE")
        return Begun(None, db.control(query)[0])

    def commit_timeout(self, db: Connection) -> AbstractContextManager[None]:
        return nullcontext()

    def empty_wal(self, db: Connection) -> bool:
        # It keeps writers out while it waits for readers, so it waits only briefly. But it does wait for the write
        # lock, since a checkpoint that holds that lock is safe from the race in older versions.
        db.control("PRAGMA busy_timeout=10")
        try:
            [(busy, *_)] = db.control("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            db.control("PRAGMA busy_timeout=0")
        return not busy

    def problem(self, error: Any) -> Problem | None:
        match _sqlite_code(error):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
                return Problem("unavailable", BUSY)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return Problem("store-full", FULL)
            case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
                return Problem("unusable-store", f"The store {self.file.name} cannot be used: {error}.")
            case _:
                return None


def _sqlite_code(error: object) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def _retry_while_busy(execute: Callable[[str], object], sql: str) -> None:
    give_up = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            execute(sql)
            return
        except (sqlite3.OperationalError, DBAPIError) as error:
            if _sqlite_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.001)


class Postgres:
    """Locks are advisory locks, held to the end of the transaction. Each later statement sees every earlier commit."""

    single_writer = False
    # It holds up no writer, so it need not be cut off when it thinks for long.
    begin_consistent_read = (
        "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0"
    )
    wal_checkpoint: str | None = None
    tables = text("SELECT tablename FROM pg_tables WHERE schemaname = ANY(current_schemas(false))")

    _WHOLE_STORE = int.from_bytes(b"decklog")
    """Every writer shares this lock, so that a migration can keep them all out."""

    def __init__(self, url: URL) -> None:
        import psycopg

        self._transient = psycopg.OperationalError | psycopg.InterfaceError
        self._watchdog, self._commit_has_hung = Watchdog(), False
        timeouts = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}
        unless_given = {name: value for name, value in timeouts.items() if name not in url.query}
        self.engine = self.writing_engine = _engine(
            url.set(drivername="postgresql+psycopg"),
            # This cursor sends the SQL as it is. The usual one parses a long statement anew each time.
            connect_args={"cursor_factory": psycopg.RawCursor, **unless_given},
            client_encoding="utf8",
            paramstyle="numeric_dollar",
            isolation_level="AUTOCOMMIT",
            pool_size=POOL_SIZE,
            max_overflow=POOL_OVERFLOW,
            **_POOLED,
        )
        event.listen(self.engine, "connect", self._prepare)

    @staticmethod
    def _prepare(connection: Any, _: object) -> None:
        connection.prepared_max = _PREPARED
        # A node that freezes while it holds locks is cut off, so that the others can go on.
        connection.execute(
            f"SET lock_timeout = '{LOCK_SECONDS}s'; SET idle_in_transaction_session_timeout = '{LOCK_SECONDS}s';"
            "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
        )

    def inspection_engine(self) -> AbstractContextManager[Engine]:
        return nullcontext(self.engine)

    def begin_writing(self, db: Connection, locks: Collection[str], mode: LockMode, query: str) -> Begun:
        if self._commit_has_hung:
            self._refuse_while_a_commit_hangs(db)
        # All take their locks in one order, so no two can wait for each other.
        names = {_lock_key(name): name for name in locks}
        keys = f"unnest('{{{','.join(map(str, sorted(names)))}}}'::bigint[]) key"
        take = f"SELECT key FROM {keys} WHERE pg_try_advisory_xact_lock(key)"
        wait = f"SELECT key, pg_advisory_xact_lock(key) FROM {keys}"
        whole = f"SELECT pg_advisory_xact_lock{'' if mode == 'exclusive' else '_shared'}({self._WHOLE_STORE})"
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
        _, *held, first_row = db.control("; ".join([begin, whole, take if mode == "try" else wait, query]))
        return Begun({names[row[0]] for row in held}, first_row)

    def commit_timeout(self, db: Connection) -> AbstractContextManager[None]:
        return self._watchdog.watching(COMMIT_SECONDS, partial(self._hang_up, db.driver_connection))

    def _hang_up(self, connection: Any) -> None:
        """Stops waiting for a commit, as when a synchronous standby is lost. No time-out of PostgreSQL's covers that.

        It does not cancel the commit. That would show its steps to readers, although a failover can still lose them.
        """
        _log.warning("a commit hangs")
        self._commit_has_hung = True
        with suppress(OSError, connection.Error), socket.socket(fileno=socket.dup(connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)

    def _refuse_while_a_commit_hangs(self, db: Connection) -> None:
        """Each further commit would hang too, and would use up one of the database's connections."""
        if db.control(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state = 'active' "
            f"AND query = 'COMMIT' AND query_start < now() - interval '{COMMIT_SECONDS / 2} s'"
        ):
            raise Problem("unavailable", BUSY)
        self._commit_has_hung = False

    def empty_wal(self, db: Connection) -> bool:
        return True  # Its files are the database administrator's.

    def problem(self, error: Any) -> Problem | None:
        state = error.sqlstate or ""
        if state in ("53100", "58030"):
            return Problem("store-full", FULL)
        if state == "42501":
            problem = Problem("unusable-store", "The database refuses this user the right to use the store.")
            problem.add_note("Make this user the owner of the database and of its tables.")
            return problem
        if isinstance(error, self._transient) or state.startswith("25"):
            problem = Problem("unavailable", BUSY)
            problem.add_note(str(error).partition("\n")[0])
            return problem
        return None


def _lock_key(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) >> 1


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
