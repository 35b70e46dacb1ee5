"""What the host signs about its ledger: checkpoints, proofs, and the closing line of a record."""

from msgspec import Struct

from ...domain.log import merkle
from ...domain.log.canonical import canonical
from ...domain.log.checkpoints import Checkpoint, write_proof
from ...domain.log.notes import BadNote, note_text, to_base64
from ...domain.log.record import close
from ...domain.log.rotations import KeyHistory, read_rotation
from ...domain.log.statements import Restored, Seal
from ...domain.rules.words import quoted
from ..answers import LedgerEntry, LedgerHead
from ..problems import Problem
from .host import SealPending
from .session import ID, ReadSession


class Inclusion(LedgerEntry, frozen=True):
    """Proves that an entry is in the ledger. `proof` is a C2SP tlog-proof."""

    proof: str


class Consistency(Struct, frozen=True):
    """Proves that the ledger has only grown. `proof` is a list of hashes in base64."""

    old: int
    new: int
    proof: list[str]


def checkpoint(session: ReadSession, size: int) -> str:
    signer = session.signer
    return signer.sign(Checkpoint(signer.verifier.name, size, merkle.root(session.store.ledger.subtree, size)).text)


def key_history(session: ReadSession) -> KeyHistory:
    return KeyHistory(session.signer.verifier, session.store.ledger.notices())


def head(session: ReadSession) -> LedgerHead:
    size, notes = session.store.ledger.size(), session.store.ledger.notices()
    return LedgerHead(size, checkpoint(session, size), [_renewed(session, note) for note in notes])


def entries(session: ReadSession, start: int, limit: int) -> list[LedgerEntry]:
    return [LedgerEntry(leaf, log, note_text(note)) for log, leaf, note in session.store.ledger.entries(start, limit)]


def seal_of(session: ReadSession, log: str) -> tuple[int | None, str] | None:
    """Returns a log's leaf and its signed seal. On a hidden board it has no leaf yet."""
    # The sequencer moves a seal from the queue to the ledger, so asking in this order cannot miss it.
    if (queued := session.store.sequencer.queued(log)) is None:
        return session.store.ledger.entry(log)
    if not session.store.tournaments.hiding(log):
        raise SealPending
    return None, queued


def inclusion(session: ReadSession, log: str, size: int | None = None) -> Inclusion:
    """Proves an entry against the ledger as it was at `size`, or as it is now."""
    leaf, note = (seal_of(session, log) if ID.fullmatch(log) else None) or (None, "")
    if leaf is None:
        raise Problem("not-found", f"The ledger has no entry for {quoted(log)}: it has not been closed here.")
    size = _size(session, size)
    if leaf >= size:
        raise Problem("malformed", f"It is entry {leaf}, so a ledger of {size} entries did not hold it yet.")
    return Inclusion(leaf, log, note_text(note), _proof(session, leaf, size))


def consistency(session: ReadSession, old: int, new: int | None = None) -> Consistency:
    new = _size(session, new)
    if not 0 < old <= new:
        raise Problem("malformed", f"The old size is from 1 to the new one, {new}.")
    return Consistency(old, new, list(map(to_base64, merkle.prove_consistency(session.store.ledger.subtree, old, new))))


def open_stored(session: ReadSession, note: str) -> str:
    """Returns the text of a note that this host signed, with its present key or an earlier one."""
    try:
        return session.signer.verifier.open(note)
    except BadNote:
        return key_history(session).open(note)


def closing_line(session: ReadSession, seal: Seal, names: object, secret: str | None, *, ended: bool) -> bytes:
    """Makes a record's last line.

    A log that has `ended` here gets the seal that was made then, since a fresh one would vouch for any later change.
    Its proof is against the ledger just after its entry, so that every export under one key has the same bytes.
    """
    signer, ledger = session.signer, session.store.ledger
    leaf, sealed = (ended and seal_of(session, seal.id)) or (None, None)
    if sealed:
        seal = Seal.parse(open_stored(session, sealed))
    since = ledger.notices_since(seal.id)
    during = ledger.notices(during=seal.id) if since else ()
    restores = tuple(_renewed(session, note) for note in during if not read_rotation(note))
    rotations = tuple(KeyHistory(signer.verifier, since).notes)
    if leaf is None:
        return close(seal, names, signer, secret, None, restores, rotations, sealed=sealed)
    proof = _proof(session, leaf, leaf + 1, canonical(rotations) if rotations else b"")
    return close(seal, names, signer, secret, proof, restores, sealed=sealed)


def _renewed(session: ReadSession, note: str) -> str:
    """Adds the present key's signature to a notice of a restore. Any other note, or a damaged one, stays as it is."""
    try:
        Restored.parse(open_stored(session, note))
    except BadNote:
        return note
    return session.signer.cosign(note)


def _proof(session: ReadSession, leaf: int, size: int, extra: bytes = b"") -> str:
    hashes = merkle.prove_inclusion(session.store.ledger.subtree, leaf, size)
    return write_proof(leaf, hashes, checkpoint(session, size), extra)


def _size(session: ReadSession, wanted: int | None) -> int:
    size = session.store.ledger.size()
    if wanted is not None and wanted > size:
        raise Problem("malformed", f"The ledger has {size} entries, not {wanted}.")
    return size if wanted is None else wanted
