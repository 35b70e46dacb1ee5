"""Tables that are played with real cards."""

from itertools import islice
from typing import Annotated

from litestar import post, put
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Meta, field

from ......domain.formats.game_logs import read_game_logs
from ......domain.rules.refusal import InputError
from ......domain.table.game_log import GameLog
from ......domain.tournaments.results import Fixture
from .....application.model import Player
from .....application.players.access import require_director
from .....application.session import ReadSession
from .....application.tournaments import deals, rounds
from .....application.tournaments.deals import BoardDeals
from .....application.tournaments.rounds import Score
from .....problems import Problem
from ...fields import Body
from ...request import ApiRequest
from .fields import TOURNAMENT, FixtureRequest, HandText, Number, Points, Side, Written, latest, written_fields

Seat = Annotated[int, Meta(ge=0, le=3)]


class Marking(Body, frozen=True):
    """Whether a table plays with real cards. With no `fixture`, it applies to the whole tournament."""

    real: bool
    fixture: FixtureRequest | None = None


class ReportRequest(Body, frozen=True):
    """A result: both `scores`, side 0 first, or all `hands` in order, or a `forfeit`.

    `winner` is the side that wins a tie or a forfeit. In an individual event, a forfeit can name the `absent` seats
    instead. Scores that no hands can give need `anyway`.
    """

    fixture: FixtureRequest
    scores: tuple[Points, Points] | None = None
    winner: Side | None = None
    forfeit: bool = False
    hands: Annotated[list[HandText], Meta(max_length=1000)] = field(default_factory=list)
    absent: Annotated[list[Seat], Meta(max_length=4)] = field(default_factory=list)
    anyway: bool = False


class Retraction(Body, frozen=True):
    fixture: FixtureRequest


class Attached(Written, frozen=True):
    """A scoresheet that was attached. `game` is the id under which it is stored."""

    game: str


class PrintedDeals(Written, frozen=True):
    boards: list[BoardDeals]


@put(f"{TOURNAMENT}/real")
async def mark_real(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Marking]) -> Written:
    """For directors: marks a table as played with real cards, with no online game or clock, or as online again."""
    table = data.fixture and data.fixture.fixture()
    receipt = await request.write(lambda uow, caller: rounds.mark_real(uow, caller, tournament_id, table, data.real))
    return Written(*written_fields(request, receipt))


@post(f"{TOURNAMENT}/reports", status_code=200)
async def report_result(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[ReportRequest]) -> Written:
    """For directors: enters a real table's result. Another report corrects it."""
    report = data.fixture.fixture(), Score(data.scores, data.winner, data.forfeit, data.hands, data.absent, data.anyway)
    receipt = await request.write(lambda uow, caller: rounds.report(uow, caller, tournament_id, *report))
    return Written(*written_fields(request, receipt))


@post(f"{TOURNAMENT}/retractions", status_code=200)
async def retract_result(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Retraction]) -> Written:
    """For directors: takes back a real table's result or, if it has none, clears its score pad."""
    fixture = data.fixture.fixture()
    receipt = await request.write(lambda uow, caller: rounds.retract(uow, caller, tournament_id, fixture))
    return Written(*written_fields(request, receipt))


@post(f"{TOURNAMENT}/scoresheets")
async def attach_scoresheet(
    request: ApiRequest, tournament_id: FromPath[str], body: RawBody, round: Number, table: Number, leg: Number = 1
) -> Attached:
    """For directors: sets a real table's result from the scoresheet of its whole game, with the table's seats.

    The body is the scoresheet, which must have the tournament's options.
    """

    def read(_: ReadSession, caller: Player) -> GameLog:
        require_director(caller)
        match list(islice(read_game_logs(body), 2)):
            case [GameLog() as sheet]:
                return sheet
            case [InputError() as error, *_]:
                raise error
            case _:
                raise Problem("malformed", "Attach a file that holds one game.")

    sheet, fixture = await request.read_as(read), Fixture(round, table, leg)
    receipt = await request.write(lambda uow, caller: rounds.attach(uow, caller, tournament_id, fixture, sheet))
    return Attached(*written_fields(request, receipt), sheet.table.id)


@post(f"{TOURNAMENT}/rounds/{{round:int}}/deals", status_code=200)
async def print_deals(request: ApiRequest, tournament_id: FromPath[str], round: FromPath[int]) -> PrintedDeals:
    """For a director who is not playing: a duplicate round's deals, to lay out with real cards. This is logged."""
    boards, receipt = await request.write(
        lambda uow, caller: (deals.print_deals(uow, caller, tournament_id, round), latest(uow, tournament_id))
    )
    return PrintedDeals(*written_fields(request, receipt), boards)


ROUTES = [mark_real, report_result, retract_result, attach_scoresheet, print_deals]
