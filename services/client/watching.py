"""Checks from outside that a host's ledger is append-only."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import replace

from ...domain.log.canonical import digest
from ...domain.log.checkpoints import Checkpoint
from ...domain.log.notes import BadNote, Verifier
from ...domain.log.rotations import KeyHistory
from ...domain.rules.words import counted
from ..answers import LedgerEntry, LedgerHead
from ..files.disk import write_file
from ..files.ledgers import log_of, matches_root, tell_notices
from ..files.watch_states import WatchState, read_states
from .errors import ClientError
from .host_keys import claimed_key
from .transport import HttpTransport, read

_PATIENCE = 3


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
        self.url = self._http.address
        self._pinned = pinned
        self._file = state or folder / f"{digest(self.url.encode())[:16]}.json"

    def close(self) -> None:
        self._http.close()

    def check(self, *, afresh: bool = False) -> WatchResult:
        """Checks the ledger, and saves it if it passes.

        `afresh` ignores the saved entries, but keeps the saved key unless one is pinned.
        """
        known = self.remembered()
        result, state = self.compare(known, afresh=afresh)
        if state and state != known:
            self._save_state(state)
        return result

    def remembered(self) -> WatchState | None:
        return read_states(self._file, self.url).get(self.url)

    def compare(self, known: WatchState | None, *, afresh: bool = False) -> tuple[WatchResult, WatchState | None]:
        """Checks the ledger against what is known of it, and saves nothing. The ledger is returned if it passes."""
        key = self._pinned or (Verifier.parse(known.key) if known else claimed_key(self._http))
        if afresh:
            known = None
        held = known.entries if known else []
        head = read(self._http.get("/v1/ledger"), LedgerHead)
        history = KeyHistory(key, head.notices)
        notices = tuple(tell_notices(head.notices, history))
        result = WatchResult(self.url, True, str(key), None, len(held) if known else None, notices=notices)
        evidence = (known.checkpoint, head.checkpoint) if known else ()
        failure = replace(result, ok=False, evidence=evidence)
        try:
            checkpoint = Checkpoint.open(head.checkpoint, key)
        except BadNote as error:
            problem = f"The host has changed its key, or its checkpoint is forged: {error}.{self._claim(key)}"
            return replace(failure, problem=problem), None
        failure = replace(failure, size=checkpoint.size)
        if known and known.key not in history.keys:
            return replace(failure, problem=f"The host has changed its key. It was {known.key}."), None
        entries = [*held, *self._entries(len(held), checkpoint.size)]
        if not matches_root(entries, checkpoint):
            return self._describe_loss(failure, held, checkpoint), None
        if doubled := tuple(log for log, seals in Counter(map(log_of, entries)).items() if seals > 1):
            problem = f"The ledger holds more than one seal for {counted(len(doubled), 'log')}. A log is closed once."
            return replace(failure, problem=problem, rewritten=doubled), None
        return replace(result, size=checkpoint.size), WatchState(str(key), head.checkpoint, entries, history.notes)

    def _claim(self, key: Verifier) -> str:
        with suppress(ClientError):
            if (claimed := str(claimed_key(self._http))) != str(key):
                return f" It says that its key is {claimed}. If the director confirms that, pass it as --key."
        return ""

    def _describe_loss(self, failure: WatchResult, held: list[str], checkpoint: Checkpoint) -> WatchResult:
        """Adds the dropped and rewritten games to a failure, if the served entries match the signed root."""
        served = None
        with suppress(ClientError):
            served = self._entries(0, checkpoint.size)
        if served is None or not matches_root(served, checkpoint) or served[: len(held)] == held:
            shrunk = f"The ledger has shrunk from {len(held)} entries to {checkpoint.size}."
            unproved = "The entries that the host serves, after any that are remembered, do not match its checkpoint."
            return replace(failure, problem=shrunk if checkpoint.size < len(held) else unproved)
        kept, logs = set(served), set(map(log_of, served))
        lost = [log_of(entry) for entry in held if entry not in kept]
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

    def _save_state(self, state: WatchState) -> None:
        self._file.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._file.parent.mkdir(0o700, exist_ok=True)
        write_file(self._file, json.encode(read_states(self._file, self.url) | {self.url: state}) + b"\n")
