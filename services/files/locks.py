"""File locks that work across threads and processes on every system, and end with their holder. SQLite takes them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def file_lock(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock is held, which is always so with `wait`."""
    begin = "BEGIN; SELECT * FROM sqlite_master" if shared else "BEGIN EXCLUSIVE"
    with closing(sqlite3.connect(path, timeout=0.1 if wait else 0, isolation_level=None)) as file:
        while not (held := _try_begin(file, begin)) and wait:
            pass
        yield held


def _try_begin(file: sqlite3.Connection, begin: str) -> bool:
    try:
        file.executescript(begin)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        file.rollback()
        return False
    return True
