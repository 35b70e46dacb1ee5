"""Audits a store's logs, ledger and projections, while others may write to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from msgspec.structs import replace
from sqlalchemy import Table, bindparam, exists, func, select, union

from ....domain.log.chain import Verdict
from ....domain.log.notes import BadNote, Verifier, note_text
from ....domain.log.receipts import Receipts
from ....domain.log.rotations import KeyHistory
from ...application import proofs
from ...application.audit.stored_logs import audit_log, signed_here
from ...application.games.records import complete_id
from ...application.session import ReadSession
from ...application.streams import StoredSeason, StoredTournament
from ...files.ledgers import MerkleTree, read_notice
from ...parallel import in_order
from ...problems import Problem
from .. import event_store, schema
from ..connection import Connection
from ..ledger import LAST_NUMBER, SqlLedger
from ..schema import games, logs, seals, seats, steps
from ..sql_store import SqlHost, SqlRepositories
from .rebuilding import differences

_BATCH = 16
_FEW_BATCHES = 4
_LEAVES = 1000

_FIRST_STEP = (steps.c.n == 0) & steps.c.log.not_in(select(schema.staged_logs.c.id))
_CREATED = (
    select(steps.c.position, steps.c.log)
    .where(_FIRST_STEP, steps.c.position > bindparam("after"), steps.c.position <= bindparam("upto"))
    .order_by(steps.c.position)
    .limit(_BATCH)
)
_WITHOUT_STEPS = union(
    *(
        select(named).where(~exists().where(steps.c.log == named, steps.c.n == 0))
        for named in (logs.c.id, seals.c.log, games.c.id, seats.c.game)
    )
)


# Logs with steps but no row in `logs`. Each gets its own verdict, so it must not also count as a gap.
_NEVER_LISTED = select(func.count()).where(_FIRST_STEP, ~exists().where(logs.c.id == steps.c.log))


class StoreAuditor:
    """Audits stored logs, each in a consistent read and without any lock. `receipts` are by log."""

    def __init__(self, host: SqlHost, pinned: Verifier | None, receipts: Mapping[str, Receipts]) -> None:
        self._host = host
        self._pinned = pinned and str(pinned)  # As text, it can be sent to a worker process.
        self._receipts = receipts

    def count(self) -> int:
        with self._host.store.database.reading() as db:
            return _count(db, logs)

    def one(self, prefix: str) -> Verdict:
        return self._host.read(
            lambda session: self._audit(session, self._complete_id(session, prefix)), consistent=True
        )

    def everything(self) -> Iterator[Verdict]:
        """Yields a verdict on each log, oldest first, then one without an id for each failure of the whole store."""
        with closing(in_order(self.batch, self._batches(), few=_FEW_BATCHES)) as results:
            for verdicts in results:
                yield from verdicts
        keys = self._host.read(proofs.key_history)
        with self._host.store.database.reading(consistent=True) as db:
            problems = [_problem_in_tree(db), _problem_in_notices(db, keys), _problem_in_numbers(db)]
        yield from (Verdict(None, False, problem=problem) for problem in problems if problem)

    def batch(self, ids: Sequence[str]) -> list[Verdict]:
        return self._host.read(lambda session: self._audit_with_projections(session, ids), consistent=True)

    def _audit_with_projections(self, session: ReadSession, ids: Sequence[str]) -> list[Verdict]:
        verdicts = {log: self._audit(session, log) for log in ids}
        for found in differences(_connection(session), ids):
            verdict = verdicts[found.id]
            problem = f"{found.detail} `decklog db rebuild` repairs that." if found.expected else found.detail
            if verdict.ok or found.kind == "stray":
                problem = " ".join(filter(None, [verdict.problem, problem]))
                verdicts[found.id] = replace(verdict, ok=False, problem=problem)
        return list(verdicts.values())

    def _audit(self, session: ReadSession, log: str) -> Verdict:
        pinned = Verifier.parse(self._pinned) if self._pinned else None
        return audit_log(session, log, pinned, self._receipts.get(log, ()))

    def _complete_id(self, session: ReadSession, prefix: str) -> str:
        """Expands the id prefix of a stored log, or of a missing one for which this host signed a receipt."""
        try:
            return complete_id(session, prefix)
        except Problem as problem:
            signed = {log for log in self._with_receipts(session) if log.startswith(prefix.lower())}
            found = signed.union(*(session.ids_starting(kind, prefix) for kind in (StoredTournament, StoredSeason)))
            if problem.code != "not-found" or len(found) != 1:
                raise
            return found.pop()

    def _with_receipts(self, session: ReadSession) -> list[str]:
        return [log for log, receipts in self._receipts.items() if signed_here(session, receipts)]

    def _without_steps(self, session: ReadSession) -> list[str]:
        lost = [log for log in self._with_receipts(session) if not session.lines(log, upto=0)]
        return sorted({*_connection(session).column(_WITHOUT_STEPS), *lost})

    def _batches(self) -> Iterator[list[str]]:
        """Yields the logs' ids in batches. Newer logs are left out, so that the audit ends even on a busy server."""
        database, stepless = self._host.store.database, self._host.read(self._without_steps, consistent=True)
        with database.reading() as db:
            after, upto = 0, db.value(event_store.LAST_POSITION)
        while True:
            with database.reading() as db:
                rows = db.rows(_CREATED, after=after, upto=upto)
            if not rows:
                break
            yield [log for _, log in rows]
            after = rows[-1][0]
        yield from (stepless[start : start + _BATCH] for start in range(0, len(stepless), _BATCH))


def _problem_in_tree(db: Connection) -> str | None:
    """Checks the ledger's stored hashes. Each leaf's signature is checked with its log."""
    tree, ledger, subtrees = MerkleTree(), SqlLedger(db), 0
    while page := ledger.entries(tree.size, _LEAVES):
        for _, leaf, note in page:
            if leaf != tree.size:
                return f"The ledger has a gap: entry {tree.size} is missing."
            try:
                completed = tree.add(note_text(note))
            except BadNote as error:
                return f"Entry {leaf} of the ledger cannot be read: {error}."
            for level, node, expected in completed:
                if ledger.subtree(level, node) != expected:
                    return f"The ledger's stored hash over entries {node << level} to {leaf} does not match them."
            subtrees += len(completed)
    if _count(db, schema.ledger) != subtrees or _count(db, seals) != tree.size:
        return f"The ledger has hashes or seals beyond its {tree.size} entries: an entry was dropped."
    return None


def _problem_in_notices(db: Connection, keys: KeyHistory) -> str | None:
    if all(note in keys.notes or read_notice(note, keys) for note in SqlLedger(db).notices()):
        return None
    return "A notice of a restore or of a new key is damaged, or is not signed by this host."


def _problem_in_numbers(db: Connection) -> str | None:
    """Checks for a gap in the log numbers, which is the only trace of an unfinished log that was deleted whole."""
    numbered = select(func.count(logs.c.number))
    held = db.value(numbered) + db.value(_NEVER_LISTED)
    return (
        None
        if held >= (last := db.value(LAST_NUMBER))
        else f"The store's logs are numbered up to {last}, and it holds {held}."
    )


def _connection(session: ReadSession) -> Connection:
    assert isinstance(session.store, SqlRepositories)
    return session.store.db


def _count(db: Connection, table: Table) -> int:
    return db.value(select(func.count()).select_from(table))
