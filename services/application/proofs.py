"""What the host signs about its ledger: checkpoints, proofs, and notices of a restore."""

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from ...domain.log import merkle
from ...domain.log.checkpoints import Checkpoint, write_proof
from ...domain.log.notes import note_text, to_base64
from ...domain.log.record import close
from ...domain.log.statements import Seal
from ...domain.rules.words import quoted
from ..answers import LedgerEntry, LedgerHead
from ..problems import Problem
from ..storage import ledger
from ..storage.schema import notices, steps
from .session import ID, ReadSession

_NOTICES = select(notices.c.note).order_by(notices.c.number)
_BEGAN = select(steps.c.position).where(steps.c.log == bindparam("log"), steps.c.n == 0).scalar_subquery()
_LATEST = select(func.max(steps.c.position)).where(steps.c.log == bindparam("log")).scalar_subquery()
_NOTICES_DURING = _NOTICES.where(notices.c.position >= _BEGAN, notices.c.position < _LATEST)


class Inclusion(LedgerEntry, frozen=True):
    """`proof` is a C2SP tlog-proof."""

    proof: str


class Consistency(Struct, frozen=True):
    """`proof` is a list of hashes in base64."""

    old: int
    new: int
    proof: list[str]


def checkpoint(session: ReadSession, size: int) -> str:
    signer = session.host.signer
    return signer.sign(Checkpoint(signer.verifier.name, size, merkle.root(ledger.subtrees(session.db), size)).text)


def head(session: ReadSession) -> LedgerHead:
    size = ledger.size(session.db)
    return LedgerHead(size, checkpoint(session, size), session.db.column(_NOTICES))


def entries(session: ReadSession, start: int, limit: int) -> list[LedgerEntry]:
    return [LedgerEntry(leaf, log, note_text(note)) for log, leaf, note in ledger.entries(session.db, start, limit)]


def inclusion(session: ReadSession, log: str, size: int | None = None) -> Inclusion:
    """Against the ledger as it was at `size`, or as it is now."""
    sealed = ledger.seal_of(session.db, log) if ID.fullmatch(log) else None
    if sealed is None:
        raise Problem("not-found", f"The ledger has no entry for {quoted(log)}: it has not been closed here.")
    (leaf, note), size = sealed, _size(session, size)
    if leaf >= size:
        raise Problem("malformed", f"It is entry {leaf}, so a ledger of {size} entries did not hold it yet.")
    hashes = merkle.prove_inclusion(ledger.subtrees(session.db), leaf, size)
    return Inclusion(leaf, log, note_text(note), write_proof(leaf, hashes, checkpoint(session, size)))


def consistency(session: ReadSession, old: int, new: int | None = None) -> Consistency:
    new = _size(session, new)
    if not 0 < old <= new:
        raise Problem("malformed", f"The old size is from 1 to the new one, {new}.")
    return Consistency(old, new, list(map(to_base64, merkle.prove_consistency(ledger.subtrees(session.db), old, new))))


def closing_line(session: ReadSession, seal: Seal, names: object, secret: str | None, *, ended: bool) -> bytes:
    """A log that has `ended` here gets the seal that was made then: a fresh one would vouch for any later change.

    Its proof is against the ledger just after its entry, so that every export has the same bytes.
    """
    signer, proof = session.host.signer, None
    if ended and (kept := ledger.seal_of(session.db, seal.id)):
        seal, proof = Seal.parse(signer.verifier.open(kept[1])), inclusion(session, seal.id, kept[0] + 1).proof
    return close(seal, names, signer, secret, proof, tuple(session.db.column(_NOTICES_DURING, log=seal.id)))


def _size(session: ReadSession, wanted: int | None) -> int:
    size = ledger.size(session.db)
    if wanted is not None and wanted > size:
        raise Problem("malformed", f"The ledger has {size} entries, not {wanted}.")
    return size if wanted is None else wanted
