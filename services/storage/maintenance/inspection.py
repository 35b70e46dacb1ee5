"""Auditing a store while others write to it: its logs, its ledger and its projections."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Table, bindparam, exists, func, select, union

from ....domain.log.chain import Verdict
from ....domain.log.notes import BadNote, Verifier, note_text
from ....domain.log.receipts import Receipts
from ...application.audit.stored_logs import audit_log, signed_here
from ...application.games.records import complete_id
from ...application.host import Host
from ...application.session import ReadSession
from ...files.ledgers import Tree, read_notice
from ...parallel import in_order
from ...problems import Problem
from ...settings import Settings
from .. import event_store, ledger, schema
from ..connection import Connection
from ..scanning import snapshot
from ..schema import games, logs, notices, seals, seats, steps
from .rebuilding import differences

_BATCH = 16
_FEW_BATCHES = 4
_LEAVES = 1000

_OPENED = (
    select(steps.c.position, steps.c.log)
    .where(steps.c.n == 0, steps.c.position > bindparam("after"), steps.c.position <= bindparam("upto"))
    .order_by(steps.c.position)
    .limit(_BATCH)
)
_NEVER_OPENED = union(
    *(
        select(named).where(~exists().where(steps.c.log == named, steps.c.n == 0))
        for named in (logs.c.id, seals.c.log, games.c.id, seats.c.game)
    )
)


class Inspector:
    """`receipts` are by log. Each log is examined as of one moment, and no lock is taken."""

    def __init__(self, host: Host, pinned: Verifier | None, receipts: Mapping[str, Receipts]) -> None:
        self._host = host
        self._pinned = pinned
        self._receipts = receipts

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_a_worker, (self._host.settings, self._pinned and str(self._pinned), self._receipts)

    def count(self) -> int:
        return self._host.read(lambda session: _count(session.db, logs))

    def one(self, prefix: str) -> Verdict:
        with snapshot(self._host.database) as db:
            session = ReadSession(self._host, db)
            try:
                log = complete_id(session, prefix)
            except Problem as problem:
                others = {*self._vouched_for(session), *db.column(select(schema.tournaments.c.id))}
                found = [log for log in others if log.startswith(prefix.lower())]
                if problem.code != "not-found" or len(found) != 1:
                    raise
                [log] = found
            return self._audit(session, log)

    def everything(self) -> Iterator[Verdict]:
        """A verdict on each log, oldest first. Then one with no id for each fault that is no single log's."""
        with closing(in_order(self.batch, self._batches(), few=_FEW_BATCHES)) as results:
            for verdicts in results:
                yield from verdicts
        with snapshot(self._host.database) as db:
            problems = [_fault_in_tree(db), _fault_in_notices(self._host, db), _fault_in_positions(db)]
        yield from (Verdict(None, False, problem=problem) for problem in problems if problem)

    def batch(self, ids: Sequence[str]) -> list[Verdict]:
        with snapshot(self._host.database) as db:
            session = ReadSession(self._host, db)
            verdicts = {log: self._audit(session, log) for log in ids}
            for found in differences(db, ids):
                verdict = verdicts[found.id]
                problem = f"{found.detail} `decklog db rebuild` mends that." if found.due else found.detail
                if verdict.ok or found.kind == "stray":
                    problem = " ".join(filter(None, [verdict.problem, problem]))
                    verdicts[found.id] = replace(verdict, ok=False, problem=problem)
        return list(verdicts.values())

    def _audit(self, session: ReadSession, log: str) -> Verdict:
        return audit_log(session, log, self._pinned, self._receipts.get(log, ()))

    def _vouched_for(self, session: ReadSession) -> list[str]:
        return [log for log, receipts in self._receipts.items() if signed_here(session, receipts)]

    def _batches(self) -> Iterator[list[str]]:
        """Logs that are opened from now on are left out, so that a busy server cannot keep the audit going."""
        with snapshot(self._host.database) as db:
            after, upto = 0, db.value(event_store.LAST_POSITION)
            lost = [
                log for log in self._vouched_for(ReadSession(self._host, db)) if not event_store.lines(db, log, upto=0)
            ]
            stepless = sorted({*db.column(_NEVER_OPENED), *lost})
        while True:
            with self._host.database.reading() as db:
                rows = db.rows(_OPENED, after=after, upto=upto)
            if not rows:
                break
            yield [log for _, log in rows]
            after = rows[-1][0]
        yield from (stepless[start : start + _BATCH] for start in range(0, len(stepless), _BATCH))


def _in_a_worker(settings: Settings, pinned: str | None, receipts: Mapping[str, Receipts]) -> Inspector:
    return Inspector(Host(settings), Verifier.parse(pinned) if pinned else None, receipts)


def _fault_in_tree(db: Connection) -> str | None:
    """Each leaf's signature is checked with its log."""
    tree, stored, subtrees = Tree(), ledger.subtrees(db), 0
    while page := ledger.entries(db, tree.size, _LEAVES):
        for _, leaf, note in page:
            if leaf != tree.size:
                return f"The ledger has a gap: entry {tree.size} is missing."
            try:
                completed = tree.add(note_text(note))
            except BadNote as error:
                return f"Entry {leaf} of the ledger cannot be read: {error}."
            for level, node, due in completed:
                if stored(level, node) != due:
                    return f"The ledger's stored hash over entries {node << level} to {leaf} is not what they give."
            subtrees += len(completed)
    if _count(db, schema.ledger) != subtrees or _count(db, seals) != tree.size:
        return f"The ledger has hashes or seals beyond its {tree.size} entries: an entry was dropped."
    return None


def _fault_in_notices(host: Host, db: Connection) -> str | None:
    if all(read_notice(note, host.signer.verifier) for note in db.column(select(notices.c.note))):
        return None
    return "A notice of a restore is damaged, or is not signed by this host."


def _fault_in_positions(db: Connection) -> str | None:
    """The only trace of an unfinished log that was taken out whole."""
    held, last = _count(db, steps), db.value(event_store.LAST_POSITION)
    return None if held == last else f"The store's steps are numbered up to {last}, and it holds {held}."


def _count(db: Connection, table: Table) -> int:
    return db.value(select(func.count()).select_from(table))
