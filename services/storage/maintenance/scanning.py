"""Reads a whole table, a page at a time."""

from collections.abc import Iterator

from sqlalchemy import Table, select, tuple_

from ..connection import Connection, Row

_PAGE = 1000


def pages(db: Connection, table: Table) -> Iterator[list[Row]]:
    """Yields every row, in the order of the primary key. The two databases may order text differently."""
    key = list(table.primary_key)
    places = [table.c.keys().index(column.name) for column in key]
    query = first = select(table).order_by(*key).limit(_PAGE)
    while rows := db.rows(query):
        yield rows
        query = first.where(tuple_(*key) > tuple_(*(rows[-1][place] for place in places)))
