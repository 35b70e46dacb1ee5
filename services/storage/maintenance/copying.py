"""Copying a store into an empty PostgreSQL database."""

from collections.abc import Iterable
from contextlib import closing
from hashlib import sha256

from msgspec import Struct, msgpack, structs
from sqlalchemy import URL, Table, delete, insert, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from ....domain.log.chain import AuditFailure
from ....domain.rules.refusal import InputError
from ...application.host import Host
from ...problems import Problem
from .. import event_store, schema
from ..backends import backend_for
from ..connection import Connection, Row
from ..database import Database
from ..scanning import pages, snapshot
from .chains import checked_lines


class Copied(Struct, frozen=True):
    """`database` is without user or password. `behind` counts the steps that the store has taken since."""

    database: str
    rows: dict[str, int]
    behind: int


def copy_store(host: Host, url: str) -> Copied:
    """In one commit, made once all has been read back. A failure leaves at most empty tables."""
    parsed = _parse(url)
    _ = host.signer  # A store without its key is of no use to any node.
    with closing(Database(backend_for(structs.replace(host.settings, database_url=url)))) as target:
        try:
            _prepare(target)
            with target.writing() as there, snapshot(host.database) as here:
                _check_empty(there)
                there.run(delete(schema.host))
                rows = {table.name: _copy_table(here, there, table) for table in schema.metadata.sorted_tables}
                _check_hashes(there)
                position = here.value(event_store.LAST_POSITION)
        except (DBAPIError, target.backend.errors) as error:
            reason = str(getattr(error, "orig", error)).partition("\n")[0]
            raise Problem("unusable-store", f"Nothing was copied. PostgreSQL says: {reason}") from None
    behind = host.read(lambda session: session.db.value(event_store.LAST_POSITION)) - position
    return Copied(str(URL.create("postgresql", None, None, parsed.host, parsed.port, parsed.database)), rows, behind)


def _parse(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    # After a second @, part of the password would be taken for the host, and named in errors.
    if not parsed or parsed.get_backend_name() not in ("postgresql", "postgres") or url.count("@") > 1:
        raise Problem("bad-request", "The URL must be postgresql://USER@HOST/DATABASE. Write @ in a password as %40.")
    return parsed


def _prepare(target: Database) -> None:
    """Makes the tables. A database that holds anything else is not touched, even to migrate it."""
    with target.reading() as db:
        tables = db.column(target.backend.tables)
    if tables and (schema.steps.name not in tables or target.revision() != schema.REVISION):
        raise _not_empty(min(tables))
    target.upgrade()


def _check_empty(db: Connection) -> None:
    for table in schema.metadata.sorted_tables:
        # A new store has its one row of `host`. Once that has a key, a node may be serving it.
        used = select(table).where(table.c.key.is_not(None)) if table is schema.host else select(table)
        if db.row(used.limit(1)):
            raise _not_empty(table.name)


def _not_empty(table: str) -> Problem:
    return Problem("conflict", f"The database is not empty: see its table {table}. Nothing was copied.")


def _copy_table(here: Connection, there: Connection, table: Table) -> int:
    add, names = insert(table).inline(), table.c.keys()
    count = sent = 0
    for rows in pages(here, table):
        there.run_many(add, [dict(zip(names, row, strict=True)) for row in rows])
        count += len(rows)
        sent += _checksum(rows)
    if sum(map(_checksum, pages(there, table))) != sent:
        raise InputError(f"Nothing was copied: the table {table.name} did not read back as it was written.")
    return count


def _checksum(rows: Iterable[Row]) -> int:
    """A sum, so that the order of the rows does not count."""
    return sum(int.from_bytes(sha256(msgpack.encode(row)).digest()) for row in rows)


def _check_hashes(db: Connection) -> None:
    for rows in pages(db, schema.logs):
        for log, *_ in rows:
            try:
                checked_lines(db, log)
            except AuditFailure as failure:
                raise InputError(f"Nothing was copied: log {log} is damaged. {failure.problem}") from None
