"""Runs a user's own SQL over the fact tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..problems import Problem
from ..storage.sql_store import SqlHost
from .engine import literal
from .warehouse import connect, lend

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

_PAGE = 2000
# Python has no exact counterpart of these, or none without another package.
_AS_TEXT = ("TIME ZONE", "INTERVAL", "MAP(")
_UNKNOWN_NAME = re.compile("Table with name|Referenced column|does not have a column|side of join")


class QueryResult(NamedTuple):
    columns: list[str]
    pages: Iterator[list[tuple[Any, ...]]]


@contextmanager
def ask(source: SqlHost | Path, query: str) -> Iterator[QueryResult]:
    """Runs one read-only statement. Its rows are computed as they are fetched."""
    with connect(source) as duck, _as_problems():
        result = _relation(duck, query)
        cells = ", ".join(_cell(place, str(kind)) for place, kind in enumerate(result.types, 1))
        rows = duck.execute(f"SELECT {cells} FROM query({literal(query)})")
        yield QueryResult(_distinct(result.columns), iter(lambda: rows.fetchmany(_PAGE), []))


def relation(host: SqlHost, query: str) -> "DuckDBPyRelation":
    """Runs one read-only statement for a caller in this process, and keeps its rows, since the parts may change."""
    with lend(host) as duck, _as_problems():
        _relation(duck, query)
        duck.execute(f"CREATE TABLE answer AS FROM query({literal(query)})")
        return duck.table("answer")


@contextmanager
def _as_problems() -> Iterator[None]:
    import duckdb

    try:
        yield
    except duckdb.Error as error:
        message = str(error).partition("\nLINE ")[0]
        hint = " `decklog sql --tables` lists the tables and columns." if _UNKNOWN_NAME.search(message) else ""
        raise Problem("malformed", " ".join(message.split()) + hint) from None


def _relation(duck: "DuckDBPyConnection", query: str) -> "DuckDBPyRelation":
    """Accepts only a single SELECT. The connection's limits alone would let a statement overwrite the parts."""
    statements = duck.extract_statements(query)
    if len(statements) != 1 or statements[0].type.name != "SELECT":
        hint = " A PIVOT must list its values with IN." if "pivot" in query.lower() else ""
        if any(statement.type.name in ("COPY", "EXPORT") for statement in statements):
            hint = " To save its answer, redirect --csv or --json. `decklog export --parquet DIR` writes every table."
        raise Problem("malformed", f"Give one query that only reads, such as SELECT, DESCRIBE or SUMMARIZE.{hint}")
    return duck.sql(query)


def _cell(place: int, kind: str) -> str:
    if kind.startswith("DECIMAL") and kind.endswith(")"):
        return f"#{place}::DOUBLE"
    return f"#{place}::VARCHAR" if any(word in kind for word in _AS_TEXT) else f"#{place}"


def _distinct(names: list[str]) -> list[str]:
    """Makes column names unique. A join may give two columns one name, and JSON would keep only one."""
    distinct: list[str] = []
    for name in names:
        choices = (f"{name}_{number}" if number else name for number in range(len(names)))
        distinct.append(next(choice for choice in choices if choice not in distinct))
    return distinct
