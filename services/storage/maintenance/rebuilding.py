"""Holding the lobby and the list of tournaments against the steps, and mending them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Select, Table, bindparam, delete, func, insert, select, union, update

from ....domain.log.chain import AuditFailure
from ....domain.table.evolve import fold
from ....domain.tournaments.evolve import fold as fold_tournament
from ...application.streams import StoredGame
from ...application.tournaments import repository
from ..connection import Connection
from ..database import Database
from ..projections import lobby
from ..scanning import snapshot
from ..schema import entries, games, logs, seats, shut, steps, tournaments
from .chains import checked_lines

# So few that a server's moves hardly wait, even when every game of a batch is replayed under the write lock.
_BATCH = 16

_ID = bindparam("id")
_LOG = select(logs.c.secret, logs.c.source, logs.c.kind).where(logs.c.id == _ID)
_FIRST_POSITION = select(func.min(steps.c.position)).where(steps.c.log == _ID, steps.c.n == 0)
# Each kind of log has one row in the first table, and any number in the others.
_KEYS = {"game": (games.c.id, seats.c.game), "tournament": (tournaments.c.id, entries.c.tournament, shut.c.tournament)}
_EVERY_KEY = [key for keys in _KEYS.values() for key in keys]
_HELD = {key.table: select(key.table).where(key == _ID) for key in _EVERY_KEY}
_FORGET = {key.table: delete(key.table).where(key == _ID) for key in _EVERY_KEY}

Kind = Literal["wrong", "missing", "stray", "damaged"]

Rows = dict[Table, list[dict[str, Any]]]
"""All that the projections say of one id. The first table lists it."""


class Difference(Struct, frozen=True):
    """`due` is what the steps give. A `damaged` log gives nothing that could be trusted."""

    id: str
    kind: Kind
    detail: str
    due: Rows | None


class Finding(Struct, frozen=True):
    id: str
    kind: Kind
    detail: str
    mended: bool


def batches(database: Database) -> Iterator[list[str]]:
    """The id of every log, and every id that a projection names."""
    after = None
    while True:
        with database.reading() as db:
            batch = db.column(_ids(after))
        if not batch:
            return
        yield batch
        after = batch[-1]


def differences(db: Connection, ids: Iterable[str]) -> Iterator[Difference]:
    """At most one for each id. `db` must be a snapshot or the writer, or else a move can look like a difference."""
    for log in ids:
        try:
            due = _derived(db, log)
        except AuditFailure as failure:
            yield Difference(log, "damaged", failure.problem, None)
            continue
        held = {table: _sorted(_records(db, table, log)) for table in due}
        (listed, *_), (listing, *_) = held.values(), due.values()
        if held == due:
            continue
        if not listing:
            yield Difference(log, "stray", "The lobby has rows for it, but no game has this id.", due)
        elif not listed:
            yield Difference(log, "missing", "It is not in the lobby.", due)
        else:
            names = [name for name, value in listed[0].items() if value != listing[0][name]]
            names += [table.name for table in list(due)[1:] if held[table] != due[table]]
            yield Difference(log, "wrong", f"The lobby differs from the steps in: {', '.join(names)}.", due)


def rebuild(database: Database, ids: Sequence[str]) -> list[Finding]:
    """Mends one batch in one commit. The write lock is taken only if something is amiss."""
    with snapshot(database) as db:
        found = list(differences(db, ids))
    if any(difference.due for difference in found):
        with database.writing() as db:
            # They may have moved on since the snapshot.
            found = list(differences(db, [difference.id for difference in found]))
            for difference in found:
                if difference.due:
                    _replace(db, difference.id, difference.due)
    return [Finding(each.id, each.kind, each.detail, mended=each.due is not None) for each in found]


def _ids(after: str | None) -> Select[Any]:
    parts = []
    for column in (logs.c.id, *_EVERY_KEY):
        part = select(column.label("id")).distinct().order_by(column).limit(_BATCH)
        parts.append(select((part if after is None else part.where(column > after)).subquery()))
    every = union(*parts).subquery()
    return select(every.c.id).order_by(every.c.id).limit(_BATCH)


def _derived(db: Connection, log: str) -> Rows:
    """From the steps alone, past every cache."""
    beside, position = db.row(_LOG, id=log), db.value(_FIRST_POSITION, id=log)
    if beside is None:
        if position is not None:
            raise AuditFailure(None, "It has steps, but is not in the list of logs.")
        return {key.table: [] for key in _EVERY_KEY}
    lines, (secret, source, kind) = checked_lines(db, log), beside
    try:
        if kind == "tournament":
            rows = repository.rows_of(fold_tournament(lines), position)
        else:
            stored = StoredGame(fold(lines), secret, imported=source is not None)
            rows = [lobby.row_of(stored, position)], lobby.seats_of(stored, position)
    except AuditFailure:
        raise
    except Exception:
        # Replaying trusts the steps, so damaged ones can fail it in any way.
        raise AuditFailure(None, "Its steps cannot be replayed.") from None
    if rows[0][0]["id"] != log:
        raise AuditFailure(None, f"Its steps are those of {kind} {rows[0][0]['id']}.")
    return {key.table: _sorted(each) for key, each in zip(_KEYS[kind], rows, strict=True)}


def _sorted(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(rows, key=lambda row: sorted((name, str(value)) for name, value in row.items()))


def _records(db: Connection, table: Table, log: str) -> list[dict[str, Any]]:
    return [dict(zip(table.c.keys(), row, strict=True)) for row in db.rows(_HELD[table], id=log)]


def _replace(db: Connection, log: str, due: Rows) -> None:
    for table, rows in due.items():
        db.run(_FORGET[table], id=log)
        if rows and table in (games, tournaments):
            # Positions are unique. A row that holds this one is wrong too, and waits at the end for its batch.
            free = min(db.value(select(func.coalesce(func.min(table.c.position), 0))), 0) - 1
            db.run(update(table).where(table.c.position == rows[0]["position"]).values(position=free))
        db.run_many(insert(table).inline(), rows)
