"""Running SQLAlchemy Core statements."""

from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from sqlalchemy import ClauseElement, Dialect, Insert

Row = tuple[Any, ...]

ROWS_AT_ONCE = 64


class _Compiled(Struct, frozen=True):
    """Parameters go by position: for each one that goes by name, Python's sqlite3 lets another thread run."""

    sql: str
    names: Sequence[str]
    fixed: dict[str, Any]
    """The values that are part of the statement itself."""
    another_row: str | None
    """What makes an insert's SQL take one row more."""

    def parameters(self, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        if self.fixed:
            rows = [{**self.fixed, **row} for row in rows]
        return [row[name] for row in rows for name in self.names]


class Compiler:
    """Compiles each statement once. SQLAlchemy's own execution costs more than SQLite takes for a move."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._compiled: WeakKeyDictionary[ClauseElement, _Compiled] = WeakKeyDictionary()

    def __call__(self, statement: ClauseElement) -> _Compiled:
        if (found := self._compiled.get(statement)) is None:
            found = self._compiled[statement] = self._compile(statement)
        return found

    def _compile(self, statement: ClauseElement) -> _Compiled:
        compiled: Any = statement.compile(dialect=self._dialect)
        if compiled.post_compile_params:
            compiled = statement.compile(dialect=self._dialect, compile_kwargs={"render_postcompile": True})
            fixed = dict(compiled.params)
        else:
            fixed = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
        sql = str(compiled)
        row = sql.partition(" VALUES ")[2] if isinstance(statement, Insert) else ""
        return _Compiled(sql, compiled.positiontup or (), fixed, f", {row}" if row else None)


class Connection:
    """Keep a statement that runs often in a constant, with `bindparam` for what varies."""

    def __init__(self, cursor: Any, compiler: Compiler) -> None:
        self._cursor = cursor
        self._compile = compiler
        self.writes = 0

    def rows(self, statement: ClauseElement, /, **values: Any) -> list[Row]:
        compiled = self._compile(statement)
        return self._cursor.execute(compiled.sql, compiled.parameters([values])).fetchall()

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
        if not rows:
            return
        compiled = self._compile(statement)
        self.writes += 1
        if compiled.another_row:
            for start in range(0, len(rows), ROWS_AT_ONCE):
                some = rows[start : start + ROWS_AT_ONCE]
                self._cursor.execute(compiled.sql + compiled.another_row * (len(some) - 1), compiled.parameters(some))
        else:
            self._cursor.executemany(compiled.sql, [compiled.parameters([row]) for row in rows])
