"""Checks from outside that a host's ledger is append-only."""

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
from ..files.ledgers import MerkleTree, tell_restores
from .client import host_key
from .errors import ClientError
from .transport import HttpTransport, read

_PATIENCE = 3


class WatchState(Struct, frozen=True, forbid_unknown_fields=True):
    """The last checkpoint that passed the check, and the leaves that it covers."""

    key: str
    checkpoint: str
    entries: list[str]


class WatchResult(Struct, frozen=True):
    """The result of one check. `before` is the remembered size. `evidence` is the old checkpoint, then the new."""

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
    """Compares a host's ledger with the last one seen. That is kept in `state`, or else in a file in `folder`."""

    def __init__(self, url: str, pinned: Verifier | None, folder: Path, state: Path | None = None) -> None:
        self._http = HttpTransport(url, _PATIENCE)
        self._url = self._http.address
        self._pinned = pinned
        self._file = state or folder / f"{digest(self._url.encode())[:16]}.json"

    def close(self) -> None:
        self._http.close()

    def check(self, *, afresh: bool = False) -> WatchResult:
        """Checks the ledger, and saves it if it passes.

        `afresh` ignores the saved entries, but keeps the saved key unless one is pinned.
        """
        known = self._load_states().get(self._url)
        key = self._pinned or self._key(known)
        if afresh:
            known = None
        held = known.entries if known else []
        head = read(self._http.get("/v1/ledger"), LedgerHead)
        notices = tuple(tell_restores(head.notices, key))
        result = WatchResult(self._url, True, str(key), None, len(held) if known else None, notices=notices)
        evidence = (known.checkpoint, head.checkpoint) if known else ()
        failure = replace(result, ok=False, evidence=evidence)
        try:
            checkpoint = Checkpoint.open(head.checkpoint, key)
        except BadNote as error:
            return replace(failure, problem=f"The host has changed its key, or its checkpoint is forged: {error}.")
        failure = replace(failure, size=checkpoint.size)
        if known and known.key != str(key):
            return replace(failure, problem=f"The host has changed its key. It was {known.key}.")
        entries = [*held, *self._entries(len(held), checkpoint.size)]
        if not _matches_root(entries, checkpoint):
            return self._describe_loss(failure, held, checkpoint)
        if (state := WatchState(str(key), head.checkpoint, entries)) != known:
            self._save_state(state)
        return replace(result, size=checkpoint.size)

    def _describe_loss(self, failure: WatchResult, held: list[str], checkpoint: Checkpoint) -> WatchResult:
        """Adds the dropped and rewritten games to a failure, if the served entries match the signed root."""
        served = None
        with suppress(ClientError):
            served = self._entries(0, checkpoint.size)
        if served is None or not _matches_root(served, checkpoint) or served[: len(held)] == held:
            shrunk = f"The ledger has shrunk from {len(held)} entries to {checkpoint.size}."
            unproved = "The entries that the host serves, after any that are remembered, do not match its checkpoint."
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
            page = read(self._http.get(f"/v1/ledger/entries?start={index}"), list[LedgerEntry])
            if not page:
                break
            found += [entry.text for entry in page[: size - index]]
        return found

    def _key(self, known: WatchState | None) -> Verifier:
        return Verifier.parse(known.key) if known else host_key(self._http)

    def _load_states(self) -> dict[str, WatchState]:
        """Reads and verifies the state file, so that a damaged file is never blamed on the host."""
        try:
            states = json.decode(self._file.read_bytes().strip() or b"{}", type=dict[str, WatchState])
            own = states.get(self._url)
            if own is None or _matches_root(own.entries, Checkpoint.open(own.checkpoint, Verifier.parse(own.key))):
                return states
        except FileNotFoundError:
            return {}
        except (DecodeError, UnicodeError, RecursionError, BadNote):
            pass
        raise ClientError("bad-request", f"{self._file} is damaged, or is not a file that `ledger watch` wrote.")

    def _save_state(self, state: WatchState) -> None:
        self._file.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._file.parent.mkdir(0o700, exist_ok=True)
        write_file(self._file, json.encode(self._load_states() | {self._url: state}) + b"\n")


def _matches_root(entries: list[str], checkpoint: Checkpoint) -> bool:
    return len(entries) == checkpoint.size and MerkleTree(entries).root == checkpoint.root


def _log_of(entry: str) -> str:
    try:
        return Seal.parse(entry).id
    except BadNote:
        return quoted(entry)
