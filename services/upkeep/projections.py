"""Holding the tables `games` and `seats` against the steps, and mending them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Select, bindparam, delete, func, insert, select, union, update

from ...domain.log.chain import Flaw, read_header
from ...domain.table.events import Created
from ...domain.table.evolve import fold
from ..hosting import lobby
from ..hosting.hosted import Hosted
from ..store.connection import Connection
from ..store.database import Database
from ..store.scanning import snapshot
from ..store.schema import games, logs, seats, steps
from .chains import checked_lines

# So few that a server's moves hardly wait, even when every game of a batch is replayed under the write lock.
_BATCH = 16

_ID = bindparam("id")
_LOG = select(logs.c.secret, logs.c.source).where(logs.c.id == _ID)
_FIRST_POSITION = select(func.min(steps.c.position)).where(steps.c.log == _ID, steps.c.n == 0)
_GAME = select(games).where(games.c.id == _ID)
_SEATS = select(seats).where(seats.c.game == _ID).order_by(seats.c.seat)
_FORGET = delete(games).where(games.c.id == _ID), delete(seats).where(seats.c.game == _ID)
_ADD_GAME, _ADD_SEAT = insert(games).inline(), insert(seats).inline()
_LOWEST = select(func.coalesce(func.min(games.c.position), 0))
_MOVE_ASIDE = update(games).where(games.c.position == bindparam("taken")).values(position=bindparam("free"))

Kind = Literal["wrong", "missing", "stray", "damaged"]


class Rows(Struct, frozen=True):
    """All that the projections say of one id: for a game, one row of `games`."""

    games: list[dict[str, Any]]
    seats: list[dict[str, Any]]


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
        with database.connect() as db:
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
        except Flaw as flaw:
            yield Difference(log, "damaged", flaw.problem, None)
            continue
        held = Rows(_records(db, _GAME, log), _records(db, _SEATS, log))
        if held == due:
            continue
        if not due.games:
            yield Difference(log, "stray", "The lobby has rows for it, but no game has this id.", due)
        elif not held.games:
            yield Difference(log, "missing", "The game is not in the lobby.", due)
        else:
            names = [name for name, value in held.games[0].items() if value != due.games[0][name]]
            names += ["seats"] if held.seats != due.seats else []
            yield Difference(log, "wrong", f"The lobby differs from the steps in: {', '.join(names)}.", due)


def rebuild(database: Database, ids: Sequence[str]) -> list[Finding]:
    """Mends one batch in one commit. The write lock is taken only if something is amiss."""
    with snapshot(database) as db:
        found = list(differences(db, ids))
    if any(difference.due for difference in found):
        with database.connect(writing=True) as db:
            # They may have moved on since the snapshot.
            found = list(differences(db, [difference.id for difference in found]))
            for difference in found:
                if difference.due:
                    _replace(db, difference.id, difference.due)
    return [Finding(each.id, each.kind, each.detail, mended=each.due is not None) for each in found]


def _ids(after: str | None) -> Select[Any]:
    parts = []
    for column in (logs.c.id, games.c.id, seats.c.game):
        part = select(column.label("id")).distinct().order_by(column).limit(_BATCH)
        parts.append(select((part if after is None else part.where(column > after)).subquery()))
    every = union(*parts).subquery()
    return select(every.c.id).order_by(every.c.id).limit(_BATCH)


def _derived(db: Connection, log: str) -> Rows:
    """From the steps alone, past every cache."""
    beside, position = db.row(_LOG, id=log), db.value(_FIRST_POSITION, id=log)
    if beside is None:
        if position is not None:
            raise Flaw(None, "It has steps, but is not in the list of logs.")
        return Rows([], [])
    lines = checked_lines(db, log)
    if read_header(lines[0]).type != Created.__struct_config__.tag:
        return Rows([], [])
    try:
        hosted = Hosted(fold(lines), beside[0], imported=beside[1] is not None)
        rows = Rows([lobby.row_of(hosted, position)], lobby.seats_of(hosted))
    except Flaw:
        raise
    except Exception:
        # Replaying trusts the steps, so damaged ones can fail it in any way.
        raise Flaw(None, "Its steps cannot be replayed.") from None
    if hosted.table.id != log:
        raise Flaw(None, f"Its steps are those of game {hosted.table.id}.")
    return rows


def _records(db: Connection, query: Select[Any], log: str) -> list[dict[str, Any]]:
    return [dict(zip(query.selected_columns.keys(), row, strict=True)) for row in db.rows(query, id=log)]


def _replace(db: Connection, log: str, due: Rows) -> None:
    for statement in _FORGET:
        db.run(statement, id=log)
    for row in due.games:
        # Positions are unique. A row that holds this one is wrong too, and waits at the lobby's end for its batch.
        db.run(_MOVE_ASIDE, taken=row["position"], free=min(db.value(_LOWEST), 0) - 1)
        db.run(_ADD_GAME, **row)
    db.run_many(_ADD_SEAT, due.seats)
