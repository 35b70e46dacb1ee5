"""The routes that read a tournament: standings, lists to print, the steps and the bundle."""

from functools import partial
from typing import Annotated, Any, Literal

from litestar import Response, get
from litestar.params import FromPath, QueryParameter
from msgspec import Struct, structs

from ......domain.formats.grid import Grid
from ......domain.tournaments import grids
from ......domain.tournaments.formats import format_of
from ......domain.tournaments.standings import Standing, standings
from ......domain.tournaments.state import Tournament
from ......domain.tournaments.views import AmendmentSight, amendment_sights
from .....answers import TournamentStep
from .....application.host import Host
from .....application.model import JobAnswer, Player
from .....application.session import ReadSession
from .....application.tournaments import bundles, views
from .....application.tournaments.views import Overview
from ....live.listeners import TournamentListener
from ...fields import MOST_STEPS, ZIP_TYPE, After, LastEventId, StepCount, download
from ...jobs import JOB, in_one_part, through_job
from ...request import ApiRequest
from ...streams import MEDIA_TYPE as STREAM_TYPE
from ...streams import EventStream
from .fields import TOURNAMENT

GridName = Literal["pairings", "standings", "crosstable"]
WhichRound = Annotated[int | None, QueryParameter(ge=1, le=2**31 - 1, description="By default, the last one paired.")]
ByName = Annotated[bool, QueryParameter(description="Lists the pairings by name, not by table.")]


class NamedStanding(Standing, frozen=True):
    name: str
    club: str


class Explanation(Struct, frozen=True):
    name: str
    meaning: str


class Standings(Struct, frozen=True):
    """The standings after `round`, from the results so far. `tiebreaks` are in the order in which they apply."""

    round: int
    standings: list[NamedStanding]
    tiebreaks: list[Explanation]
    amendments: list[AmendmentSight]


@get(f"{TOURNAMENT}/standings")
async def get_standings(request: ApiRequest, tournament_id: FromPath[str], round: WhichRound = None) -> Standings:
    """The standings, with what each round added to each tie-break. A duplicate board counts once it is open."""

    def query(session: ReadSession, _: Player | None) -> Standings:
        current, names = views.named(session, tournament_id)
        rows = [
            NamedStanding(
                **structs.asdict(each),
                name=names.entrant(current, each.entrant),
                club=names.club(current.entrant(each.entrant).club),
            )
            for each in standings(current, _after(current, round))
        ]
        return Standings(round or len(current.rounds), rows, _explained(current), amendment_sights(current, names))

    return await request.read(query)


@get(f"{TOURNAMENT}/grids/{{grid:str}}")
async def get_grid(
    request: ApiRequest,
    tournament_id: FromPath[str],
    grid: FromPath[GridName],
    round: WhichRound = None,
    by_name: ByName = False,
) -> Grid:
    """A list to show or print, as columns and rows."""
    return await request.read(lambda session, _: _grid(session, tournament_id, grid, round, by_name))


@get(f"{TOURNAMENT}/grids/{{grid:str}}/csv", media_type="text/csv")
async def get_grid_as_csv(
    request: ApiRequest,
    tournament_id: FromPath[str],
    grid: FromPath[GridName],
    round: WhichRound = None,
    by_name: ByName = False,
) -> Response[bytes]:
    """A list as CSV, for a spreadsheet. Names are escaped, so that none can become a formula."""
    content = await request.read(lambda session, _: _grid(session, tournament_id, grid, round, by_name).csv())
    return download(content, f"{grid}-round-{round}.csv" if round else f"{grid}.csv")


@get(f"{TOURNAMENT}/overview")
async def get_overview(request: ApiRequest, tournament_id: FromPath[str]) -> Overview:
    """For directors: unfinished games, absent seats, low clocks and open disputes."""
    return await request.read_as(lambda session, caller: views.overview(session, caller, tournament_id))


@get(f"{TOURNAMENT}/steps")
async def list_tournament_steps(
    request: ApiRequest, tournament_id: FromPath[str], after: After = -1, limit: StepCount = MOST_STEPS
) -> list[TournamentStep]:
    """Lists the steps, each with a receipt. A result on a hidden board is withheld until the board is opened."""
    return await request.read(lambda session, _: views.steps(session, tournament_id, after, limit))


@get(f"{TOURNAMENT}/stream", media_type=STREAM_TYPE)
async def stream_tournament_steps(
    request: ApiRequest, tournament_id: FromPath[str], after: After = -1, last: LastEventId = None
) -> Response[str]:
    """Streams the steps as server-sent events, until the tournament closes. An event's id is its `n`."""
    current = await request.read(lambda session, _: session.tournament(tournament_id))
    after = after if last is None else last
    if current.closed and after >= current.version:
        return Response("", status_code=204)
    return EventStream(request, TournamentListener(current, after))


@get(f"{TOURNAMENT}/bundle", media_type=ZIP_TYPE, tags=[JOB])
async def get_bundle(request: ApiRequest, tournament_id: FromPath[str]) -> Response[bytes]:
    """One file that proves the result, between rounds or after the close. `decklog audit` checks it offline."""
    await request.read(lambda session, _: session.tournament(tournament_id))
    part = partial(_bundle, request.node.host, tournament_id)
    return await through_job(request, in_one_part(part, f"bundle {tournament_id}"))


def _bundle(host: Host[Any], tournament_id: str) -> JobAnswer:
    bundle = host.read(lambda session: bundles.export_bundle(session, tournament_id))
    return JobAnswer(bundle, ZIP_TYPE, f"{tournament_id}.zip")


def _after(current: Tournament, wanted: int | None) -> int | None:
    return wanted and views.round_number(current, wanted)


def _grid(session: ReadSession, tournament_id: str, name: GridName, wanted: int | None, by_name: bool) -> Grid:
    current, names = views.named(session, tournament_id)
    if name == "pairings":
        return grids.pairings(current, names, views.round_number(current, wanted), by_name=by_name)
    if name == "standings":
        return grids.ranking(current, names, _after(current, wanted), as_roster=True)
    return grids.crosstable(current, names, _after(current, wanted))


def _explained(current: Tournament) -> list[Explanation]:
    return [Explanation(*each) for each in format_of(current).tiebreak_meanings(current.plan)]


ROUTES = [
    get_standings,
    get_grid,
    get_grid_as_csv,
    get_overview,
    list_tournament_steps,
    stream_tournament_steps,
    get_bundle,
]
