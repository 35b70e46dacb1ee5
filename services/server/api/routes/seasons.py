"""The routes for seasons."""

from functools import partial
from typing import Annotated, Any

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from .....domain.log.statements import Receipt
from .....domain.seasons.events import Counting
from .....domain.seasons.validation import MOST_BEST, MOST_PLACES, MOST_POINTS
from .....domain.seasons.views import LeagueRow, SeasonSight, league_grid, league_rows
from ....application.host import Host
from ....application.model import JobAnswer, Player
from ....application.seasons import setup, views
from ....application.seasons.views import SeasonListing
from ....application.session import ReadSession
from ..fields import ZIP_TYPE, Body, Named, RequestKey, ShortText, download
from ..jobs import JOB, in_one_part, through_job
from ..request import ApiRequest
from .tournaments.fields import NewlyFounded, Written, written_fields

_SEASON = "/seasons/{season_id:str}"

Places = Annotated[tuple[Annotated[int, Meta(ge=0, le=MOST_POINTS)], ...], Meta(max_length=MOST_PLACES)]
Best = Annotated[int, Meta(ge=1, le=MOST_BEST)]


class CountingRequest(Body, frozen=True):
    """With `places`, a tournament gives so many points for each place. With `best`, only so many results count."""

    places: Places = ()
    best: Best | None = None


class NewSeason(Body, frozen=True):
    title: str
    game: ShortText
    places: Places = ()
    best: Best | None = None


class Adding(Body, frozen=True):
    tournament: ShortText


class League(Struct, frozen=True):
    season: SeasonSight
    standings: list[LeagueRow]


@get("/seasons")
async def list_seasons(request: ApiRequest) -> list[SeasonListing]:
    """Lists the seasons, newest first."""
    return await request.read(lambda session, _: views.listings(session))


@post("/seasons")
async def create_season(request: ApiRequest, data: JSONBody[NewSeason], key: RequestKey = None) -> NewlyFounded:
    """For directors: creates a season. It has no tournaments yet."""
    counting = Counting(data.places, data.best)
    receipt = await request.write_once(
        key, lambda uow, caller: setup.create(uow, caller, data.title, data.game, counting), Receipt
    )
    return NewlyFounded(*written_fields(request, receipt), receipt.id)


@get(_SEASON)
async def get_season(request: ApiRequest, season_id: FromPath[str]) -> SeasonSight:
    """How the season adds up, and its tournaments."""
    return await _sight(request, season_id)


@put(f"{_SEASON}/counting")
async def recount_season(request: ApiRequest, season_id: FromPath[str], data: JSONBody[CountingRequest]) -> Written:
    """For directors: replaces how the season adds up, for all its tournaments."""
    counting = Counting(data.places, data.best)
    receipt = await request.write(lambda uow, caller: setup.recount(uow, caller, season_id, counting))
    return Written(*written_fields(request, receipt))


@put(f"{_SEASON}/title")
async def rename_season(request: ApiRequest, season_id: FromPath[str], data: JSONBody[Named]) -> SeasonSight:
    """For directors: changes the title. It is stored outside the log, so there is no step and no receipt."""
    await request.write(lambda uow, caller: setup.rename(uow, caller, season_id, data.name))
    return await _sight(request, season_id)


@delete(f"{_SEASON}/title", status_code=200)
async def erase_season_title(request: ApiRequest, season_id: FromPath[str]) -> SeasonSight:
    """For directors: erases the title."""
    await request.write(lambda uow, caller: setup.rename(uow, caller, season_id, None))
    return await _sight(request, season_id)


@post(f"{_SEASON}/tournaments")
async def add_to_season(request: ApiRequest, season_id: FromPath[str], data: JSONBody[Adding]) -> Written:
    """For directors: makes a closed tournament count. The season then follows its amendments."""
    receipt = await request.write(lambda uow, caller: setup.add(uow, caller, season_id, data.tournament))
    return Written(*written_fields(request, receipt))


@delete(f"{_SEASON}/tournaments/{{tournament_id:str}}", status_code=200)
async def remove_from_season(request: ApiRequest, season_id: FromPath[str], tournament_id: FromPath[str]) -> Written:
    """For directors: takes a tournament out of the season."""
    receipt = await request.write(lambda uow, caller: setup.remove(uow, caller, season_id, tournament_id))
    return Written(*written_fields(request, receipt))


@get(f"{_SEASON}/standings")
async def get_league(request: ApiRequest, season_id: FromPath[str]) -> League:
    """The league table, with what each tournament gave each player."""

    def query(session: ReadSession, _: Player | None) -> League:
        return League(views.sight(session, season_id), league_rows(*views.named(session, season_id)))

    return await request.read(query)


@get(f"{_SEASON}/standings/csv", media_type="text/csv")
async def get_league_as_csv(request: ApiRequest, season_id: FromPath[str]) -> Response[bytes]:
    """The league table as CSV, for a spreadsheet. Names are escaped, so that none can become a formula."""
    grid = await request.read(lambda session, _: league_grid(*views.named(session, season_id), titled=True))
    return download(grid.csv(), "league.csv")


@get(f"{_SEASON}/bundle", media_type=ZIP_TYPE, tags=[JOB])
async def get_season_bundle(request: ApiRequest, season_id: FromPath[str]) -> Response[bytes]:
    """One file with the season and all that it cites. `decklog audit` checks it offline."""
    season = await request.read(lambda session, _: session.season(season_id))
    part = partial(_bundle, request.node.host, season.id)
    return await through_job(request, in_one_part(part, f"bundle {season.id} {season.version}"))


def _bundle(host: Host[Any], season_id: str) -> JobAnswer:
    return JobAnswer(host.read(lambda session: views.export_bundle(session, season_id)), ZIP_TYPE, f"{season_id}.zip")


async def _sight(request: ApiRequest, season_id: str) -> SeasonSight:
    return await request.read(lambda session, _: views.sight(session, season_id))


ROUTES = [
    list_seasons,
    create_season,
    get_season,
    recount_season,
    rename_season,
    erase_season_title,
    add_to_season,
    remove_from_season,
    get_league,
    get_league_as_csv,
    get_season_bundle,
]
