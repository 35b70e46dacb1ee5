"""The routes with which a caller follows a long job."""

from litestar import Response, get
from litestar.params import FromPath

from ....application import job_records
from ....application.model import JobProgress
from ..jobs import response_of
from ..request import ApiRequest


@get("/jobs/{job_id:str}")
async def get_job(request: ApiRequest, job_id: FromPath[str]) -> JobProgress:
    """How far a job has come. Ask about once a second: a job that nobody has asked about for 30 s is cancelled."""
    return await request.write_as_anybody(lambda uow, caller: job_records.poll(uow, caller, job_id))


@get("/jobs/{job_id:str}/answer", media_type="*/*")
async def get_answer(request: ApiRequest, job_id: FromPath[str]) -> Response[bytes]:
    """Once the job has ended: the response to the request that started it, with that response's status and type."""
    return response_of(await request.read(lambda session, caller: job_records.answer(session, caller, job_id)))


ROUTES = [get_job, get_answer]
