"""Checks a host's receipts and stores them. In a file, each line is one signed note as a JSON string."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from msgspec import json

from ...domain.games.registry import find_game
from ...domain.log.notes import BadNote
from ...domain.log.receipts import read_receipts
from ...domain.log.statements import Receipt
from ...domain.rules.refusal import InputError, Refusal
from .errors import ClientError, bad_receipt
from .host_keys import HostKey


class Receipts:
    """Collects a client's receipts. Those already in the file are loaded, so new ones are checked against them too."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._notes: dict[str, None] = {}
        self._hashes: dict[tuple[str, int], str] = {}
        self._lock = Lock()
        if file:
            self._load(file)

    @property
    def notes(self) -> list[str]:
        with self._lock:
            return list(self._notes)

    def accept(self, note: str | None, key: HostKey) -> Receipt:
        """Verifies and stores a receipt. It is stored before its hash is compared, since a false one is evidence."""
        if note is None:
            raise bad_receipt("it is missing")
        try:
            receipt = Receipt.parse(key.open(note))
        except BadNote as error:
            raise bad_receipt(str(error)) from None
        with self._lock:
            if self._file and note not in self._notes:
                with self._file.open("ab") as file:
                    file.write(json.encode(note) + b"\n")
            self._notes[note] = None
        self.check_hash(receipt.id, receipt.n, receipt.hash)
        return receipt

    def check_hash(self, game_id: str, n: int, step_hash: str) -> None:
        if self._hashes.setdefault((game_id, n), step_hash) != step_hash:
            raise bad_receipt(f"the host has given two hashes for step {n} of game {game_id}")

    def _load(self, path: Path) -> None:
        """Reads the file. Opening it to append proves that it is writable, before there is a receipt to lose."""
        with path.open("a+b") as file:
            file.seek(0)
            data = file.read()
            for receipt, note in _parse_file(path, data.decode(errors="replace")):
                self._notes[note] = None
                self._hashes.setdefault((receipt.id, receipt.n), receipt.hash)
            if data and not data.endswith(b"\n"):
                file.write(b"\n")


def _parse_file(path: Path, text: str) -> Sequence[tuple[Receipt, str]]:
    try:
        found = read_receipts(text) if text.strip() else ()
    except InputError as error:
        place = path if error.line is None else f"Line {error.line} of {path}"
        raise ClientError("bad-request", f"{place}: {error.reason}") from None
    if found and not text.lstrip().startswith('"'):
        raise ClientError("bad-request", f"{path} holds receipts in another form, which cannot be added to.")
    return found


def expect(receipt: Receipt, **wanted: object) -> None:
    for name, value in wanted.items():
        if (signed := getattr(receipt, name)) != value:
            raise bad_receipt(f"its {name} is {signed!r}, not {value!r}")


def is_same_move(kind: str, sent: str, logged: str) -> bool:
    """Says whether `logged` is the canonical form of `sent`. The rules may fill in what the player left open."""
    if sent.lower().split() == logged.lower().split():
        return True
    game = find_game(kind)
    if isinstance(game, Refusal):
        return False
    move, canonical = game.parse(sent), game.parse(logged)
    return (
        not isinstance(move, Refusal)
        and not isinstance(canonical, Refusal)
        and game.could_be_logged_as(move, canonical)
    )
