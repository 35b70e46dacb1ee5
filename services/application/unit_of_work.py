"""What a command is given: a read session that also collects its changes."""

from collections.abc import Callable, Sequence
from functools import partial
from secrets import token_hex
from typing import Any, TypeVar

from msgspec.structs import replace

from ...domain.log.notes import Signer
from ...domain.log.statements import Seal
from ...domain.log.step import ID_LENGTH, SALT_LENGTH
from ..problems import Problem
from . import snapshots
from .cache import Caches
from .changes import Changes
from .clock import ServerClock
from .model import IdempotencyRecord, Labels, Player
from .ports import LAST_STEP, Repositories
from .session import ReadSession
from .streams import NO_STEPS, Append, S, StoredGame, Stream

T = TypeVar("T")

_SALTS_AT_ONCE = 256
_salts: list[str] = []


def new_id() -> str:
    return token_hex(ID_LENGTH // 2)


def new_secret() -> str:
    return token_hex(32)


def salt() -> str:
    """Fetches many salts with one system call, since each call hands the interpreter to another thread."""
    try:
        return _salts.pop()
    except IndexError:
        many = token_hex(_SALTS_AT_ONCE * SALT_LENGTH // 2)
        _salts.extend(many[start : start + SALT_LENGTH] for start in range(SALT_LENGTH, len(many), SALT_LENGTH))
        return many[:SALT_LENGTH]


class UnitOfWork(ReadSession):
    """Collects one command's changes, and the versions of what it read. It writes nothing itself.

    Its own methods show the command its own changes. `store` shows only what has been committed.
    """

    def __init__(self, store: Repositories, caches: Caches, clock: ServerClock, signer: Callable[[], Signer]) -> None:
        super().__init__(store, caches, clock, signer)
        self.now = clock.now()
        self.changes = Changes(caches.epoch)
        self.recorded_refusal: Problem | None = None
        """Any other exception discards the changes. This one is raised to the caller once they are committed."""
        self._labels: dict[str, Labels] = {}
        self._uptime: int | None = None

    def uptime(self) -> int:
        if self._uptime is None:
            self._uptime = super().uptime()
        return self._uptime

    def lines(self, log: str, after: int = NO_STEPS, upto: int = LAST_STEP) -> list[bytes]:
        read = self.changes.versions.get(log, LAST_STEP)
        stored = super().lines(log, after, min(upto, read)) if after < read else []
        new = self.changes.appends[log].lines if log in self.changes.appends else []
        return stored + [line for n, line in enumerate(new, read + 1) if after < n <= upto]

    def append(self, stream: Stream[Any], lines: Sequence[bytes]) -> None:
        """Adds steps to a log that was read, or creates one. A log that can take no more is sealed."""
        log = stream.state.id
        self.changes.versions.setdefault(log, NO_STEPS)
        append = self.changes.appends.setdefault(log, Append(self.streams.get(log), stream, []))
        append.lines += lines
        append.after = self.streams[log] = stream
        if not stream.live and stream.metadata.closing is None:
            seal = self.signer.sign(Seal(log, stream.state.version + 1, stream.state.head).text)
            self.defer(lambda store: store.sequencer.enqueue(log, stream.state.version, seal))
            self.changes.needs_sequencer = True

    def defer(self, write: Callable[[Repositories], None], lock: str | None = None) -> None:
        """Adds a write to another table, to be made in the commit."""
        self.changes.writes.append(write)
        if lock:
            self.changes.other_locks.add(lock)

    def guarded(self, query: Callable[[Repositories], T], lock: str) -> T:
        """Runs a query on a table that has no versions. The commit needs the answer to be the same, under the lock."""
        answer = query(self.store)
        self.changes.guards.append((query, answer))
        self.changes.other_locks.add(lock)
        return answer

    def watch(self, log: str) -> None:
        """Makes the commit depend on a log that the command looked for. If it was not there, it must still not be."""
        self.changes.versions.setdefault(log, NO_STEPS)

    def labels(self, log: str) -> Labels:
        if log not in self._labels:
            self._labels[log] = dict(self.guarded(lambda store: store.labels.of(log), log))
        return self._labels[log]

    def remember_player(self, player: Player) -> Player:
        """Shows a new or changed player to the rest of this command."""
        self._players[player.id] = player
        return player

    def earlier_move(self, game: str, player: str, key: str) -> IdempotencyRecord | None:
        return self.store.idempotency.get(game, player, key)

    def take_snapshots(self) -> None:
        for log, append in self.changes.appends.items():
            stream, version = append.after, append.after.state.version
            if version - stream.snapshot >= snapshots.INTERVAL:
                append.after = replace(stream, snapshot=version)
                self.defer(partial(_add_snapshot, log, version, snapshots.encode(stream)))

    def _load(self, kind: type[S], log: str) -> S | None:
        if stream := super()._load(kind, log):
            self.changes.versions[log] = stream.state.version
        return stream


class CacheMiss(Exception):
    """The command needs the store."""


class _NoStore:
    def __getattr__(self, name: str) -> Any:
        raise CacheMiss


class CachedUnitOfWork(UnitOfWork):
    """Serves a move from the caches alone, with no query. The commit then checks all that it assumed."""

    def __init__(self, caches: Caches, clock: ServerClock, signer: Callable[[], Signer]) -> None:
        no_store: Any = _NoStore()
        super().__init__(no_store, caches, clock, signer)
        self._tokens, self._games = caches.tokens, caches.streams[StoredGame.kind]

    def caller(self, token: str) -> Player:
        if (cached := self._tokens.get(token)) is None:
            raise CacheMiss
        player, self.changes.players_version = cached
        return player

    def earlier_move(self, game: str, player: str, key: str) -> None:
        return None

    def _load(self, kind: type[S], log: str) -> S:
        if not isinstance(stream := self._games.get(log), kind):
            raise CacheMiss
        self.changes.versions[log] = stream.state.version
        return stream


def _add_snapshot(log: str, n: int, data: bytes, store: Repositories) -> None:
    store.snapshots.add(log, n, data)
