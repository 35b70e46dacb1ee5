"""Replaces a SQLite store with a backup, and keeps the old store."""

import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

from msgspec import Struct
from sqlalchemy.exc import DBAPIError

from ....domain.log.statements import Restored
from ...files.disk import write_file
from ...problems import Problem
from ...settings import Settings
from ..backends import Sqlite
from ..database import Database
from ..keys import read_signer
from ..revisions import NewerStore
from .backups import BackupContents, as_problems, clone, sqlite_store, unpacked
from .notices import announce_restore, keep_newer_key

_UNREADABLE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


class RestoreReport(Struct, frozen=True):
    """What was restored. `replaced` is a home folder that holds the store and the key that were there before.

    `key` is what the store signs as now. `lost_seals` is None if the replaced store could not tell.
    """

    contents: BackupContents
    replaced: Path | None
    key: str
    lost_seals: int | None


def restore(settings: Settings, file: Path, *, replace: bool = False) -> RestoreReport:
    store = sqlite_store(settings, "Restore what pg_dump made with pg_restore, and put back the key file")
    _refuse_newer(store)
    store.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with as_problems(store), unpacked(file, store.file.parent) as (incoming, contents), ExitStack() as stack:
        live = _lock_exclusively(stack, store.file) if store.file.exists() else None
        replaced = None
        if _holds_store(live, store.file) or _is_other_key(settings.key_file, incoming):
            if not replace:
                raise Problem("conflict", "There is a store or a key here already. --replace sets them aside.")
            replaced = _set_aside(live, store.file, settings.key_file)
        # The old store and the backup are now in separate folders, and no other process can use the live file.
        notice = _make_ready(incoming, replaced.sqlite_file if replaced and live else None, settings.key_file)
        key = str(read_signer(incoming.key_file).verifier)
        _install(incoming, live or _lock_new_file(stack, store.file), settings.key_file)
    return RestoreReport(contents, replaced.home if replaced else None, key, notice.lost_entries)


def _refuse_newer(store: Sqlite) -> None:
    try:
        Database(store).revision()
    except NewerStore as refusal:
        refusal.add_note(f"To go back to a backup instead, first move the folder {store.file.parent} away.")
        raise
    except (Problem, DBAPIError, UnicodeError):
        return  # Damage is a reason to restore, and any other error is raised again later.


def _lock_exclusively(stack: ExitStack, file: Path) -> sqlite3.Connection | None:
    """Returns the only connection to the store until the stack is closed, or None if SQLite cannot read it.

    In WAL mode every open connection holds a shared lock, so even an idle server is noticed.
    """
    connection = stack.enter_context(closing(sqlite3.connect(file, timeout=0.5, isolation_level=None)))
    try:
        connection.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA fullfsync=ON; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        connection.close()
        if error.sqlite_errorcode & 0xFF in _UNREADABLE:
            return None
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise Problem("conflict", "The store is in use. Stop the server and every other decklog first.") from None
        raise
    return connection


def _lock_new_file(stack: ExitStack, file: Path) -> sqlite3.Connection:
    file.touch(mode=0o600, exist_ok=False)  # A store that was made meanwhile must not be written over.
    if connection := _lock_exclusively(stack, file):
        return connection
    raise Problem("unusable-store", f"The store {file.name} cannot be created.")


def _holds_store(live: sqlite3.Connection | None, file: Path) -> bool:
    # Unlike a query, the counter can be read in a store whose schema is damaged.
    return live.execute("PRAGMA schema_version").fetchone() != (0,) if live else file.exists()


def _is_other_key(key_file: Path, incoming: Settings) -> bool:
    return key_file.exists() and key_file.read_bytes() != incoming.key_file.read_bytes()


def _set_aside(live: sqlite3.Connection | None, file: Path, key_file: Path) -> Settings:
    kept = Settings(Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-", dir=file.parent)))
    if key_file.exists():
        write_file(kept.key_file, key_file.read_bytes(), mode=0o600)
    if live:
        clone(live, kept.sqlite_file)
    else:
        for suffix in ("-wal", "-shm", "-journal", ""):
            if (part := Path(f"{file}{suffix}")).exists():
                part.rename(f"{kept.sqlite_file}{suffix}")
    return kept


def _make_ready(incoming: Settings, replaced: Path | None, key_file: Path) -> Restored:
    """Migrates the backup and adds the notice before it is installed, so that the restore is all or nothing."""
    with closing(Database(Sqlite(incoming.sqlite_file))) as database:
        database.upgrade()
        keep_newer_key(database, incoming, replaced, key_file)
        return announce_restore(database, incoming, replaced)


def _install(incoming: Settings, live: sqlite3.Connection, key_file: Path) -> None:
    """Copies the backup into the live file in one transaction, so a process waiting to open it never gets old data."""
    with closing(sqlite3.connect(incoming.sqlite_file)) as source:
        source.backup(live)
    key_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_file(key_file, incoming.key_file.read_bytes(), mode=0o600)
