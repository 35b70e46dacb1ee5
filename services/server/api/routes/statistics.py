from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Annotated, Any, TypeVar

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, QueryParameter

from ....analytics.findings import Coverage, Finding, Selection, as_grid
from ....analytics.projection import catch_up_some
from ....analytics.statistics import applicable, coverage, find
from ....application.model import JobAnswer
from ...live.jobs import Job, JobOrder
from ..jobs import JOB, as_json, through_job
from ..request import ApiRequest

T = TypeVar("T")

KindFilter = Annotated[str | None, QueryParameter(max_length=64, description="Only games of this kind.")]
PlayerFilter = Annotated[str | None, QueryParameter(max_length=256, description="Only this player: a name or an id.")]
TournamentFilter = Annotated[str | None, QueryParameter(max_length=64, description="Only this tournament's games.")]
SinceFilter = Annotated[date | None, QueryParameter(description="Only games that began on this day or later, in UTC.")]
UntilFilter = Annotated[
    date | None, QueryParameter(description="Only games that began on this day or earlier, in UTC.")
]
BotsFilter = Annotated[bool | None, QueryParameter(description="Only games with a bot, or only those without.")]
NamesFilter = Annotated[list[str] | None, QueryParameter(max_items=64, description="Only these. May be repeated.")]


async def _selection(
    game: KindFilter = None,
    player: PlayerFilter = None,
    tournament: TournamentFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    bots: BotsFilter = None,
) -> Selection:
    return Selection(game, player, tournament, since, until, bots)


@get("/", tags=[JOB])
async def list_statistics(
    request: ApiRequest, selection: NamedDependency[Selection], name: NamesFilter = None
) -> Response[list[Finding]]:
    """Every statistic that applies and has rows, over games that have ended and keep no secrets."""
    return await _find(request, name or [], selection, as_json)


@get("/coverage", tags=[JOB])
async def get_coverage(request: ApiRequest, selection: NamedDependency[Selection]) -> Response[Coverage]:
    """How many games the statistics rest on, and what the filters leave out."""
    applicable((), selection)
    return await _once_caught_up(request, partial(coverage, request.node.host, selection), as_json, selection)


@get("/{statistic:str}", tags=[JOB])
async def get_statistic(
    request: ApiRequest, statistic: FromPath[str], selection: NamedDependency[Selection]
) -> Response[Finding]:
    """One statistic. Each row has its sample size and its 95% interval.

    `measure` is `rate`, which is from 0 to 1, `mean` or `rating`.
    """
    return await _find(request, [statistic], selection, _as_one)


@get("/{statistic:str}/csv", media_type="text/csv", tags=[JOB])
async def get_statistic_as_csv(
    request: ApiRequest, statistic: FromPath[str], selection: NamedDependency[Selection]
) -> Response[bytes]:
    """One statistic as CSV, for a spreadsheet."""
    return await _find(request, [statistic], selection, _as_csv)


async def _find(
    request: ApiRequest, names: list[str], selection: Selection, form: Callable[[list[Finding]], JobAnswer]
) -> Response[Any]:
    applicable(names, selection)
    return await _once_caught_up(request, partial(find, request.node.host, names, selection), form, (names, selection))


async def _once_caught_up(
    request: ApiRequest, compute: Callable[[], T], form: Callable[[T], JobAnswer], question: object
) -> Response[Any]:
    """Brings the facts up to date, and then computes. Requests with the same `form` and `question` share a job."""
    host, pool = request.node.host, request.node.statistics_pool

    async def work(job: Job) -> JobAnswer:
        while job.done < job.total:
            added, lacking = await job.run(partial(catch_up_some, host), pool)
            job.done, job.total = job.done + added, job.done + (lacking if added else 0)
        return form(await job.run(compute, pool))

    return await through_job(request, JobOrder(work, repr((form.__name__, question))))


def _as_one(findings: list[Finding]) -> JobAnswer:
    return as_json(findings[0])


def _as_csv(findings: list[Finding]) -> JobAnswer:
    return JobAnswer(as_grid(findings).csv(), "text/csv", f"{findings[0].name}.csv")


ROUTES = [
    Router(
        "/stats",
        route_handlers=[list_statistics, get_coverage, get_statistic, get_statistic_as_csv],
        dependencies={"selection": Provide(_selection)},
    )
]
