"""Watching a host's ledger from outside: it may grow, and nothing in it may change."""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from ...domain.log.canonical import digest
from ...domain.log.checkpoints import Checkpoint
from ...domain.log.notes import BadNote, Verifier
from ...domain.log.statements import Seal
from ...domain.rules.words import quoted
from ..answers import LedgerEntry, LedgerHead
from ..files.disk import write_file
from ..files.ledgers import Tree, tell_restores
from .client import host_key
from .errors import ClientError
from .wire import Wire, read

_PATIENCE = 3


class Memory(Struct, frozen=True, forbid_unknown_fields=True):
    """The last checkpoint that held, and the leaves under it."""

    key: str
    checkpoint: str
    entries: list[str]


class Sighting(Struct, frozen=True):
    """`before` is the size that was remembered. `evidence` is the remembered checkpoint, then the host's."""

    url: str
    ok: bool
    key: str
    size: int | None
    before: int | None
    problem: str | None = None
    dropped: tuple[str, ...] = ()
    rewritten: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()


class Watcher:
    """It remembers in the file `state`, or else in one for this URL in `folder`."""

    def __init__(self, url: str, pinned: Verifier | None, folder: Path, state: Path | None = None) -> None:
        self._wire = Wire(url, _PATIENCE)
        self._url = self._wire.address
        self._pinned = pinned
        self._file = state or folder / f"{digest(self._url.encode())[:16]}.json"

    def close(self) -> None:
        self._wire.close()

    def check(self, *, afresh: bool = False) -> Sighting:
        """Only a ledger that holds is remembered. `afresh` forgets the entries, and the key only for a pinned one."""
        known = self._memories().get(self._url)
        key = self._pinned or self._key(known)
        if afresh:
            known = None
        held = known.entries if known else []
        head = read(self._wire.get("/v1/ledger"), LedgerHead)
        notices = tuple(tell_restores(head.notices, key))
        sighting = Sighting(self._url, True, str(key), None, len(held) if known else None, notices=notices)
        evidence = (known.checkpoint, head.checkpoint) if known else ()
        failure = replace(sighting, ok=False, evidence=evidence)
        try:
            checkpoint = Checkpoint.open(head.checkpoint, key)
        except BadNote as error:
            return replace(failure, problem=f"The host has changed its key, or its checkpoint is forged: {error}.")
        failure = replace(failure, size=checkpoint.size)
        if known and known.key != str(key):
            return replace(failure, problem=f"The host has changed its key. It was {known.key}.")
        entries = [*held, *self._entries(len(held), checkpoint.size)]
        if not _gives(entries, checkpoint):
            return self._loss(failure, held, checkpoint)
        if (memory := Memory(str(key), head.checkpoint, entries)) != known:
            self._remember(memory)
        return replace(sighting, size=checkpoint.size)

    def _loss(self, failure: Sighting, held: list[str], checkpoint: Checkpoint) -> Sighting:
        """Games are named only from entries that give the signed root. The failure stands without them."""
        served = None
        with suppress(ClientError):
            served = self._entries(0, checkpoint.size)
        if served is None or not _gives(served, checkpoint) or served[: len(held)] == held:
            shrunk = f"The ledger has shrunk from {len(held)} entries to {checkpoint.size}."
            unproved = "The entries that the host serves, after any that are remembered, do not give its checkpoint."
            return replace(failure, problem=shrunk if checkpoint.size < len(held) else unproved)
        kept, logs = set(served), set(map(_log_of, served))
        lost = [_log_of(entry) for entry in held if entry not in kept]
        return replace(
            failure,
            problem=f"The ledger of {checkpoint.size} entries does not start with the {len(held)} that it had.",
            dropped=tuple(log for log in lost if log not in logs),
            rewritten=tuple(log for log in lost if log in logs),
        )

    def _entries(self, start: int, size: int) -> list[str]:
        found: list[str] = []
        while (index := start + len(found)) < size:
            page = read(self._wire.get(f"/v1/ledger/entries?start={index}"), list[LedgerEntry])
            if not page:
                break
            found += [entry.text for entry in page[: size - index]]
        return found

    def _key(self, known: Memory | None) -> Verifier:
        return Verifier.parse(known.key) if known else host_key(self._wire)

    def _memories(self) -> dict[str, Memory]:
        """Checked, so that a damaged file never accuses a host."""
        try:
            memories = json.decode(self._file.read_bytes().strip() or b"{}", type=dict[str, Memory])
            own = memories.get(self._url)
            if own is None or _gives(own.entries, Checkpoint.open(own.checkpoint, Verifier.parse(own.key))):
                return memories
        except FileNotFoundError:
            return {}
        except (DecodeError, UnicodeError, RecursionError, BadNote):
            pass
        raise ClientError("bad-request", f"{self._file} is damaged, or is not a file that `ledger watch` wrote.")

    def _remember(self, memory: Memory) -> None:
        self._file.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._file.parent.mkdir(0o700, exist_ok=True)
        write_file(self._file, json.encode(self._memories() | {self._url: memory}) + b"\n")


def _gives(entries: list[str], checkpoint: Checkpoint) -> bool:
    return len(entries) == checkpoint.size and Tree(entries).root == checkpoint.root


def _log_of(entry: str) -> str:
    try:
        return Seal.parse(entry).id
    except BadNote:
        return quoted(entry)
