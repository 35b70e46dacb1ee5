"""Removes the copies of an erased name: those in the answers of jobs, and those in the write-ahead log."""

from ..problems import Problem
from .ports import Store

_TIME_TO_FETCH = 20_000
"""A younger answer is spared. Otherwise anybody could make others' jobs fail by erasing a name again and again."""

_COPY_LEFT = "The name is erased, but the store is busy and its files still hold a copy. Erase it again in a moment."


def remove_copies(store: Store, now: int) -> None:
    """Call it after the commit that erased a name."""
    remove_jobs(store, now, _TIME_TO_FETCH)
    if not store.empty_wal():
        raise Problem("unavailable", _COPY_LEFT)


def remove_jobs(store: Store, now: int, age: int) -> bool:
    """Removes the jobs that are older than `age` milliseconds, and says whether there were any."""
    with store.reading() as repositories:
        stale = repositories.jobs.stale(now, age)
    for job_id in stale:
        with store.writing(job_id) as transaction:
            transaction.jobs.remove(job_id)
    return bool(stale)
