"""Running SQLAlchemy Core statements."""

from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import ClauseElement, Dialect

Row = tuple[Any, ...]


class Compiler:
    """Compiles each statement once. SQLAlchemy's own execution costs more than SQLite takes for a move."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._compiled: WeakKeyDictionary[ClauseElement, tuple[str, dict[str, Any]]] = WeakKeyDictionary()

    def __call__(self, statement: ClauseElement) -> tuple[str, dict[str, Any]]:
        """The SQL, and the values that are part of the statement itself."""
        if (found := self._compiled.get(statement)) is None:
            compiled: Any = statement.compile(dialect=self._dialect)
            if compiled.post_compile_params:
                compiled = statement.compile(dialect=self._dialect, compile_kwargs={"render_postcompile": True})
                fixed = dict(compiled.params)
            else:
                fixed = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
            found = self._compiled[statement] = (str(compiled), fixed)
        return found


class Connection:
    """Keep a statement that runs often in a constant, with `bindparam` for what varies."""

    def __init__(self, cursor: Any, compiler: Compiler) -> None:
        self._cursor = cursor
        self._compile = compiler
        self.writes = 0

    def rows(self, statement: ClauseElement, /, **values: Any) -> list[Row]:
        sql, fixed = self._compile(statement)
        return self._cursor.execute(sql, fixed | values).fetchall()

    def row(self, statement: ClauseElement, /, **values: Any) -> Row | None:
        found = self.rows(statement, **values)
        return found[0] if found else None

    def column(self, statement: ClauseElement, /, **values: Any) -> list[Any]:
        return [row[0] for row in self.rows(statement, **values)]

    def value(self, statement: ClauseElement, /, **values: Any) -> Any:
        found = self.rows(statement, **values)
        return found[0][0] if found else None

    def control(self, sql: str) -> None:
        """Starts or ends a transaction."""
        self._cursor.execute(sql)

    def run(self, statement: ClauseElement, /, **values: Any) -> None:
        self.run_many(statement, [values])

    def run_many(self, statement: ClauseElement, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            sql, fixed = self._compile(statement)
            self.writes += 1
            self._cursor.executemany(sql, [{**fixed, **row} for row in rows] if fixed else rows)
