"""Reads and writes records. A record is an exported log: its steps as JSON Lines, then a closing line with the seal."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from typing import Any, Self

from msgspec import DecodeError, Struct, json

from ..rules.limits import LONGEST_RECORD_LINE, check_line_count, check_line_lengths
from ..rules.words import abridged
from .canonical import canonical, digest
from .checkpoints import extra_of, open_proof
from .notes import BadNote, Signer, Verifier
from .rotations import KeyHistory
from .statements import Names, Restored, Seal

_STEP_FIELD = re.compile(rb'"(events|prev)"\s*:')
_CLOSING_FIELD = re.compile(rb'"(key|seal|names)"\s*:')


class Closing(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A record's last line, which holds the host's key, the signed seal and the players' names.

    `secret` opens a commitment that no step of this log opens. `proof` is the place in the ledger that the host claims.
    `notices` report restores from a backup while the log was open. `rotations` are the notices of the keys that were
    replaced since it began. With a proof they are its extra data instead, which the first release can pass over.
    """

    key: str
    seal: str
    names: Any
    names_note: str
    secret: str | None = None
    proof: str | None = None
    notices: tuple[str, ...] = ()
    rotations: tuple[str, ...] = ()


class Record(Struct, frozen=True):
    """A record's lines, not yet parsed or checked."""

    lines: Sequence[bytes]
    closing: bytes | None

    @classmethod
    def split(cls, data: bytes) -> Self:
        """Splits a file into its steps and its closing line.

        It raises an `InputError` only if the file exceeds a limit, and leaves all other checks to the audit. A BOM and
        consistent CRLF line ends are removed, because editors add them.
        """
        data = data.removeprefix(BOM_UTF8)
        line_end = b"\r\n" if data.count(b"\r\n") == data.count(b"\n") else b"\n"
        data = data.removesuffix(line_end)
        check_line_count(data.count(line_end) + 1)
        lines = data.split(line_end)
        check_line_lengths(lines, LONGEST_RECORD_LINE, "bytes")
        last = next((n for n in reversed(range(len(lines))) if lines[n].strip()), 0)
        closed = _CLOSING_FIELD.search(lines[last]) and not _STEP_FIELD.search(lines[last])
        return cls(lines[:last], b"\n".join(lines[last:])) if closed else cls(lines, None)

    def __bytes__(self) -> bytes:
        return b"\n".join([*self.lines, self.closing] if self.closing else self.lines) + b"\n"


def is_record(data: bytes) -> bool:
    return data[:64].removeprefix(BOM_UTF8).lstrip().startswith(b"{")


def close(seal: Seal, names: object, signer: Signer, *enclosed: Any, sealed: str | None = None) -> bytes:
    """Makes a signed closing line. `enclosed` are the optional fields of `Closing`, in order.

    `sealed` is the seal as it was signed at the close, perhaps by an earlier key.
    """
    signed = signer.cosign(sealed) if sealed else signer.sign(seal.text)
    note = signer.sign(Names(seal.id, seal.hash, digest(canonical(names))).text)
    return canonical(Closing(str(signer.verifier), signed, names, note, *enclosed))


def read_closing(line: bytes | None) -> Closing:
    if line is None:
        raise BadNote("The record has no closing line with a seal: it is cut off, or the seal was stripped.")
    try:
        closing = json.decode(line, type=Closing)
        respelt = canonical(closing)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise BadNote(f"The closing line cannot be read: {abridged(error)}.") from None
    if respelt != line:
        cause = ": a space or a blank line follows it" if respelt == line.rstrip() else ""
        raise BadNote(f"The closing line is not in canonical form{cause}.")
    return closing


def open_closing(closing: Closing) -> tuple[KeyHistory, Seal, list[Restored]]:
    """Verifies every signature in a closing line. Returns the signer's keys, the seal and the notices of restores."""
    part = "The key"
    try:
        key = Verifier.parse(closing.key)
        part = "The seal"
        seal = Seal.parse(key.open(closing.seal))
        part = "The note on the names"
        names = Names.parse(key.open(closing.names_note))
        part = "A notice of a restore"
        notices = [Restored.parse(key.open(note)) for note in closing.notices]
        part = "The proof of its place in the ledger"
        if closing.proof is not None:
            open_proof(closing.proof, seal.text.encode(), key)
        part = "A notice of a new key"
        history = _key_history(closing, key)
    except BadNote as error:
        raise BadNote(f"{part} does not hold: {error}.") from None
    if names != Names(seal.id, seal.hash, digest(canonical(closing.names))):
        raise BadNote("The names are not the ones that were signed.")
    return history, seal, notices


def _key_history(closing: Closing, key: Verifier) -> KeyHistory:
    extra = extra_of(closing.proof or "")
    try:
        notes = json.decode(extra, type=tuple[str, ...]) if extra else closing.rotations
    except (DecodeError, UnicodeError):
        raise BadNote("it cannot be read") from None
    history = KeyHistory(key, notes)
    if len(history.notes) != len(notes) or (closing.proof and closing.rotations):
        raise BadNote("it is damaged or out of place, or does not lead to the record's key")
    return history
