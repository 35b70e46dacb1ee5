"""The steps of every log, and the snapshots of long ones."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs
from sqlalchemy import CTE, ColumnElement, bindparam, delete, func, insert, literal_column, select

from ..application.model import LogMetadata
from ..application.ports import LAST_STEP
from ..application.streams import NO_STEPS, Append
from .connection import Connection, given
from .projections import inline
from .schema import logs, snapshots, staged_logs, steps

LAST_POSITION = select(func.coalesce(func.max(steps.c.position), 0))
STEP_COUNT = select(func.count()).select_from(steps)


def has_moved(expected: CTE) -> ColumnElement[bool]:
    """Makes the condition that the log in a row of (log, n) is at another version than `n`."""
    version = select(func.max(steps.c.n)).where(steps.c.log == expected.c.log).scalar_subquery()
    return func.coalesce(version, literal_column(str(NO_STEPS))) != expected.c.n


_ADD_LOG = insert(logs)
_UNSTAGE = delete(staged_logs).where(staged_logs.c.id == bindparam("log"))
_BYTEWISE = {"sqlite": (">=", "<="), "postgresql": ("~>=~", "~<=~")}
_LOG = steps.c.log == bindparam("log")
_METADATA_COLUMNS = "kind", "secret", "lineups", "source", "closing", "creator", "warnings"
_METADATA = select(*logs.c[_METADATA_COLUMNS]).where(logs.c.id == bindparam("log"))
_METADATA_OF = select(logs.c.id, *logs.c[_METADATA_COLUMNS]).where(logs.c.id.in_(bindparam("logs", expanding=True)))
_TAIL = select(steps.c.line, steps.c.uptime).where(_LOG, steps.c.n > bindparam("after")).order_by(steps.c.n)
_LINES = _TAIL.with_only_columns(steps.c.line).where(steps.c.n <= bindparam("upto"))
_POSITION = select(steps.c.position).where(_LOG, steps.c.n == bindparam("n"))
_EXPECTED = given(steps.c.log, steps.c.n)
_MOVED = select(_EXPECTED.c.log).where(has_moved(_EXPECTED))
_APPEND = insert(steps).values({name: bindparam(name) for name in ("log", "n", "line", "uptime")}).inline()


def _rows(log: str, first: int, lines: Sequence[bytes]) -> list[dict[str, Any]]:
    return [{"log": log, "n": n, "line": line, "uptime": None} for n, line in enumerate(lines, first)]


def _columns_of(metadata: LogMetadata) -> dict[str, Any]:
    return dict(zip(_METADATA_COLUMNS, structs.astuple(metadata), strict=True))


class SqlEventStore:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def metadata(self, log: str) -> LogMetadata | None:
        row = self._db.row(_METADATA, log=log)
        return LogMetadata(*row) if row else None

    def metadata_of(self, logs: Sequence[str]) -> dict[str, LogMetadata]:
        return {log: LogMetadata(*row) for log, *row in self._db.rows(_METADATA_OF, logs=logs)}

    def lines(self, log: str, after: int = NO_STEPS, upto: int = LAST_STEP) -> list[bytes]:
        return self._db.column(_LINES, log=log, after=min(after, LAST_STEP), upto=min(upto, LAST_STEP))

    def tail(self, log: str, after: int) -> tuple[list[bytes], int | None]:
        rows = self._db.rows(_TAIL, log=log, after=after)
        return [line for line, _ in rows], rows[-1][1] if rows else None

    def moved(self, versions: Mapping[str, int]) -> set[str]:
        return {log for (log,) in self._db.in_bulk(_MOVED, [{"log": log, "n": n} for log, n in versions.items()])}

    def position(self, log: str, n: int) -> int:
        return self._db.value(_POSITION, log=log, n=n)

    def ids_starting(self, kind: str, prefix: str) -> list[str]:
        above, below = (logs.c.id.bool_op(each) for each in _BYTEWISE[self._db.dialect])
        starting = above(prefix.ljust(32, "0")) & below(prefix.ljust(32, "f"))
        return self._db.column(select(logs.c.id).where(starting, logs.c.kind == kind).limit(2))

    def ids_of(self, kind: str) -> list[str]:
        return sorted(self._db.column(select(logs.c.id).where(logs.c.kind == kind)))

    def stage(self, log: str, first: int, lines: Sequence[bytes]) -> None:
        if first == 0:
            self._db.run(insert(staged_logs), id=log)
        self._db.in_bulk(_APPEND, _rows(log, first, lines))

    def append(self, appends: Sequence[Append[Any]]) -> None:
        new = [each.after for each in appends if each.before is None]
        self._db.run_many(_ADD_LOG, [{"id": each.state.id, **_columns_of(each.metadata)} for each in new])
        self._db.run_many(
            _UNSTAGE, [{"log": each.after.state.id} for each in appends if not each.before and each.first]
        )
        rows = []
        for append in appends:
            rows += _rows(append.after.state.id, append.first, append.lines)
            rows[-1]["uptime"] = append.after.uptime
        self._db.in_bulk(_APPEND, rows)
        inline.update(self._db, appends)


_BLOCK = 1024
_OF_LOG = snapshots.c.log == bindparam("log")
_LATEST = (
    select(snapshots.c.data, steps.c.line)
    .join_from(snapshots, steps, (steps.c.log == snapshots.c.log) & (steps.c.n == snapshots.c.n))
    .where(_OF_LOG, snapshots.c.n <= bindparam("upto"))
    .order_by(snapshots.c.n.desc())
    .limit(1)
)
_FIRST_IN_BLOCK = select(func.min(snapshots.c.n)).where(_OF_LOG, snapshots.c.n >= bindparam("start")).scalar_subquery()
_ADD_SNAPSHOT = insert(snapshots).inline()
_THIN_OUT = delete(snapshots).where(
    _OF_LOG, snapshots.c.n >= bindparam("start"), (snapshots.c.n > _FIRST_IN_BLOCK) | (snapshots.c.n >= bindparam("n"))
)


class SqlSnapshotStore:
    """Keeps the first and the latest snapshot of each 1,024 steps, so that no step is far from an earlier one."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def latest(self, log: str, upto: int) -> tuple[bytes, bytes] | None:
        return self._db.row(_LATEST, log=log, upto=upto)

    def add(self, log: str, n: int, data: bytes) -> None:
        self._db.run(_THIN_OUT, log=log, n=n, start=n - n % _BLOCK)
        self._db.in_bulk(_ADD_SNAPSHOT, [{"log": log, "n": n, "data": data}])
