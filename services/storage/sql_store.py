"""The store that a `Host` is given: every repository, on one database."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ..application import ports
from ..application.host import Host
from . import repositories, revisions, schema
from .backends import Backend
from .connection import Connection
from .database import Database
from .event_store import SqlEventStore, SqlSnapshotStore
from .ledger import SqlLedger, SqlSequencer
from .projections.lobby import SqlLobby
from .projections.ratings import SqlRatings
from .projections.tournaments import SqlTournamentList

_STATE = repositories.PLAYERS_VERSION.add_columns(revisions.STAMP.scalar_subquery())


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
        self.uptime = repositories.SqlUptime(db)
        self.lobby = SqlLobby(db)
        self.tournaments = SqlTournamentList(db)
        self.ratings = SqlRatings(db)


class SqlTransaction(SqlRepositories, ports.Transaction):
    def __init__(self, db: Connection, backend: Backend) -> None:
        super().__init__(db)
        self._backend = backend
        self.players_version, revision = db.rows(_STATE)[0]
        if revision != schema.REVISION:  # A newer decklog has migrated the store while this one ran.
            raise revisions.newer([revision])

    def try_lock(self, names: Collection[str]) -> set[str]:
        return self._backend.try_lock(self.db, names)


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
    def writing(self, *locks: str) -> Iterator[SqlTransaction]:
        with self.database.writing(*locks) as db:
            yield SqlTransaction(db, self.database.backend)

    def checkpoint_wal(self) -> None:
        self.database.checkpoint_wal()

    def close(self) -> None:
        self.database.close()


SqlHost = Host[SqlStore]
