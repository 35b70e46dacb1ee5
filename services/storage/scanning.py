"""Reading much of a store while others write to it: as of one moment, and a page at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Table, select, tuple_

from .connection import Connection, Row
from .database import Database

_PAGE = 1000
_BEGIN = {
    "sqlite": "BEGIN",
    # It holds up no writer, so it need not be cut off when it thinks for long.
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0",
}


@contextmanager
def snapshot(database: Database) -> Iterator[Connection]:
    """A reader that sees no commit after its first query."""
    with database.reading() as db:
        db.control(_BEGIN[database.backend.engine.dialect.name])
        yield db
        db.control("COMMIT")


def pages(db: Connection, table: Table) -> Iterator[list[Row]]:
    """Every row, in the order of the primary key. The two databases may order text differently."""
    key = list(table.primary_key)
    places = [table.c.keys().index(column.name) for column in key]
    query = first = select(table).order_by(*key).limit(_PAGE)
    while rows := db.rows(query):
        yield rows
        query = first.where(tuple_(*key) > tuple_(*(rows[-1][place] for place in places)))
