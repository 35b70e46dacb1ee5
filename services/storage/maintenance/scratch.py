"""Temporary homes for backups and restores. They hold the signing key, so none may stay behind."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from ...files.locks import file_lock
from ...settings import Settings

_PREFIX = ".decklog-scratch-"
_LOCK, _HOME = "owner.lock", "home"


@contextmanager
def scratch_home(folder: Path) -> Iterator[Settings]:
    """Makes a temporary home in `folder`, and first removes those that killed processes have left there.

    The system's temporary folder may be small, and is no place for a key.
    """
    for other in folder.glob(f"{_PREFIX}*"):
        _remove_if_abandoned(other)
    scratch = Path(mkdtemp(prefix=_PREFIX, dir=folder))
    try:
        with file_lock(scratch / _LOCK):
            (scratch / _HOME).mkdir(mode=0o700)
            try:
                yield Settings(scratch / _HOME)
            finally:
                shutil.rmtree(scratch / _HOME)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_if_abandoned(scratch: Path) -> None:
    """An owner has its home only while it holds the lock. So a home with a free lock has lost its owner."""
    with suppress(OSError, sqlite3.Error):  # It is another user's, or has just been removed.
        if scratch.is_symlink() or not (scratch / _HOME).exists():
            return
        with file_lock(scratch / _LOCK, wait=False) as abandoned:
            if not abandoned:
                return
        shutil.rmtree(scratch)
