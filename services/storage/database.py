"""A database that is open and up to date: connections to read from, and transactions to write in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ..problems import Problem
from . import backends, revisions, schema
from .backends import BUSY, UNSURE, Backend
from .connection import Compiler, Connection


class Database:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._compiler = Compiler(backend.engine.dialect)
        self._writer: sa.PoolProxiedConnection | None = None
        self._turn = Lock()
        self.writers = 0
        """How often the writer has connected. After a failover it may find a store that lacks the last commits."""

    def close(self) -> None:
        """It can be used again, on new connections. A writer that is at work keeps its own."""
        self.backend.engine.dispose()
        if self._turn.acquire(blocking=False):
            self._drop_writer()
            self._turn.release()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Sees each commit as it lands."""
        pooled = None
        try:
            pooled = self.backend.engine.raw_connection()
            yield Connection(pooled.cursor(), self._compiler)
        except BaseException as error:
            if pooled is not None and not self._rolled_back(pooled):
                pooled.invalidate()
            raise self._explained(error) from error.__cause__
        finally:
            if pooled is not None:
                pooled.close()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """The only writer, in any process, until it commits.

        So positions are handed out in commit order and without gaps, and a decision is never stale.
        It keeps one connection, whose pages and statements stay warm.
        """
        if not self._turn.acquire(timeout=backends.LOCK_SECONDS):
            raise Problem("unavailable", BUSY)
        try:
            cursor = self._begin()
            yield Connection(cursor, self._compiler)
            self._commit(cursor)
        except BaseException as error:
            if self._writer and not self._rolled_back(self._writer):
                self._drop_writer()
            raise self._explained(error) from error.__cause__
        finally:
            self._turn.release()

    def settle(self) -> None:
        """For whoever writes in bulk to call between commits, so that a move never pays for it."""
        if self.backend.settling:
            with self.reading() as connection:
                connection.rows(sa.text(self.backend.settling))

    def revision(self) -> str | None:
        """Refuses a newer store, so ask before any other use: connecting to SQLite sets the file's journal mode."""
        with self._explaining(), self.backend.visitor() as visitor:
            return revisions.read(self.backend, Connection(visitor.cursor(), self._compiler))

    def upgrade(self) -> None:
        """Migrates under the write lock, so that of two that start at once the second finds nothing to do."""
        if self.revision() == schema.REVISION:
            return
        from alembic import command
        from alembic.config import Config

        with self._explaining(), self.backend.engine.connect() as connection:
            connection.exec_driver_sql(self.backend.begin_writing)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "decklog.migrations:")
            command.upgrade(config, "head")
            connection.exec_driver_sql("COMMIT")

    def _begin(self) -> Any:
        """A kept connection may have died while it idled. Nothing has been sent yet, so a new one can take over."""
        if self._writer:
            try:
                return self._locked(self._writer)
            except self.backend.errors:
                if self._rolled_back(self._writer):
                    raise
                self._drop_writer()
        self._writer = self.backend.writer()
        self.writers += 1
        return self._locked(self._writer)

    def _locked(self, writer: sa.PoolProxiedConnection) -> Any:
        cursor = writer.cursor()
        self.backend.lock(cursor)
        return cursor

    def _commit(self, cursor: Any) -> None:
        """Its failure is always a problem, so that nobody runs again what may have been stored."""
        try:
            cursor.execute("COMMIT")
        except self.backend.errors as error:
            known = self.backend.problem(error)
            raise known if known and known.code == "store-full" else Problem("unavailable", UNSURE) from error

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            with suppress(Exception):
                self.close()
            raise self._explained(error) from error.__cause__

    def _rolled_back(self, connection: sa.PoolProxiedConnection) -> bool:
        try:
            connection.rollback()
        except self.backend.errors:
            self.close()  # The server has gone, so the idle connections are dead too.
            return False
        return True

    def _drop_writer(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None

    def _explained(self, error: BaseException) -> BaseException:
        if isinstance(error, StopIteration):
            # An asyncio future cannot hold one, so whoever waits for this would wait for ever.
            return RuntimeError("StopIteration").with_traceback(error.__traceback__)
        cause = error.orig if isinstance(error, DBAPIError) else error
        if isinstance(cause, PoolTimeout):
            return Problem("unavailable", BUSY)
        return (isinstance(cause, self.backend.errors) and self.backend.problem(cause)) or error
