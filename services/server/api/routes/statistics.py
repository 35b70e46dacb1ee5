from datetime import date
from typing import Annotated

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, QueryParameter

from ....analytics.findings import Finding, Selection, as_grid
from ....analytics.statistics import applicable, catch_up_and_find
from ..fields import download
from ..request import ApiRequest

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


@get("/")
async def list_statistics(
    request: ApiRequest, selection: NamedDependency[Selection], name: NamesFilter = None
) -> list[Finding]:
    """Every statistic that applies and has rows, over games that have ended and keep no secrets."""
    return await _find(request, name or [], selection)


@get("/{statistic:str}")
async def get_statistic(
    request: ApiRequest, statistic: FromPath[str], selection: NamedDependency[Selection]
) -> Finding:
    """One statistic. Each row has its sample size and its 95% interval."""
    return (await _find(request, [statistic], selection))[0]


@get("/{statistic:str}/csv", media_type="text/csv")
async def get_statistic_as_csv(
    request: ApiRequest, statistic: FromPath[str], selection: NamedDependency[Selection]
) -> Response[bytes]:
    """One statistic as CSV, for a spreadsheet."""
    return download(as_grid(await _find(request, [statistic], selection)).csv(), f"{statistic}.csv")


async def _find(request: ApiRequest, names: list[str], selection: Selection) -> list[Finding]:
    applicable(names, selection)
    return await request.node.analyst.run(catch_up_and_find, request.node.host, names, selection)


ROUTES = [
    Router(
        "/stats",
        route_handlers=[list_statistics, get_statistic, get_statistic_as_csv],
        dependencies={"selection": Provide(_selection)},
    )
]
