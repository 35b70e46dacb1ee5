"""What a query is given: the streams as they stand, the repositories, and the holders of tokens."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ...domain.log.canonical import digest
from ...domain.log.chain import AuditFailure
from ...domain.log.notes import Signer
from ...domain.rules.words import quoted
from ...domain.seasons.state import Season
from ...domain.tournaments.amendments import id_of_amendment
from ...domain.tournaments.state import Tournament
from ..problems import Problem
from . import snapshots
from .cache import Caches
from .clock import ServerClock
from .model import Labels, LogMetadata, Player
from .ports import LAST_STEP, Repositories
from .streams import NO_STEPS, S, StoredGame, StoredSeason, StoredTournament, Stream

ID = re.compile("[0-9a-f]{1,32}")


def hash_token(token: str) -> str:
    """A token has 256 random bits, so a slow hash would add nothing."""
    return digest(token.encode(errors="replace"))


class ReadSession:
    """Reads the store without taking any lock."""

    uses_snapshots = True

    def __init__(self, store: Repositories, caches: Caches, clock: ServerClock, signer: Callable[[], Signer]) -> None:
        self.store = store
        self.clock = clock
        self._caches = caches
        self._signer = signer
        self.streams: dict[str, Stream[Any]] = {}
        """Those that have been loaded. Each is loaded once, so it does not change in the middle of a query."""
        self._players: dict[str, Player | None] = {}

    @cached_property
    def signer(self) -> Signer:
        return self._signer()

    def uptime(self) -> int:
        own = self.clock.uptime()
        return self.store.uptime.get() if own is None else own

    def find(self, kind: type[S], log: str) -> S | None:
        if log not in self.streams and (loaded := self._load(kind, log)):
            self.streams[log] = loaded
        stream = self.streams.get(log)
        return stream if isinstance(stream, kind) else None

    def get(self, kind: type[S], log: str) -> S:
        if stream := self.find(kind, log):
            return stream
        raise Problem("not-found", f"There is no {kind.kind} {quoted(log)}.")

    def game(self, game_id: str) -> StoredGame:
        return self.get(StoredGame, game_id)

    def tournament(self, tournament_id: str) -> Tournament:
        """Returns a tournament as it stands, with all its amendments."""
        return self.tournament_logs(tournament_id)[-1]

    def tournament_logs(self, tournament_id: str) -> list[Tournament]:
        """Returns the state of a tournament's own log, and then that of each amendment. Only the last can be open."""
        states = [self.get(StoredTournament, tournament_id).state]
        if states[0].amendments:
            raise Problem("not-found", f"That is the id of an amendment. The tournament is {states[0].origin}.")
        while (seal := states[-1].closed and states[-1].seal) and (
            later := self.find(StoredTournament, id_of_amendment(seal))
        ):
            states.append(later.state)
        return states

    def last_closed(self, tournament_id: str) -> Tournament | None:
        """Returns a tournament as it was last closed, which is what ratings, seasons and later stages go by."""
        return next((state for state in reversed(self.tournament_logs(tournament_id)) if state.closed), None)

    def season(self, season_id: str) -> Season:
        return self.get(StoredSeason, season_id).state

    def state_at(self, stream: Stream[Any], version: int) -> Any:
        """Returns a stream's state as it was after this step."""
        if version == stream.state.version:
            return stream.state
        kind, log = type(stream), stream.state.id
        start = self._snapshot(kind, log, stream.metadata, version)
        return _folded(kind, log, self.lines(log, start.state.version if start else NO_STEPS, version), start)

    def metadata(self, log: str) -> LogMetadata | None:
        if log in self.streams:
            return self.streams[log].metadata
        return self.store.events.metadata(log) if ID.fullmatch(log) else None

    def lines(self, log: str, after: int = NO_STEPS, upto: int = LAST_STEP) -> list[bytes]:
        return self.store.events.lines(log, after, upto)

    def labels(self, log: str) -> Labels:
        return self.store.labels.of(log)

    def ids_starting(self, kind: type[Stream[Any]], prefix: str) -> list[str]:
        start = prefix.lower()
        return self.store.events.ids_starting(kind.kind, start) if ID.fullmatch(start) else []

    def find_player(self, player_id: str) -> Player | None:
        return self.find_players([player_id])[player_id]

    def find_players(self, ids: Sequence[str]) -> dict[str, Player | None]:
        """Returns None for a player of another host."""
        if unread := [each for each in ids if each not in self._players]:
            self._players |= dict.fromkeys(unread)
            self._players |= {each.id: each for each in self.store.players.get(*filter(str.isprintable, unread))}
        return {each: self._players[each] for each in ids}

    def player(self, player_id: str) -> Player:
        if player := self.find_player(player_id):
            return player
        raise Problem("not-found", f"There is no player {quoted(player_id)}.")

    def kept_id(self, player_id: str) -> str:
        """Returns the id that stands for this person after all merges. An unknown id stands for itself."""
        player = self.find_player(player_id)
        return (player and player.merged_into) or player_id

    def caller(self, token: str) -> Player:
        """Returns the player who holds this token."""
        found = self.store.players.by_token(hash_token(token))
        if found is None:
            raise Problem("unauthorized", "This token is not known here, or has been replaced.")
        self._caches.tokens.put(token, found)
        return found[0]

    def _load(self, kind: type[S], log: str) -> S | None:
        """Loads a stream from the cache or from a snapshot, and then folds the steps that have come since."""
        cached: Any = self._caches.streams[kind.kind].get(log)
        if cached and not cached.live:
            return cached
        metadata = cached.metadata if cached else self.metadata(log)
        if metadata is None or metadata.kind != kind.kind:
            return None
        stream = cached or self._snapshot(kind, log, metadata, LAST_STEP)
        lines, uptime = self.store.events.tail(log, stream.state.version if stream else NO_STEPS)
        if lines or not stream:
            state = _folded(kind, log, lines, stream)
            stream = stream.advanced(state, uptime) if stream else kind(state, metadata, uptime)
        if stream is not cached:
            self._caches.keep(stream)
        return stream

    def _snapshot(self, kind: type[S], log: str, metadata: LogMetadata, upto: int) -> S | None:
        found = self.store.snapshots.latest(log, upto) if self.uses_snapshots else None
        decoded = found and snapshots.decode(*found)
        return kind(decoded[0], metadata, decoded[1], decoded[0].version) if decoded else None


class ConsistentSession(ReadSession):
    """Sees the store as of one moment, and folds every state from its steps. Audits read through it."""

    uses_snapshots = False


def _folded(kind: type[Stream[Any]], log: str, lines: list[bytes], start: Stream[Any] | None) -> Any:
    try:
        return kind.fold(lines, start and start.state)
    except AuditFailure as failure:
        raise Problem("unusable-store", f"The {kind.kind} {log} cannot be opened. {failure.problem}") from None
