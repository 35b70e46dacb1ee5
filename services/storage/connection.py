"""Runs SQLAlchemy Core statements on one connection."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

T = TypeVar("T")
Row = tuple[Any, ...]

ROWS_AT_ONCE = 50
_VALUES = re.compile(r"\bVALUES (\([^()]*\))")


def given(*columns: sa.ColumnElement[Any]) -> sa.CTE:
    """Makes a table of parameters, with these columns' names and types, for `Connection.in_bulk`."""
    types = {each.key or "": each.type for each in columns}
    row = tuple(sa.bindparam(name, type_=kind) for name, kind in types.items())
    return sa.values(*(sa.column(name, kind) for name, kind in types.items())).data([row]).cte("given")


class Connection:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._used = False
        self.dialect = connection.dialect.name

    @property
    def driver_connection(self) -> Any:
        return self._connection.connection.driver_connection

    def rows(self, statement: sa.Executable, /, **values: Any) -> list[Row]:
        return list(map(tuple, self._send(self._connection.execute, statement, values).all()))

    def row(self, statement: sa.Executable, /, **values: Any) -> Row | None:
        found = self.rows(statement, **values)
        return found[0] if found else None

    def column(self, statement: sa.Executable, /, **values: Any) -> list[Any]:
        return [row[0] for row in self.rows(statement, **values)]

    def value(self, statement: sa.Executable, /, **values: Any) -> Any:
        found = self.row(statement, **values)
        return found and found[0]

    def run(self, statement: sa.Executable, /, **values: Any) -> None:
        self.run_many(statement, [values])

    def run_many(self, statement: sa.Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            self._send(self._connection.execute, statement, rows).close()

    def control(self, sql: str) -> list[Row]:
        """Runs the SQL that starts or ends a transaction, and returns the rows of all its statements."""
        return self._send(self._on_cursor, sql)

    def in_bulk(self, statement: sa.ClauseElement, rows: Sequence[Mapping[str, Any]]) -> list[Row]:
        """Runs a constant statement with its one row of `VALUES` repeated, and returns any rows that it gives.

        This is for the statements of every commit. They run on the driver's own cursor, since SQLAlchemy's execution
        would cost more than SQLite takes for a move.
        """
        found: list[Row] = []
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[start : start + ROWS_AT_ONCE]
            sql, names = _repeated(statement, self._connection.dialect, len(some))
            parameters = tuple([row[name] for row in some for name in names])
            found += self._send(self._on_cursor, sql, parameters)
        return found

    def _on_cursor(self, sql: str, *parameters: Any) -> list[Row]:
        """Reports errors as SQLAlchemy would, and likewise discards the pool if the database has gone."""
        dialect, pooled = self._connection.dialect, self._connection.connection
        try:
            cursor: Any = pooled.cursor()
            cursor.execute(sql, *parameters)
            if dialect.name == "sqlite":
                return list(cursor.fetchall())
            return [row for result in cursor.results() if result.rownumber is not None for row in result.fetchall()]
        except dialect.loaded_dbapi.Error as error:
            if lost := dialect.is_disconnect(error, pooled, None):
                self._connection.invalidate()
                self._connection.engine.dispose()
            raise DBAPIError(None, None, error, connection_invalidated=lost) from None

    def _send(self, execute: Callable[..., T], *arguments: Any) -> T:
        """A pooled connection may have died while it was idle. Before its first statement, a new one can take over."""
        first, self._used = not self._used, True
        try:
            return execute(*arguments)
        except DBAPIError as error:
            if not (first and error.connection_invalidated):
                raise
            self._connection.rollback()
            return execute(*arguments)


@lru_cache(maxsize=1024)
def _repeated(statement: sa.ClauseElement, dialect: sa.Dialect, rows: int) -> tuple[str, Sequence[str]]:
    """Returns the SQL for so many rows, and the names of one row's parameters. Only PostgreSQL numbers them."""
    compiled: Any = statement.compile(dialect=dialect)
    many, numbers = _VALUES.sub(lambda found: "VALUES " + ", ".join([found[1]] * rows), compiled.string), count(1)
    return re.sub(r"\$\d+", lambda _: f"${next(numbers)}", many), compiled.positiontup
