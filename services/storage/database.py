"""An open database: connections to read from, transactions to write in, and its migration."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress

import sqlalchemy as sa
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ..problems import BUSY, UNSURE, Problem
from . import revisions, schema
from .backends import Backend, Begun, LockMode
from .connection import Connection

_EMPTY_WAL_TRIES = 30
_EMPTY_WAL_PAUSE_SECONDS = 0.1


class Database:
    """Turns the driver's errors into problems that a user can act on."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.lost_connections = 0
        event.listen(backend.engine, "invalidate", self._count_lost_connection)

    def close(self) -> None:
        """Closes the idle connections. The database can be used again, on new ones."""
        self.backend.engine.dispose()
        self.backend.writing_engine.dispose()

    @contextmanager
    def reading(self, *, consistent: bool = False) -> Iterator[Connection]:
        """Sees each commit as it lands or, if `consistent`, none after its first query."""
        with self._connected(self.backend.engine) as connection:
            db = Connection(connection)
            if consistent:
                db.control(self.backend.begin_consistent_read)
            yield db

    @contextmanager
    def writing(self, *locks: str, exclusive: bool = False) -> Iterator[Connection]:
        """A transaction that first waits for these locks. An `exclusive` one keeps every other writer out."""
        with self.transaction(locks, "exclusive" if exclusive else "wait") as (db, _):
            yield db

    @contextmanager
    def transaction(
        self, locks: Collection[str], mode: LockMode, query: str = "SELECT 1"
    ) -> Iterator[tuple[Connection, Begun]]:
        """Begins, takes the locks and runs a first query, all in one round trip. It commits at the end of the block."""
        with self._connected(self.backend.writing_engine) as connection:
            db = Connection(connection)
            yield db, self.backend.begin_writing(db, locks, mode, query)
            try:
                # An exclusive transaction copies a whole store, and a standby may need long to catch up with it.
                with nullcontext() if mode == "exclusive" else self.backend.commit_timeout(db):
                    db.control("COMMIT")
            except DBAPIError as error:
                # Always a problem, so that nobody runs again what may have been stored.
                known = self.backend.problem(error.orig)
                raise known if known and known.code == "store-full" else Problem("unavailable", UNSURE) from error

    def checkpoint_wal(self) -> None:
        if self.backend.wal_checkpoint:
            with self.reading() as db:
                db.control(self.backend.wal_checkpoint)

    def empty_wal(self) -> bool:
        for _ in range(_EMPTY_WAL_TRIES):
            with self._connected(self.backend.writing_engine) as connection:
                if self.backend.empty_wal(Connection(connection)):
                    return True
            time.sleep(_EMPTY_WAL_PAUSE_SECONDS)
        return False

    def revision(self) -> str | None:
        """Refuses a newer store, so ask before any other use: connecting to SQLite sets the file's journal mode."""
        with self.backend.inspection_engine() as engine, self._connected(engine) as connection:
            return revisions.read(self.backend, Connection(connection))

    def upgrade(self) -> None:
        """Migrates in one exclusive transaction, so that of two that start at once the second finds nothing to do."""
        if self.revision() == schema.REVISION:
            return
        from alembic import command
        from alembic.config import Config

        with self._connected(self.backend.writing_engine) as connection:
            self.backend.begin_writing(Connection(connection), (), "exclusive", "SELECT 1")
            connection.begin()  # Or Alembic would begin and commit a transaction of its own.
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "decklog.migrations:")
            command.upgrade(config, "head")
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def _connected(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        """Closing the connection rolls back whatever has not been committed."""
        try:
            connection = engine.connect()
            try:
                yield connection
            finally:
                with suppress(DBAPIError):
                    connection.close()
        except StopIteration as error:
            # An asyncio future cannot hold one, so whoever waits for this would wait for ever.
            raise RuntimeError("StopIteration").with_traceback(error.__traceback__) from None
        except PoolTimeout:
            raise Problem("unavailable", BUSY) from None
        except DBAPIError as error:
            if problem := self.backend.problem(error.orig):
                raise problem from None
            raise

    def _count_lost_connection(self, *_: object) -> None:
        self.lost_connections += 1
