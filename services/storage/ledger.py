"""The ledger: the text of every seal made here, in order, as the leaves of one Merkle tree."""

from functools import partial

from sqlalchemy import bindparam, func, insert, select

from ...domain.log import merkle
from ...domain.log.notes import note_text
from .connection import Connection
from .schema import ledger, seals

_SIZE = select(func.coalesce(func.max(seals.c.leaf) + 1, 0))
_SUBTREE = select(ledger.c.hash).where(ledger.c.level == bindparam("level"), ledger.c.node == bindparam("node"))
_SEAL = select(seals.c.leaf, seals.c.note).where(seals.c.log == bindparam("log"))
_ENTRIES = select(seals).where(seals.c.leaf >= bindparam("start")).order_by(seals.c.leaf).limit(bindparam("limit"))
_ADD_SEAL = insert(seals).inline()
_ADD_SUBTREE = insert(ledger).inline()


def size(db: Connection) -> int:
    return db.value(_SIZE)


def subtrees(db: Connection) -> merkle.Subtrees:
    return partial(_subtree, db)


def seal_of(db: Connection, log: str) -> tuple[int, str] | None:
    """Its leaf's index, and its note."""
    row = db.row(_SEAL, log=log)
    return row and (row[0], row[1])


def entries(db: Connection, start: int, limit: int) -> list[tuple[str, int, str]]:
    """(log, leaf, note), in the order in which the logs were closed."""
    return db.rows(_ENTRIES, start=start, limit=limit)


def append(db: Connection, log: str, note: str) -> None:
    leaf = size(db)
    completed = merkle.completed_by(subtrees(db), leaf, note_text(note).encode())
    db.run_many(_ADD_SUBTREE, [{"level": level, "node": node, "hash": value} for level, node, value in completed])
    db.run(_ADD_SEAL, log=log, leaf=leaf, note=note)


def _subtree(db: Connection, level: int, node: int) -> bytes:
    """A subtree that is missing from a damaged store makes a proof that fails."""
    return db.value(_SUBTREE, level=level, node=node) or b""
