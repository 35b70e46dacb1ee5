"""Copies a store into an empty PostgreSQL database."""

from collections.abc import Iterable
from contextlib import closing
from hashlib import sha256

from msgspec import Struct, msgpack, structs
from sqlalchemy import URL, Table, delete, insert, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from ....domain.log.chain import AuditFailure
from ....domain.rules.refusal import InputError
from ...application.model import LogMetadata
from ...problems import Problem
from .. import event_store, schema
from ..backends import backend_for
from ..connection import Connection, Row
from ..database import Database
from ..sql_store import SqlHost, SqlRepositories
from .chains import checked_lines
from .scanning import pages

_WITH_ONE_ROW = schema.host, schema.uptime
_NOT_COPIED = schema.jobs, schema.job_answers, schema.reviews, schema.write_probe
_COPIED = [table for table in schema.metadata.sorted_tables if table not in _NOT_COPIED]
_CONTINUE_POSITIONS = text("SELECT setval(pg_get_serial_sequence('steps', 'position'), max(position)) FROM steps")


class CopyReport(Struct, frozen=True):
    """What was copied. `database` is the URL without user or password. `behind` counts the steps written since."""

    database: str
    rows: dict[str, int]
    behind: int


def copy_store(host: SqlHost, url: str) -> CopyReport:
    """Copies the store in one transaction, and verifies it before the commit. A failure leaves at most empty tables."""
    parsed = _parse(url)
    _ = host.signer  # A store without its key is of no use to any node.
    with closing(Database(backend_for(structs.replace(host.settings, database_url=url)))) as target:
        try:
            _prepare(target)
            with target.writing(exclusive=True) as writer, host.store.database.reading(consistent=True) as reader:
                _check_empty(writer)
                for table in _WITH_ONE_ROW:
                    writer.run(delete(table))
                rows = {table.name: _copy_table(reader, writer, table) for table in _COPIED}
                _check_hashes(writer)
                writer.rows(_CONTINUE_POSITIONS)
        except DBAPIError as error:
            reason = str(error.orig).partition("\n")[0]
            raise Problem("unusable-store", f"Nothing was copied. PostgreSQL says: {reason}") from None
    with host.store.database.reading() as reader:
        behind = reader.value(event_store.STEP_COUNT) - rows["steps"]
    return CopyReport(
        str(URL.create("postgresql", None, None, parsed.host, parsed.port, parsed.database)), rows, behind
    )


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
        if table is not schema.uptime and db.row(used.limit(1)):
            raise _not_empty(table.name)


def _not_empty(table: str) -> Problem:
    return Problem("conflict", f"The database is not empty: see its table {table}. Nothing was copied.")


def _copy_table(reader: Connection, writer: Connection, table: Table) -> int:
    add, names = insert(table).inline(), table.c.keys()
    count = sent = 0
    for rows in pages(reader, table):
        writer.run_many(add, [dict(zip(names, row, strict=True)) for row in rows])
        count += len(rows)
        sent += _checksum(rows)
    if sum(map(_checksum, pages(writer, table))) != sent:
        raise InputError(f"Nothing was copied: the table {table.name} did not read back as it was written.")
    return count


def _checksum(rows: Iterable[Row]) -> int:
    """Sums the rows' hashes, so that their order does not matter."""
    return sum(int.from_bytes(sha256(msgpack.encode(row)).digest()) for row in rows)


def _check_hashes(db: Connection) -> None:
    for rows in pages(db, schema.logs):
        for log, *metadata, _ in rows:
            try:
                checked_lines(SqlRepositories(db), log, LogMetadata(*metadata))
            except AuditFailure as failure:
                raise InputError(f"Nothing was copied: log {log} is damaged. {failure.problem}") from None
