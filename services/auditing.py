"""Auditing a file of any kind. It needs no store, and no key but the one that the user pins."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..domain.formats.logbooks import read_logbooks
from ..domain.formats.text import decode_text
from ..domain.log.chain import Verdict
from ..domain.log.notes import BadNote, Verifier
from ..domain.log.record import Record, is_record
from ..domain.rules.refusal import Fault
from ..domain.table.audit import SCRIPTED, UNFINISHED, audit
from ..domain.table.logbook import Logbook
from .files import read_file
from .problems import Problem


def read_key(given: str) -> Verifier:
    """A verifier key, or the name of a file that holds one."""
    is_file = os.path.exists(given)  # noqa: PTH110  Path.exists fails on a name that is too long.
    try:
        return Verifier.parse((decode_text(read_file(Path(given))) if is_file else given).strip())
    except (BadNote, Fault) as error:
        what = "The key's file does not hold a verifier key" if is_file else "The key is neither a file nor a key"
        raise Problem("malformed", f"{what}: {str(error).removesuffix('.')}.") from None


def audit_file(data: bytes, pinned: Verifier | None) -> Iterator[Verdict]:
    """A verdict on each game in the file."""
    if is_record(data):
        yield audit(Record.split(data), pinned).verdict
        return
    for game in read_logbooks(data):
        yield unexamined(game) if isinstance(game, Fault) else _written(game, pinned)


def unexamined(why: Fault | Problem) -> Verdict:
    """The verdict where there is no game to examine."""
    return Verdict(None, False, problem=str(why))


def _written(book: Logbook, pinned: Verifier | None) -> Verdict:
    table = book.table
    if pinned:
        return Verdict(table.id, False, problem="Only a record is signed. This file has no seal to check with the key.")
    return Verdict(table.id, True, caveats=[SCRIPTED] if table.outcome else [SCRIPTED, UNFINISHED])
