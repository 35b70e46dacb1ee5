"""Compares the projections (the lobby and the list of tournaments) with the steps, and repairs them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Select, Table, bindparam, delete, func, insert, select, union, update

from ....domain.log.chain import AuditFailure
from ...application.streams import KINDS, StoredGame, Stream
from ..connection import Connection
from ..database import Database
from ..projections import lobby
from ..projections.inline import FIRST_POSITION
from ..projections.tournaments import rows_of as tournament_rows
from ..schema import entries, games, hidden_games, logs, seats, tournaments
from ..sql_store import SqlRepositories
from .chains import checked_lines

_BATCH = 16

_ID = bindparam("id")
# A game or a tournament has one row in the first table, and any number in the others. A season has none.
_KEYS = {
    "game": (games.c.id, seats.c.game),
    "tournament": (tournaments.c.id, entries.c.tournament, hidden_games.c.tournament),
}
_EVERY_KEY = [key for keys in _KEYS.values() for key in keys]
_SELECT_ROWS = {key.table: select(key.table).where(key == _ID) for key in _EVERY_KEY}
_DELETE_ROWS = {key.table: delete(key.table).where(key == _ID) for key in _EVERY_KEY}

Kind = Literal["wrong", "missing", "stray", "damaged"]

Rows = dict[Table, list[dict[str, Any]]]
"""The projections' rows for one log, by table. The first table has the log's main row."""


class ProjectionDifference(Struct, frozen=True):
    """A log whose projected rows do not match its steps.

    `expected` has the right rows, or None if the log is damaged.
    """

    id: str
    kind: Kind
    detail: str
    expected: Rows | None
    stream: Stream[Any] | None = None


class Repair(Struct, frozen=True):
    id: str
    kind: Kind
    detail: str
    mended: bool


def batches(database: Database) -> Iterator[list[str]]:
    """Yields the id of every log, and every id that a projection names."""
    after = None
    while True:
        with database.reading() as db:
            batch = db.column(_ids(after))
        if not batch:
            return
        yield batch
        after = batch[-1]


def differences(db: Connection, ids: Iterable[str]) -> Iterator[ProjectionDifference]:
    """Yields at most one difference for each id. `db` must be a consistent read, or a new move can look like one."""
    for log in ids:
        try:
            stream = _replayed(db, log)
        except AuditFailure as failure:
            yield ProjectionDifference(log, "damaged", failure.problem, None)
            continue
        expected = _rows_of(db, stream)
        held = {table: _sorted(_records(db, table, log)) for table in expected}
        (listed, *_), (listing, *_) = held.values(), expected.values()
        if held == expected:
            continue
        if not listing:
            yield ProjectionDifference(log, "stray", "The lobby has rows for it, but no game has this id.", expected)
        elif not listed:
            yield ProjectionDifference(log, "missing", "It is not in the lobby.", expected, stream)
        else:
            names = [name for name, value in listed[0].items() if value != listing[0][name]]
            names += [table.name for table in list(expected)[1:] if held[table] != expected[table]]
            yield ProjectionDifference(
                log, "wrong", f"The lobby differs from the steps in: {', '.join(names)}.", expected, stream
            )


def rebuild(database: Database, ids: Sequence[str]) -> list[Repair]:
    """Repairs one batch in one commit. While it holds the locks, it folds only the steps written since its read."""
    with database.reading(consistent=True) as db:
        found = list(differences(db, ids))
    if repairable := [each for each in found if each.expected]:
        with database.writing("rebuild", *(each.id for each in repairable)) as db:
            for each in repairable:
                _replace(db, each.id, _rows_of(db, _caught_up(db, each.id, each.stream)))
    return [Repair(each.id, each.kind, each.detail, mended=each.expected is not None) for each in found]


def _replayed(db: Connection, log: str) -> Stream[Any] | None:
    """Folds a log from its steps alone, without any cache or snapshot."""
    store = SqlRepositories(db)
    if (metadata := store.events.metadata(log)) is None:
        if store.events.lines(log, upto=0):
            raise AuditFailure(None, "It has steps, but is not in the list of logs.")
        return None
    (lines, uptime), kind = checked_lines(store, log, metadata), KINDS[metadata.kind]
    try:
        stream = kind(kind.fold(lines), metadata, uptime)
    except AuditFailure:
        raise
    except Exception:
        # Replaying trusts the steps, so damaged ones can fail it in any way.
        raise AuditFailure(None, "Its steps cannot be replayed.") from None
    if stream.state.id != log:
        raise AuditFailure(None, f"Its steps are those of {kind.kind} {stream.state.id}.")
    return stream


def _caught_up(db: Connection, log: str, stream: Stream[Any] | None) -> Stream[Any] | None:
    if stream is None:
        return _replayed(db, log)
    lines, uptime = SqlRepositories(db).events.tail(log, stream.state.version)
    return stream.advanced(stream.fold(lines, stream.state), uptime) if lines else stream


def _rows_of(db: Connection, stream: Stream[Any] | None) -> Rows:
    if stream is None or stream.kind not in _KEYS:
        return {key.table: [] for key in _EVERY_KEY}
    position = db.value(FIRST_POSITION, log=stream.state.id)
    if isinstance(stream, StoredGame):
        rows = [lobby.row_of(stream, position)], lobby.seats_of(stream, position)
    else:
        rows = tournament_rows(stream.state, position)
    return {key.table: _sorted(each) for key, each in zip(_KEYS[stream.kind], rows, strict=True)}


def _ids(after: str | None) -> Select[Any]:
    parts = []
    for column in (logs.c.id, *_EVERY_KEY):
        part = select(column.label("id")).distinct().order_by(column).limit(_BATCH)
        parts.append(select((part if after is None else part.where(column > after)).subquery()))
    every = union(*parts).subquery()
    return select(every.c.id).order_by(every.c.id).limit(_BATCH)


def _sorted(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(rows, key=lambda row: sorted((name, str(value)) for name, value in row.items()))


def _records(db: Connection, table: Table, log: str) -> list[dict[str, Any]]:
    return [dict(zip(table.c.keys(), row, strict=True)) for row in db.rows(_SELECT_ROWS[table], id=log)]


def _replace(db: Connection, log: str, expected: Rows) -> None:
    for table, rows in expected.items():
        db.run(_DELETE_ROWS[table], id=log)
        if rows and table in (games, tournaments):
            # Positions are unique. A row that has this one is wrong too: move it aside until its own repair.
            free = min(db.value(select(func.coalesce(func.min(table.c.position), 0))), 0) - 1
            db.run(update(table).where(table.c.position == rows[0]["position"]).values(position=free))
        db.run_many(insert(table).inline(), rows)
