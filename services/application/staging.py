"""Stores a long new log in short commits, so that no table waits for it. It appears only with the last of them."""

import time
from collections.abc import Sequence

from ..problems import Problem
from .changes import Changes
from .ports import Store

LONG_LOG = 2000
"""A new log with more steps than this is staged."""

_STEPS_AT_ONCE = 250
_PAUSE_SECONDS = 0.003


def stage_long_logs(store: Store, changes: Changes) -> None:
    """Stores all but the last steps of each long new log, and leaves only those to the command's own commit.

    If the process dies in between, the same import goes on from the steps that were stored.
    """
    for log, append in changes.appends.items():
        if append.before or len(append.lines) <= LONG_LOG:
            continue
        *pieces, _ = range(0, len(append.lines), _STEPS_AT_ONCE)
        if all(_stage(store, log, first, append.lines[first : first + _STEPS_AT_ONCE]) for first in pieces):
            staged = len(pieces) * _STEPS_AT_ONCE
            changes.versions[log], append.lines = staged - 1, append.lines[staged:]


def give_way(store: Store) -> None:
    """Call it between large commits. It leaves the lock free for long enough that a waiting writer notices."""
    store.checkpoint_wal()
    time.sleep(_PAUSE_SECONDS)


def _stage(store: Store, log: str, first: int, lines: Sequence[bytes]) -> bool:
    """Returns False if somebody else has created the log meanwhile."""
    with store.writing(log) as transaction:
        if transaction.events.metadata(log):
            return False
        if not (held := transaction.events.lines(log, first - 1, first + len(lines) - 1)):
            transaction.events.stage(log, first, lines)
        elif held != lines:
            raise Problem("conflict", f"Part of another history of game {log} is in the store.")
    give_way(store)
    return True
