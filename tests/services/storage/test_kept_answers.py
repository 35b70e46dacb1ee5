"""The answers of jobs are removed from the store, with the names in them."""

from functools import partial

from decklog.services.application import job_records
from decklog.services.application.model import JobAnswer, JobProgress
from decklog.services.application.players import access, accounts
from support.damage import dump

NAME = "Zebulon Quince"
MINUTE = 60_000


def keep_answer(host, job_id, time):
    host.clock.now = lambda: time
    host.write(partial(job_records.create, progress=JobProgress(job_id, "running", 0, 1), owner=None))
    for command in job_records.finishing(job_id, 1, JobAnswer(NAME.encode() * 20_000)):
        host.write(command)


def kept(host):
    return {job for job, *_ in dump(host, "job_answers")["job_answers"]}


def in_a_file(host):
    return any(NAME.encode() in file.read_bytes() for file in host.settings.home.glob("*.sqlite3*"))


def test_erasing_a_name_removes_the_answers_but_for_one_that_is_about_to_be_fetched(host):
    ann = host.write(lambda uow: accounts.enrol(uow, NAME))
    keep_answer(host, "a", 10 * MINUTE)
    keep_answer(host, "b", 11 * MINUTE)
    host.write(lambda uow: access.rename(uow, uow.caller(ann.token), ann.id, None))
    assert kept(host) == {"b"}
    host.clock.now = lambda: 17 * MINUTE
    job_records.forget_old(host)
    assert (kept(host), in_a_file(host)) == (set(), False)


def test_an_answer_from_while_the_clock_was_a_year_ahead_is_not_kept_for_a_year(host):
    keep_answer(host, "a", 365 * 24 * 60 * MINUTE)
    keep_answer(host, "b", 10 * MINUTE)
    job_records.forget_old(host)
    assert kept(host) == {"b"}
