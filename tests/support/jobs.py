"""A job in the store, for tests of the routes that follow one."""

from decklog.services.application import job_records
from decklog.services.application.model import JobAnswer, JobProgress
from decklog.services.application.unit_of_work import new_id


def ended_job(host, owner=None):
    """Its id."""
    job = JobProgress(new_id(), "running", 0, 1)
    host.write(lambda uow: job_records.create(uow, job, owner))
    for command in job_records.finishing(job.id, job.total, JobAnswer(b"{}")):
        host.write(command)
    return job.id
