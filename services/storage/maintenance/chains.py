"""Whether a stored log's hashes hold. It needs no rules, so it serves every kind of log."""

from msgspec import DecodeError, Struct, json
from sqlalchemy import bindparam, select

from ....domain.log.canonical import digest
from ....domain.log.chain import AuditFailure
from ....domain.log.notes import BadNote, note_text
from ....domain.log.record import open_closing, read_closing
from ....domain.log.statements import Seal
from .. import event_store
from ..connection import Connection
from ..schema import logs, seals

_SEAL = select(seals.c.note).where(seals.c.log == bindparam("id"))
_CLOSING = select(logs.c.closing).where(logs.c.id == bindparam("id"))


class _Link(Struct):
    n: int
    prev: str | None


_read_link = json.Decoder(_Link).decode


def checked_lines(db: Connection, log: str) -> list[bytes]:
    """Raises an `AuditFailure` unless each step holds the hash of the one before, and a seal that of its last."""
    lines = event_store.lines(db, log)
    if not lines:
        raise AuditFailure(None, "It has no steps.")
    hashes = [digest(line) for line in lines]
    for n, line in enumerate(lines):
        try:
            link = _read_link(line)
        except (DecodeError, UnicodeError, RecursionError):
            raise AuditFailure(n, f"Step {n} cannot be read.") from None
        if link != _Link(n, hashes[n - 1] if n else None):
            raise AuditFailure(n, f"Step {n} does not follow from the step before it.")
    seal = _seal(db, log)
    if seal and hashes[seal.steps - 1 : seal.steps] != [seal.hash]:
        raise AuditFailure(None, "Its steps are not the ones that were sealed.")
    return lines


def _seal(db: Connection, log: str) -> Seal | None:
    try:
        if note := db.value(_SEAL, id=log):
            return Seal.parse(note_text(note))
        closing = db.value(_CLOSING, id=log)
        return open_closing(read_closing(closing))[1] if closing else None
    except BadNote as error:
        raise AuditFailure(None, f"Its seal cannot be read: {error}.") from None
