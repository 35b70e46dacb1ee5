"""The steps of every log, in one order without gaps."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, insert, select

from .connection import Connection
from .schema import steps

_ALL = 2**31 - 1
_LINES = (
    select(steps.c.line)
    .where(steps.c.log == bindparam("log"), steps.c.n > bindparam("after"), steps.c.n <= bindparam("upto"))
    .order_by(steps.c.n)
)
_POSITION = select(steps.c.position).where(steps.c.log == bindparam("log"), steps.c.n == bindparam("n"))
_APPEND = insert(steps).inline()
LAST_POSITION = select(func.coalesce(func.max(steps.c.position), 0))


def lines(db: Connection, log: str, after: int = -1, upto: int = _ALL) -> list[bytes]:
    return db.column(_LINES, log=log, after=min(after, _ALL), upto=min(upto, _ALL))


def position(db: Connection, log: str, n: int) -> int:
    return db.value(_POSITION, log=log, n=n)


def append(db: Connection, after_position: int, new: Sequence[tuple[str, int, bytes]]) -> None:
    """Takes (log, n, line). Only the writer knows the last position."""
    numbered = enumerate(new, after_position + 1)
    db.run_many(_APPEND, [{"position": at, "log": log, "n": n, "line": line} for at, (log, n, line) in numbered])
