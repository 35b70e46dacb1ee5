"""The ledger's Merkle tree, and the sequencer that appends to it."""

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

from ...domain.log import merkle
from ...domain.log.notes import note_text
from .connection import Connection
from .schema import hidden_games, host, ledger, logs, notices, seal_queue, seals, steps

_SIZE = select(func.coalesce(func.max(seals.c.leaf) + 1, 0))
_SUBTREE = select(ledger.c.hash).where(ledger.c.level == bindparam("level"), ledger.c.node == bindparam("node"))
_ENTRY = select(seals.c.leaf, seals.c.note).where(seals.c.log == bindparam("log"))
_ENTRIES = select(seals).where(seals.c.leaf >= bindparam("start")).order_by(seals.c.leaf).limit(bindparam("limit"))
_ADD_SUBTREE, _ADD_SEAL = insert(ledger).inline(), insert(seals).inline()
_NOTICES = select(notices.c.note).order_by(notices.c.number)
_POSITIONS = select(steps.c.position).where(steps.c.log == bindparam("log")).limit(1)
_FIRST, _LAST = (_POSITIONS.order_by(order).scalar_subquery() for order in (steps.c.n, steps.c.n.desc()))
_NOTICES_SINCE = _NOTICES.where(notices.c.position >= _FIRST)
_NOTICES_DURING = _NOTICES_SINCE.where(notices.c.position < _LAST)
_NEXT_NOTICE = select(func.coalesce(func.max(notices.c.number) + 1, 0))
KEY = select(host.c.key)


class SqlLedger:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def size(self) -> int:
        return self._db.value(_SIZE)

    def subtree(self, level: int, node: int) -> bytes:
        """A subtree that is missing from a damaged store makes a proof that fails."""
        return self._db.value(_SUBTREE, level=level, node=node) or b""

    def entry(self, log: str) -> tuple[int, str] | None:
        return self._db.row(_ENTRY, log=log)

    def entries(self, start: int, limit: int) -> list[tuple[str, int, str]]:
        return self._db.rows(_ENTRIES, start=start, limit=limit)

    def notices(self, during: str | None = None) -> list[str]:
        return self._db.column(_NOTICES) if during is None else self._db.column(_NOTICES_DURING, log=during)

    def notices_since(self, log: str) -> list[str]:
        return self._db.column(_NOTICES_SINCE, log=log)

    def key(self) -> str | None:
        return self._db.value(KEY)

    def announce(self, position: int, note: str) -> None:
        """Publishes a notice. `position` is that of the last step before it."""
        self._db.run(insert(notices).inline(), number=self._db.value(_NEXT_NOTICE), position=position, note=note)

    def append(self, new: list[tuple[str, str]]) -> None:
        """Takes (log, seal). Only the sequencer may call it."""
        completed: dict[tuple[int, int], bytes] = {}
        leaves = [{"log": log, "leaf": leaf, "note": note} for leaf, (log, note) in enumerate(new, self.size())]

        def subtree(level: int, node: int) -> bytes:
            return completed.get((level, node)) or self.subtree(level, node)

        for each in leaves:
            for level, node, value in merkle.completed_by(subtree, each["leaf"], note_text(each["note"]).encode()):
                completed[level, node] = value
        hashes = [{"level": level, "node": node, "hash": value} for (level, node), value in completed.items()]
        self._db.in_bulk(_ADD_SUBTREE, hashes)
        self._db.in_bulk(_ADD_SEAL, leaves)


_QUEUED = select(seal_queue.c.note).where(seal_queue.c.log == bindparam("log"))
_SEALED_AT = select(steps.c.position).where(steps.c.log == seal_queue.c.log, steps.c.n == seal_queue.c.n)
_READY = select(seal_queue.c.log, seal_queue.c.note).where(~exists().where(hidden_games.c.game == seal_queue.c.log))
_READY_IN_ORDER = _READY.order_by(_SEALED_AT.scalar_subquery())
_ENQUEUE = insert(seal_queue).inline()
_DEQUEUE = delete(seal_queue).where(seal_queue.c.log == bindparam("log"))
_CREATED_AT = select(steps.c.position).where(steps.c.log == logs.c.id, steps.c.n == 0)
_UNNUMBERED = select(logs.c.id).where(logs.c.number.is_(None))
_UNNUMBERED_IN_ORDER = _UNNUMBERED.order_by(_CREATED_AT.scalar_subquery())
_NUMBER = update(logs).where(logs.c.id == bindparam("log")).values(number=bindparam("given"))
_HAS_WORK = select(_READY.exists() | _UNNUMBERED.exists())
LAST_NUMBER = select(func.coalesce(func.max(logs.c.number), 0))


class SqlSequencer:
    """Numbers only what has been committed, so a reader who follows its numbers can skip no late commit."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def enqueue(self, log: str, n: int, seal: str) -> None:
        self._db.in_bulk(_ENQUEUE, [{"log": log, "n": n, "note": seal}])

    def queued(self, log: str) -> str | None:
        return self._db.value(_QUEUED, log=log)

    def has_work(self) -> bool:
        return bool(self._db.value(_HAS_WORK))

    def run(self) -> None:
        db = self._db
        if ready := db.rows(_READY_IN_ORDER):
            SqlLedger(db).append(ready)
            db.run_many(_DEQUEUE, [{"log": log} for log, _ in ready])
        if new := db.column(_UNNUMBERED_IN_ORDER):
            db.run_many(_NUMBER, [{"log": log, "given": n} for n, log in enumerate(new, db.value(LAST_NUMBER) + 1)])
