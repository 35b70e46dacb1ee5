"""Writes and unpacks backups of a SQLite store. A backup is a zip file with the database and the signing key."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Struct
from sqlalchemy.exc import DBAPIError

from ....domain.rules.refusal import InputError
from ...files.disk import ZIP_ERRORS, open_zip, read_member, replacing, write_file
from ...problems import Problem
from ...settings import Settings
from .. import event_store
from ..backends import Sqlite, backend_for
from ..database import Database
from ..keys import load_signer
from ..revisions import NewerStore
from .scratch import scratch_home


class BackupContents(Struct, frozen=True):
    """What a backup holds. `key` is the verifier key."""

    steps: int
    revision: str
    key: str


def back_up(settings: Settings, file: Path, *, replace: bool = False) -> BackupContents:
    """Writes a consistent backup. It does not migrate the store, so it can run before an upgrade."""
    store = sqlite_store(settings, "Back it up with pg_dump, and keep a copy of the key file")
    if not file.parent.is_dir():
        raise Problem("not-found", f"There is no folder {file.parent}.")
    with as_problems(store), scratch_home(file.parent) as draft:
        _check_target(file, replace)
        _copy_home(store, settings.key_file, draft)
        contents = _examine(draft, "The store")
        packed = draft.home / "backup.zip"
        with replacing(packed, mode=0o600) as filled, ZipFile(filled, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for member in _members(draft):
                archive.write(member, member.name)
        _check_target(file, replace)
        packed.replace(file)
    return contents


@contextmanager
def unpacked(file: Path, folder: Path) -> Iterator[tuple[Settings, BackupContents]]:
    """Unpacks the backup as a temporary home in `folder`, once it has been checked."""
    with scratch_home(folder) as home:
        try:
            with open_zip(file) as archive:
                home.key_file.write_bytes(read_member(archive, home.key_file.name))
                with archive.open(home.sqlite_file.name) as source, home.sqlite_file.open("wb") as target:
                    shutil.copyfileobj(source, target)
        except (KeyError, *ZIP_ERRORS):
            raise InputError(f"{file} is damaged, or is not a backup that `decklog db backup` made.") from None
        yield home, _examine(home, "The backup")


def sqlite_store(settings: Settings, advice: str) -> Sqlite:
    backend = backend_for(settings)
    if not isinstance(backend, Sqlite):
        raise Problem("bad-request", f"This store is in PostgreSQL. {advice} {settings.key_file}.")
    return backend


def clone(source: sqlite3.Connection, file: Path) -> None:
    """Copies a database in a single step, since a copy that is made in several starts again at every write."""
    file.touch(mode=0o600)
    with closing(sqlite3.connect(file)) as target:
        source.backup(target)


@contextmanager
def as_problems(store: Sqlite) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise store.problem(error) or error from None


def _copy_home(store: Sqlite, key_file: Path, draft: Settings) -> None:
    with closing(Database(store)) as database:
        if database.revision() is None:
            raise Problem("not-found", f"There is no store to back up at {store.file}.")
        signer = load_signer(database, key_file)
    write_file(draft.key_file, signer.export().encode(), mode=0o600)
    with closing(sqlite3.connect(store.file)) as live:
        clone(live, draft.sqlite_file)


def _members(home: Settings) -> tuple[Path, Path]:
    return home.sqlite_file, home.key_file


def _check_target(file: Path, replace: bool) -> None:
    if not (file.exists() or file.is_symlink()):
        return
    if not _is_backup(file):
        raise Problem("conflict", f"{file} exists, and is not a backup. Choose another name.")
    if not replace:
        raise Problem("conflict", f"{file} exists. Choose another name, or give --replace.")


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    try:
        with open_zip(file) as archive:
            return set(archive.namelist()) == {member.name for member in _members(Settings(file))}
    except (InputError, *ZIP_ERRORS):
        return False


def _examine(home: Settings, subject: str) -> BackupContents:
    """Checks a home before it is packed and after it is unpacked, so that every backup can be restored."""
    try:
        with closing(sqlite3.connect(home.sqlite_file)) as connection:
            [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise InputError(f"{subject} is damaged: {verdict}.")
        with closing(Database(Sqlite(home.sqlite_file))) as database:
            if (revision := database.revision()) is None:
                raise InputError(f"{subject} holds no decklog store.")
            try:
                key = load_signer(database, home.key_file).verifier
            except Problem:
                raise InputError(f"{subject} does not hold the key that its store signs with.") from None
            with database.reading() as db:
                return BackupContents(db.value(event_store.LAST_POSITION), revision, str(key))
    except (sqlite3.DatabaseError, DBAPIError) as error:
        raise InputError(f"{subject} is damaged: {getattr(error, 'orig', error)}.") from None
    except NewerStore:
        raise Problem("unusable-store", f"{subject} is from a newer decklog. Upgrade decklog.") from None
