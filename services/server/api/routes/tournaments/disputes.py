"""Disputes, and the rulings that settle them."""

from functools import partial
from typing import Any

from litestar import MediaType, Response, get, post
from litestar.params import FromPath, JSONBody

from ......domain.log.statements import Receipt
from .....application.audit import dispute_cases
from .....application.host import Host
from .....application.model import JobAnswer, Player
from .....application.players.access import require_director
from .....application.tournaments import disputes, views
from .....application.tournaments.rulings import RulingSight, rulings
from .....application.tournaments.views import DisputeSight
from .....application.unit_of_work import UnitOfWork
from .....problems import Problem
from .....rendering.pages.case_page import render
from ...fields import Body, RequestKey, ShortText, SmallInt
from ...jobs import JOB, in_one_part, through_job
from ...request import ApiRequest
from .fields import TOURNAMENT, FixtureRequest, Written, written_fields
from .rulings import RulingRequest, rule


class DisputeRequest(Body, frozen=True):
    """A dispute to file. Name the `game` or its `fixture`. Only a real table without a scoresheet has no `step`."""

    reason: str
    game: ShortText | None = None
    fixture: FixtureRequest | None = None
    step: SmallInt | None = None


class Filed(Written, frozen=True):
    dispute: int


@post(f"{TOURNAMENT}/disputes")
async def file_dispute(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[DisputeRequest], key: RequestKey = None
) -> Filed:
    """For a player of that game: files a dispute, until the tournament closes. Play goes on, and the result stands.

    The reason becomes public with the tournament's bundle.
    """

    def file(uow: UnitOfWork, caller: Player) -> tuple[int, Receipt]:
        current = uow.tournament(tournament_id)
        match data.game, data.fixture:
            case str(game), None:
                fixture = disputes.fixture_of(current, game)
                if current.leg(fixture).game != game:
                    raise Problem("conflict", "That game has been replaced by another.")
            case None, FixtureRequest() as named:
                fixture = named.fixture()
            case _:
                raise Problem("malformed", "Name either the game or its fixture.")
        return disputes.dispute(uow, caller, tournament_id, fixture, data.step, data.reason)

    number, receipt = await request.write_once(key, file, tuple[int, Receipt])
    return Filed(*written_fields(request, receipt), number)


@get(f"{TOURNAMENT}/disputes")
async def list_disputes(request: ApiRequest, tournament_id: FromPath[str]) -> list[DisputeSight]:
    """Lists the disputes whose reasons the caller may read, with the rulings on each."""
    return await request.read_as(lambda session, caller: views.disputes(session, caller, tournament_id))


@post(f"{TOURNAMENT}/disputes/{{dispute:int}}/case", status_code=200, media_type=MediaType.HTML, tags=[JOB])
async def write_case(request: ApiRequest, tournament_id: FromPath[str], dispute: FromPath[int]) -> Response[bytes]:
    """For directors: the case as one self-contained page. If the game keeps secrets still, the look is logged.

    The page is a download, so the answer has no receipt.
    """
    require_director(caller := await request.caller())
    part = partial(_case_page, request.node.host, caller, tournament_id, dispute)
    return await through_job(request, in_one_part(part, f"case {tournament_id} {dispute} {caller.id}"), caller)


def _case_page(host: Host[Any], director: Player, tournament_id: str, dispute: int) -> JobAnswer:
    page = render(dispute_cases.case(host, director, tournament_id, dispute))
    return JobAnswer(page.encode(), MediaType.HTML.value, f"{tournament_id}-dispute-{dispute}.html")


@post(f"{TOURNAMENT}/rulings", status_code=200)
async def make_ruling(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[RulingRequest], key: RequestKey = None
) -> Written:
    """For a director whom it does not concern: makes a ruling. Unless it is a pause, it settles the named `dispute`."""
    receipt = await request.write_once(key, lambda uow, by: rule(uow, by, tournament_id, data), Receipt)
    return Written(*written_fields(request, receipt))


@get(f"{TOURNAMENT}/rulings")
async def list_rulings(request: ApiRequest, tournament_id: FromPath[str]) -> list[RulingSight]:
    """Lists every ruling. Its reason is shown to the players whom it concerns, and to directors."""
    return await request.read(lambda session, caller: rulings(session, caller, tournament_id))


ROUTES = [file_dispute, list_disputes, write_case, make_ruling, list_rulings]
