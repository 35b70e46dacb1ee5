"""Answers a request through a job: in the same request or, if the caller prefers, through a route that it polls."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from litestar import Response
from msgspec import json

from ...application.host import Host, Query
from ...application.model import JobAnswer, Player
from ...problems import Problem
from ..live.jobs import Job, JobOrder
from .errors import job_error
from .fields import download
from .request import ApiRequest, disconnection

JOB = "job"
"""The tag of the routes that answer through a job. The OpenAPI document gives them `Prefer` and the status 202."""

QUICK_SECONDS = 0.5
"""A job that ends so soon is answered in its own request, even to a caller who would poll."""

_RESPOND_ASYNC = re.compile(r"(^|,)\s*respond-async\s*($|[,;])", re.IGNORECASE)  # RFC 7240, section 4.1


def in_one_part(part: Callable[[], JobAnswer], key: str | None = None, *, final: bool = False) -> JobOrder:
    """Orders a job that is one call in a worker process."""
    return JobOrder(lambda job: job.run(part), key, final)


def queried(host: Host[Any], query: Query[object], *, consistent: bool = False) -> Callable[[], JobAnswer]:
    """Makes the part of a job that answers with a query's result as JSON."""
    return partial(_answer_query, host, query, consistent)


async def through_job(request: ApiRequest, order: JobOrder, owner: Player | None = None) -> Response[Any]:
    """Runs the order, and answers. Only an `owner` may poll the job, so give one unless anybody may see its answer."""
    node = request.node
    if kept := node.jobs.kept(order):
        return response_of(kept)
    polls = bool(_RESPOND_ASYNC.search(",".join(request.headers.getall("prefer", []))))
    job = node.jobs.submit(order, request.lane().caller)
    with job.awaited():
        await _wait(request, job, QUICK_SECONDS if polls else None)
        if job.answer.done():
            return response_of(job.answer.result())
        progress = await node.polled_jobs.publish(job, owner and owner.id, job_error)
    headers = {"Location": f"/v1/jobs/{job.id}", "Preference-Applied": "respond-async"}
    return Response(json.encode(progress), status_code=202, media_type="application/json", headers=headers)


def response_of(answer: JobAnswer) -> Response[Any]:
    response = download(answer.body, answer.filename) if answer.filename else Response(answer.body)
    response.status_code, response.media_type = answer.status, answer.media_type
    return response


def as_json(value: object, status: int = 200) -> JobAnswer:
    return JobAnswer(json.encode(value), status=status)


def _answer_query(host: Host[Any], query: Query[object], consistent: bool) -> JobAnswer:
    return as_json(host.read(query, consistent=consistent))


async def _wait(request: ApiRequest, job: Job, seconds: float | None) -> None:
    gone = asyncio.create_task(disconnection(request.receive))
    try:
        await asyncio.wait([job.answer, gone], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if gone.done():
            raise Problem("bad-request", "The connection was closed before the answer was ready.")
    finally:
        gone.cancel()
