"""A database that is open and up to date: connections to read from, and transactions to write in."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ..problems import Problem
from . import engines, schema
from .connection import Compiler, Connection
from .engines import BUSY, Backend


class Database:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._compiler = Compiler(backend.engine.dialect)
        self._writer: sa.PoolProxiedConnection | None = None
        self._turn = Lock()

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
        if not self._turn.acquire(timeout=engines.LOCK_SECONDS):
            raise Problem("unavailable", BUSY)
        try:
            self._writer = self._writer or self.backend.writer()
            cursor = self._writer.cursor()
            self.backend.lock(cursor)
            yield Connection(cursor, self._compiler)
            cursor.execute("COMMIT")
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
        with self._session() as connection:
            if not sa.inspect(connection).has_table("alembic_version"):
                return None
            return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))

    def upgrade(self) -> None:
        """Migrates under the write lock, so that of two that start at once the second finds nothing to do."""
        revision = self.revision()
        if revision == schema.REVISION:
            return
        if revision is not None and revision > schema.REVISION:
            raise Problem("unusable-store", f"The store is from a newer decklog (schema {revision}): upgrade decklog.")
        from alembic import command
        from alembic.config import Config

        with self._session() as connection:
            connection.exec_driver_sql(self.backend.begin_writing)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "decklog.migrations:")
            command.upgrade(config, "head")
            connection.exec_driver_sql("COMMIT")

    @contextmanager
    def _session(self) -> Iterator[sa.Connection]:
        try:
            with self.backend.engine.connect() as connection:
                yield connection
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
        cause = error.orig if isinstance(error, DBAPIError) else error
        if isinstance(cause, PoolTimeout):
            return Problem("unavailable", BUSY)
        return (isinstance(cause, self.backend.errors) and self.backend.problem(cause)) or error
