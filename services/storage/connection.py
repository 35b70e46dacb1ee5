"""Running SQLAlchemy Core statements."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from sqlalchemy import ClauseElement, Column, ColumnElement, Dialect, Update, bindparam, column, update, values

Row = tuple[Any, ...]

ROWS_AT_ONCE = 64
_ROW = re.compile(r"\bVALUES (\([^()]*\))")


def update_each(key: Column[Any], columns: Iterable[ColumnElement[Any]]) -> Update:
    """For `run_many`: sets these columns in the rows with the given keys, many rows to a statement."""
    given = {each.key or "": each.type for each in (key, *columns)}
    row = tuple(bindparam(name, type_=kind) for name, kind in given.items())
    new = values(*(column(name, kind) for name, kind in given.items())).data([row]).cte("given")
    changes = {name: new.c[name] for name in given if name != key.name}
    return update(key.table).where(key == new.c[key.name]).values(changes)


class _Compiled(Struct, frozen=True):
    """Parameters go by position: for each one that goes by name, Python's sqlite3 lets another thread run."""

    sql: str
    names: Sequence[str]
    fixed: dict[str, Any]
    """The values that are part of the statement itself."""
    batched: bool
    """Whether the SQL has a row of `VALUES`, which then holds all of its parameters."""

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
        open_names = {name for bind, name in compiled.bind_names.items() if bind.required}
        expanded = compiled.construct_expanded_state(dict.fromkeys(open_names))
        fixed = {name: value for name, value in expanded.parameters.items() if name not in open_names}
        return _Compiled(expanded.statement, expanded.positiontup or (), fixed, bool(_ROW.search(expanded.statement)))


@lru_cache(maxsize=1024)
def _repeated(sql: str, rows: int) -> str:
    """With its row of `VALUES` so many times. PostgreSQL's parameters are numbered, and SQLite's are not."""
    numbers = count(1)
    many = _ROW.sub(lambda found: "VALUES " + ", ".join([found[1]] * rows), sql)
    return re.sub(r"\$\d+", lambda _: f"${next(numbers)}", many)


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
        if compiled.batched:
            for start in range(0, len(rows), ROWS_AT_ONCE):
                some = rows[start : start + ROWS_AT_ONCE]
                self._cursor.execute(_repeated(compiled.sql, len(some)), compiled.parameters(some))
        else:
            self._cursor.executemany(compiled.sql, [compiled.parameters([row]) for row in rows])
