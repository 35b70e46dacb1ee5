"""Checks a stored log's hashes and seal, without judging its moves."""

from ....domain.log.chain import AuditFailure, Chain
from ....domain.log.notes import BadNote, note_text
from ....domain.log.record import Record, open_closing, read_closing
from ....domain.log.statements import Seal
from ...application.model import LogMetadata
from ...application.ports import Repositories
from ...application.streams import KINDS


def checked_lines(store: Repositories, log: str, metadata: LogMetadata) -> tuple[list[bytes], int | None]:
    """Returns the log's steps, and the uptime at the last. Raises an `AuditFailure` if its chain is broken."""
    lines, uptime = store.events.tail(log, -1)
    if not lines or metadata.kind not in KINDS:
        raise AuditFailure(None, "It is of no known kind." if lines else "It has no steps.")
    chain = Chain(Record(lines, None), KINDS[metadata.kind].decoder(lines[0]))
    chain.check_steps(_seal(store, log, metadata))
    return lines, uptime


def _seal(store: Repositories, log: str, metadata: LogMetadata) -> Seal | None:
    try:
        entry = store.ledger.entry(log)
        if note := entry[1] if entry else store.sequencer.queued(log):
            return Seal.parse(note_text(note))
        return open_closing(read_closing(metadata.closing))[1] if metadata.closing else None
    except BadNote as error:
        raise AuditFailure(None, f"Its seal cannot be read: {error}.") from None
