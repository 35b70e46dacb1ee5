"""Spares the tests two costs that none of them is about: waiting for the disk, and migrating each new store."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from decklog.services.bootstrap import open_database
from decklog.services.settings import Settings
from decklog.services.storage.backends import Sqlite
from decklog.services.storage.database import Database

_MEMORY = Path("/dev/shm")
_BYTES_NEEDED = 4 * 2**30


@contextmanager
def temporary_files_in_memory():
    """For this process and its children, if there is room and TMPDIR names no other place.

    Tests kill processes, never the machine, so none can tell whether a write has reached a disk.
    """
    if "TMPDIR" in os.environ or not _memory_serves():
        yield
        return
    with (
        tempfile.TemporaryDirectory(prefix="tests-", dir=_MEMORY, ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, TMPDIR=folder),
        patch.object(tempfile, "tempdir", folder),
    ):
        Path(folder).chmod(0o711)  # PostgreSQL may run as another user.
        yield


def _memory_serves():
    usable = os.access(_MEMORY, os.W_OK) and not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC
    return usable and shutil.disk_usage(_MEMORY).free >= _BYTES_NEEDED


@contextmanager
def new_stores_copied(home):
    """Migrates one SQLite store in `home`, and makes each new one in this process a copy of it.

    Older stores, PostgreSQL and the stores of other processes are still migrated one by one.
    """
    settings, upgrade = Settings(home), Database.upgrade
    with closing(open_database(settings)) as template:
        template.upgrade()

    def copy_or_upgrade(database):
        backend = database.backend
        if isinstance(backend, Sqlite) and not backend.file.exists():
            with (
                database.reading(),  # It creates the file, with its permissions.
                closing(sqlite3.connect(settings.sqlite_file)) as source,
                closing(sqlite3.connect(backend.file)) as target,
            ):
                source.backup(target)
        upgrade(database)

    with patch.object(Database, "upgrade", copy_or_upgrade):
        yield
