"""The interfaces through which use cases reach the store. `services/storage` implements them in SQL."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from ...domain.ratings.skill import Skill
from .model import (
    Filter,
    IdempotencyRecord,
    JobRecord,
    Labels,
    Listing,
    LogMetadata,
    Player,
    Rating,
    RatingPoint,
    RefusedAttempt,
    TournamentListing,
    Turn,
)
from .streams import Append

LAST_STEP = 2**31 - 1


class EventStore(Protocol):
    """The steps of every log. They are only ever appended."""

    def metadata(self, log: str) -> LogMetadata | None: ...
    def metadata_of(self, logs: Sequence[str]) -> dict[str, LogMetadata]: ...
    def lines(self, log: str, after: int = -1, upto: int = LAST_STEP) -> list[bytes]: ...
    def tail(self, log: str, after: int) -> tuple[list[bytes], int | None]:
        """Returns the steps after this one, and the uptime at the last of them."""
        ...

    def moved(self, versions: Mapping[str, int]) -> set[str]:
        """Returns those logs that are no longer at these versions."""
        ...

    def position(self, log: str, n: int) -> int:
        """Returns a number that orders steps across logs: a step that was caused by another has a higher one."""
        ...

    def ids_starting(self, kind: str, prefix: str) -> list[str]:
        """Returns at most two, which is enough to tell none from one from several."""
        ...

    def ids_of(self, kind: str) -> list[str]:
        """Returns all of them, in a fixed order. It is for a kind of which a store has few."""
        ...

    def stage(self, log: str, first: int, lines: Sequence[bytes]) -> None:
        """Stores steps of a log that does not exist yet. Nothing shows them until `append` creates it."""

    def append(self, appends: Sequence[Append[Any]]) -> None:
        """Stores the steps, and updates the lobby and the list of tournaments with them."""


class SnapshotStore(Protocol):
    def latest(self, log: str, upto: int) -> tuple[bytes, bytes] | None:
        """Returns the last snapshot up to this step, and the step after which it was taken."""

    def add(self, log: str, n: int, data: bytes) -> None: ...


class Ledger(Protocol):
    """The seals of all closed logs, as the leaves of one Merkle tree, and the notices of restores and new keys."""

    def size(self) -> int: ...
    def subtree(self, level: int, node: int) -> bytes: ...
    def entry(self, log: str) -> tuple[int, str] | None:
        """Returns the index of the log's leaf, and its seal."""

    def entries(self, start: int, limit: int) -> list[tuple[str, int, str]]:
        """Returns (log, leaf, seal) for each."""
        ...

    def notices(self, during: str | None = None) -> list[str]:
        """Returns all notices, or those from the time when this log was open."""
        ...

    def notices_since(self, log: str) -> list[str]:
        """Returns the notices that came after the log's first step."""
        ...

    def key(self) -> str | None:
        """Returns the verifier key that the store signs as now, if it has one yet."""


class Sequencer(Protocol):
    """Gives committed seals their places in the ledger, and new logs their numbers, without gaps."""

    def enqueue(self, log: str, n: int, seal: str) -> None: ...
    def queued(self, log: str) -> str | None:
        """Returns the log's seal if it still waits for its place."""

    def has_work(self) -> bool: ...
    def run(self) -> None:
        """Needs the sequencer's lock. The seals of a hidden board stay in the queue until it opens."""


class PlayerRepository(Protocol):
    def get(self, *ids: str) -> list[Player]: ...
    def by_token(self, token_hash: str) -> tuple[Player, int] | None:
        """Returns the token's holder, and the `version` at which that was true."""

    def version(self) -> int:
        """Returns a counter that rises with each change to a name, a role or a token."""
        ...

    def named(self, name: str) -> list[Player]:
        """Leaves out the ids that were merged into another."""
        ...

    def ids_of(self, player_id: str) -> list[str]:
        """Returns all the ids of the person who has this one, the kept id first. An unknown id stands for itself."""
        ...

    def page(self, after: str, limit: int) -> list[Player]: ...
    def regulars(self) -> list[Player]:
        """Returns the people who have entered any tournament, under their kept ids."""
        ...

    def add(self, player: Player, token_hash: str | None) -> None: ...
    def update(self, *ids: str, **values: str) -> None: ...
    def sign_up_is_open(self) -> bool: ...
    def set_sign_up(self, is_open: bool) -> None: ...


class LabelRepository(Protocol):
    def of(self, log: str) -> Labels: ...
    def put(self, log: str, kind: str, key: str, text: str, salt: str | None) -> None: ...


class IdempotencyRepository(Protocol):
    def get(self, game: str, player: str, key: str) -> IdempotencyRecord | None: ...
    def add(self, records: Sequence[IdempotencyRecord]) -> None: ...
    def answer_to(self, digest: str) -> bytes | None: ...
    def keep_answer(self, digest: str, answer: bytes) -> None: ...


class RefusalRepository(Protocol):
    def of(self, game: str) -> list[RefusedAttempt]: ...
    def add(self, game: str, attempt: RefusedAttempt, keep: int) -> None:
        """Stores it, and deletes all but the seat's last `keep`."""


class ImportedFileRepository(Protocol):
    """What each file that was imported whole holds, by the hash of its bytes."""

    def get(self, digest: str) -> bytes | None: ...
    def add(self, digest: str, games: bytes) -> None: ...


class JobRepository(Protocol):
    def get(self, job: str) -> tuple[JobRecord, int] | None:
        """Returns the record, and the time at which its node last reported."""

    def put(self, record: JobRecord, updated: int) -> None: ...
    def add_part(self, job: str, n: int, data: bytes) -> None: ...
    def body(self, job: str) -> bytes: ...
    def stale(self, now: int, age: int) -> list[str]:
        """Returns the jobs that last reported more than `age` ago, or as far ahead: a clock may have been put back."""
        ...

    def remove(self, job: str) -> None: ...


class ReviewRepository(Protocol):
    """A cache of each game's last review."""

    def get(self, game: str) -> bytes | None: ...
    def put(self, game: str, data: bytes) -> None: ...


class UptimeRepository(Protocol):
    def get(self) -> int: ...
    def advance(self, uptime: int) -> int:
        """Stores it unless the stored one is higher, and returns the higher."""
        ...


class Lobby(Protocol):
    """The projection that lists games and their seats."""

    def page(self, wanted: Filter, before: int | None, limit: int) -> list[tuple[int, Listing]]:
        """Returns the newest games before this position, each with its own. The names are not filled in."""
        ...

    def seated(self, *games: str) -> dict[str, dict[int, str]]: ...
    def turns(self, players: Collection[str]) -> dict[str, list[Turn]]: ...
    def shared_game(self, first: Collection[str], second: Collection[str]) -> str | None:
        """Returns a game in which one of the first players has a seat, and one of the second."""

    def games_with_secrets(self, player: str) -> list[str]: ...
    def open_tables_of(self, creator: str) -> int: ...
    def bot_seats_of(self, creator: str) -> int: ...
    def awaiting_bots(self) -> dict[str, int]: ...
    def needs_uptime(self) -> bool:
        """Whether any clock runs, or any table can expire."""
        ...

    def overdue(self, uptime: int, waiting_since: int, limit: int) -> list[str]:
        """Returns games whose deadline is not after `uptime`, and then tables that have waited since then."""
        ...


class TournamentList(Protocol):
    """The projection that lists tournaments, their players, and the games on their hidden boards."""

    def page(self, player: str | None, before: int | None, limit: int) -> list[TournamentListing]: ...
    def unclosed(self, players: Collection[str]) -> list[str]:
        """Returns the tournaments that are not closed, and in which any of these players is entered."""
        ...

    def hiding(self, game: str) -> list[str]:
        """Returns the tournaments in which this game is on a hidden board."""
        ...


class RatingRepository(Protocol):
    """The projection of ratings, which follows the ledger."""

    def next_leaf(self) -> int: ...
    def rated_logs(self, start: int, limit: int) -> list[tuple[int, str, str | None, int | None]]:
        """Returns (leaf, log, game, version) from this leaf on. A tournament has no game and no version."""
        ...

    def skill(self, player: str, game: str) -> Skill | None: ...
    def best(self, game: str, limit: int) -> list[Rating]: ...
    def history(self, player: str, game: str) -> list[RatingPoint]: ...
    def add(self, points: Sequence[tuple[str, str, RatingPoint]], next_leaf: int) -> None:
        """Takes (game, player, point), oldest first."""

    def clear(self) -> None: ...


class Repositories(Protocol):
    """Every part of the store, on one connection."""

    events: EventStore
    snapshots: SnapshotStore
    ledger: Ledger
    sequencer: Sequencer
    players: PlayerRepository
    labels: LabelRepository
    idempotency: IdempotencyRepository
    refusals: RefusalRepository
    imported_files: ImportedFileRepository
    jobs: JobRepository
    reviews: ReviewRepository
    uptime: UptimeRepository
    lobby: Lobby
    tournaments: TournamentList
    ratings: RatingRepository


class Transaction(Repositories, Protocol):
    players_version: int
    """`PlayerRepository.version` at its start."""
    key: str | None
    """`Ledger.key` at its start."""

    def not_locked(self, names: Collection[str]) -> set[str]:
        """Returns those of these locks that it does not hold."""
        ...

    def conflicts(self, versions: Mapping[str, int], records: Sequence[IdempotencyRecord]) -> set[str]:
        """Returns the logs that have moved from these versions, or in which one of these keys has been used."""
        ...


class Store(Protocol):
    @property
    def single_writer(self) -> bool:
        """Whether every transaction holds every lock, as in SQLite."""
        ...

    @property
    def cache_epoch(self) -> int:
        """Rises when a connection is lost. After a failover the store may lack steps that were cached."""
        ...

    def reading(self, *, consistent: bool = False) -> AbstractContextManager[Repositories]:
        """Takes no lock. A `consistent` reader sees no commit after its first query."""
        ...

    def writing(self, *locks: str, wait: bool = True) -> AbstractContextManager[Transaction]:
        """Takes these locks, and commits at the end of the block. Without `wait`, it takes only those that are free."""
        ...

    def checkpoint_wal(self) -> None:
        """Call it between large commits, so that a move never pays for their housekeeping."""

    def empty_wal(self) -> bool:
        """Removes what was deleted from SQLite's write-ahead log. Returns False if a long reader still needs it."""
        ...

    def probe_write(self) -> None:
        """Commits a write that means nothing, to find out whether writes succeed."""

    def close(self) -> None: ...
