"""Audits a file of any kind. It needs no store, and no key except one that the user gives."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...domain.formats.game_logs import read_game_logs
from ...domain.formats.text import decode_text
from ...domain.log.chain import Verdict
from ...domain.log.notes import BadNote, Verifier, note_text
from ...domain.log.receipts import Receipts, read_receipts
from ...domain.log.record import Record, is_record, read_closing
from ...domain.log.statements import Receipt, Seal
from ...domain.rules.refusal import InputError
from ...domain.table.audit import LEGAL, SCRIPTED, UNFINISHED, audit
from ...domain.table.game_log import GameLog
from ..problems import Problem
from .disk import printable, read_file
from .ledger_checks import SeenLedger


def read_key(given: str) -> Verifier:
    """Reads a verifier key, given directly or as the name of a file."""
    is_file = os.path.exists(given)  # noqa: PTH110  Path.exists fails on a name that is too long.
    try:
        return Verifier.parse((decode_text(read_file(Path(given))) if is_file else given).strip())
    except (BadNote, InputError) as error:
        what = "The key's file does not hold a verifier key" if is_file else "The key is neither a file nor a key"
        raise Problem("malformed", f"{what}: {str(error).removesuffix('.')}.") from None


class ReceiptFiles:
    """Holds the user's receipts by log, and tracks which of their files match no audited log."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.by_log: dict[str, list[tuple[Receipt, str]]] = {}
        self._unused: dict[str, set[str]] = {}
        for path in paths:
            try:
                receipts = read_receipts(decode_text(read_file(path)))
            except InputError as error:
                raise Problem("malformed", f"{path}: {error}") from None
            self._unused[printable(str(path))] = {receipt.id for receipt, _ in receipts}
            for receipt, note in receipts:
                self.by_log.setdefault(receipt.id, []).append((receipt, note))

    def audited(self, log: str | None) -> None:
        self._unused = {name: logs for name, logs in self._unused.items() if log not in logs}

    def unused(self) -> list[str]:
        """Returns a message for each file that matches no audited log."""
        return [
            f"None of the receipts in {name} is for a game that was audited. One is for {min(logs)}."
            for name, logs in self._unused.items()
        ]


def audit_file(
    data: bytes, pinned: Verifier | None, receipts: Mapping[str, Receipts], ledger: SeenLedger | None = None
) -> Iterator[Verdict]:
    """Yields a verdict on each game in the file."""
    if is_record(data):
        record = Record.split(data)
        verdict = audit(record, pinned, receipts=receipts.get(sealed_id(record), ())).verdict
        yield ledger.check(verdict, record.closing) if ledger else verdict
        return
    for game in read_game_logs(data):
        yield (
            unexamined(game)
            if isinstance(game, InputError)
            else _unsigned_verdict(game, bool(pinned or ledger) or game.table.id in receipts)
        )


def unexamined(why: InputError | Problem) -> Verdict:
    """Returns the failing verdict for input that could not be read as a game."""
    return Verdict(None, False, problem=str(why))


def sealed_id(record: Record) -> str:
    """Returns the id in the record's seal, unverified. The first step will not do, since a fork's is its parent's."""
    try:
        return Seal.parse(note_text(read_closing(record.closing).seal)).id
    except BadNote:
        return ""


def _unsigned_verdict(game_log: GameLog, needs_seal: bool) -> Verdict:
    table = game_log.table
    if needs_seal:
        return Verdict(
            table.id, False, problem="Only a record is signed. This file has no seal for a key, a receipt or a ledger."
        )
    caveats = [SCRIPTED, *([] if table.outcome else [UNFINISHED]), *game_log.warnings]
    return Verdict(table.id, True, caveats=caveats, proved=[LEGAL])
