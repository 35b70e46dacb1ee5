"""What the store holds of a long job, for a caller who polls it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ..problems import Problem
from .erasure import remove_jobs
from .host import Command, Host
from .model import JobAnswer, JobProgress, JobRecord, Player
from .session import ID, ReadSession
from .unit_of_work import UnitOfWork

KEPT_MILLISECONDS = 5 * 60_000
LONGEST_SILENCE = 20_000
"""A job that has not reported for so many milliseconds has lost its node, or was cancelled."""

_BYTES_AT_ONCE = 128 * 1024


def create(uow: UnitOfWork, progress: JobProgress, owner: str | None) -> None:
    if not uow.guarded(lambda store: store.jobs.get(progress.id), progress.id):
        uow.defer(lambda store: store.jobs.put(JobRecord(progress, owner), uow.now))


def report(uow: UnitOfWork, progress: JobProgress) -> bool:
    """Stores the progress, and returns whether anybody has polled since the last report."""
    record = _change(uow, progress.id, progress=progress, polled=False)
    return record.polled


def finishing(job_id: str, total: int, answer: JobAnswer) -> Iterator[Command[object]]:
    """Yields the commands that store the answer. Each is short, so that no move waits for a large body."""
    for n, start in enumerate(range(0, len(answer.body), _BYTES_AT_ONCE)):
        yield partial(_add_part, job_id=job_id, n=n, data=answer.body[start : start + _BYTES_AT_ONCE])
    progress = JobProgress(job_id, "ended", total, total)
    yield partial(_change, job_id=job_id, progress=progress, answer=replace(answer, body=b""))


def poll(uow: UnitOfWork, caller: Player | None, job_id: str) -> JobProgress:
    """Returns a job's progress, and notes that somebody still waits for it."""
    uow.guarded(lambda store: store.jobs.get(job_id) if ID.fullmatch(job_id) else None, job_id)
    record, updated = _readable(uow, caller, job_id)
    if record.answer is None and not record.polled:
        uow.defer(lambda store: store.jobs.put(replace(record, polled=True), updated))
    return record.progress


def answer(session: ReadSession, caller: Player | None, job_id: str) -> JobAnswer:
    record, _ = _readable(session, caller, job_id)
    if record.answer is None:
        raise Problem("conflict", "The job has not ended yet.")
    return replace(record.answer, body=session.store.jobs.body(job_id))


def forget_old(host: Host) -> None:
    if remove_jobs(host.store, host.clock.now(), KEPT_MILLISECONDS):
        host.store.empty_wal()  # An answer may hold a name that has been erased since.


def _readable(session: ReadSession, caller: Player | None, job_id: str) -> tuple[JobRecord, int]:
    found = session.store.jobs.get(job_id) if ID.fullmatch(job_id) else None
    if found is None or found[0].owner not in (None, caller and caller.id):
        raise Problem("not-found", "You have no such job. An answer is kept for five minutes.")
    if found[0].answer is None and session.clock.now() - found[1] > LONGEST_SILENCE:
        raise Problem("not-found", "The job was stopped before its end. Send its request again.")
    return found


def _change(uow: UnitOfWork, job_id: str, **fields: object) -> JobRecord:
    """Returns the record as it was before."""
    if (found := uow.guarded(lambda store: store.jobs.get(job_id), job_id)) is None:
        raise Problem("not-found", "The job has been forgotten.")
    uow.defer(lambda store: store.jobs.put(replace(found[0], **fields), uow.now))
    return found[0]


def _add_part(uow: UnitOfWork, job_id: str, n: int, data: bytes) -> None:
    _change(uow, job_id)
    uow.defer(lambda store: store.jobs.add_part(job_id, n, data))
