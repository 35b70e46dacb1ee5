"""The store that a `Host` is given: every repository, on one database."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import randbytes

from sqlalchemy import delete, insert, select

from ..application import ports
from ..application.host import Host
from ..application.model import IdempotencyRecord
from . import repositories, revisions, schema
from .backends import Begun
from .connection import Connection, given
from .database import Database
from .event_store import SqlEventStore, SqlSnapshotStore, has_moved
from .ledger import SqlLedger, SqlSequencer
from .projections.lobby import SqlLobby
from .projections.ratings import SqlRatings
from .projections.tournaments import SqlTournamentList

_STATE = "SELECT access, key, (SELECT version_num FROM alembic_version) FROM host"

_PROBE_BYTES = 32 * 1024
"""More than a move writes, so that the last free space of a disk does not pass for enough."""

_KEYS = schema.idempotency_keys.c
_EXPECTED = given(schema.steps.c.log, schema.steps.c.n, _KEYS.player, _KEYS.key)
# As a scalar subquery it is one lookup for each key. PostgreSQL might answer a join by reading the whole table.
_USE = select(_KEYS.n).where(
    _KEYS.game == _EXPECTED.c.log, _KEYS.player == _EXPECTED.c.player, _KEYS.key == _EXPECTED.c.key
)
_CONFLICTS = select(_EXPECTED.c.log).where(has_moved(_EXPECTED) | _USE.scalar_subquery().is_not(None))


class SqlRepositories(ports.Repositories):
    def __init__(self, db: Connection) -> None:
        self.db = db
        self.events = SqlEventStore(db)
        self.snapshots = SqlSnapshotStore(db)
        self.ledger = SqlLedger(db)
        self.sequencer = SqlSequencer(db)
        self.players = repositories.SqlPlayers(db)
        self.labels = repositories.SqlLabels(db)
        self.idempotency = repositories.SqlIdempotency(db)
        self.refusals = repositories.SqlRefusals(db)
        self.imported_files = repositories.SqlImportedFiles(db)
        self.jobs = repositories.SqlJobs(db)
        self.reviews = repositories.SqlReviews(db)
        self.uptime = repositories.SqlUptime(db)
        self.lobby = SqlLobby(db)
        self.tournaments = SqlTournamentList(db)
        self.ratings = SqlRatings(db)


class SqlTransaction(SqlRepositories, ports.Transaction):
    def __init__(self, db: Connection, begun: Begun) -> None:
        super().__init__(db)
        self._held = begun.locks
        self.players_version, self.key, revision = begun.first_row
        if revision != schema.REVISION:  # A newer decklog has migrated the store while this one ran.
            raise revisions.newer([revision])

    def not_locked(self, names: Collection[str]) -> set[str]:
        return set() if self._held is None else set(names) - self._held

    def conflicts(self, versions: Mapping[str, int], records: Sequence[IdempotencyRecord]) -> set[str]:
        keyed = {each.game_id for each in records}
        rows = [
            {"log": each.game_id, "n": versions[each.game_id], "player": each.player, "key": each.key}
            for each in records
        ]
        rows += [{"log": log, "n": n, "player": None, "key": None} for log, n in versions.items() if log not in keyed]
        return {log for (log,) in self.db.in_bulk(_CONFLICTS, rows)}


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    @property
    def single_writer(self) -> bool:
        return self.database.backend.single_writer

    @property
    def cache_epoch(self) -> int:
        return self.database.lost_connections

    @contextmanager
    def reading(self, *, consistent: bool = False) -> Iterator[SqlRepositories]:
        with self.database.reading(consistent=consistent) as db:
            yield SqlRepositories(db)

    @contextmanager
    def writing(self, *locks: str, wait: bool = True) -> Iterator[SqlTransaction]:
        with self.database.transaction(locks, "wait" if wait else "try", _STATE) as (db, begun):
            yield SqlTransaction(db, begun)

    def checkpoint_wal(self) -> None:
        self.database.checkpoint_wal()

    def empty_wal(self) -> bool:
        return self.database.empty_wal()

    def probe_write(self) -> None:
        with self.writing(schema.write_probe.name) as transaction:
            transaction.db.run(delete(schema.write_probe))
            # Random bytes cannot be compressed.
            transaction.db.run(insert(schema.write_probe), id=1, data=randbytes(_PROBE_BYTES))

    def close(self) -> None:
        self.database.close()


SqlHost = Host[SqlStore]
