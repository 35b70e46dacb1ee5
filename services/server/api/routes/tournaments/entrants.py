"""The routes that enter, check in, withdraw and readmit a tournament's entrants."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from litestar import post
from litestar.params import FromPath, JSONBody, QueryParameter, RawBody
from msgspec import Meta, field

from ......domain.formats.roster import Roster, RosterChoices, read_roster
from ......domain.rules.limits import LARGEST_ROSTER
from ......domain.tournaments.plan import MOST_ENTRANTS
from .....application.model import Player
from .....application.players.access import require_director
from .....application.session import ReadSession
from .....application.tournaments import entries, rosters
from .....application.tournaments.entries import Admitted, NewEntrant
from .....application.tournaments.regulars import Answers, Question
from .....application.tournaments.rosters import Outcome, RosterPreview
from .....application.unit_of_work import UnitOfWork
from .....files.spreadsheets import read_sheets
from ...fields import Body, Entropy, RequestKey, ShortText
from ...request import ApiRequest
from ..bots import BotName
from .fields import TOURNAMENT, Written, latest, written_fields

_ENTRANT = f"{TOURNAMENT}/entrants/{{entrant:int}}"

HasHeader = Annotated[bool | None, QueryParameter(description="Whether the first row is a header.")]
Columns = Annotated[
    str | None, QueryParameter(max_length=1000, description="The columns' roles, as in `B=team,C=player 1,D=player 2`.")
]
AnswerList = Annotated[
    str,
    QueryParameter(
        pattern=r"^([0-9]{1,5}:[0-9a-z-]{1,64}(,|$))*$",
        description="For each question, its number and a player's id or `new`, as in `2:new,5:0123456789abcdef`.",
    ),
]
SheetName = Annotated[str | None, QueryParameter(max_length=200, description="The sheet of a workbook.")]


class KnownPlayer(Body, frozen=True):
    id: ShortText


class EntryRequest(Body, frozen=True):
    """One entrant. Each of `players` is a new player's name, or the `id` of an existing player."""

    players: Annotated[list[str | KnownPlayer], Meta(min_length=1, max_length=8)]
    team: str | None = None
    club: str | None = None

    def entry(self, session: ReadSession) -> NewEntrant:
        people = [each if isinstance(each, str) else session.player(each.id) for each in self.players]
        return NewEntrant(people, self.team, self.club)


class Entering(Body, frozen=True):
    """Entrants. With `regulars`, the name of a player of an earlier tournament means that player, as in a roster.

    `answers` then gives, for a question's number, a player's id or `new`.
    """

    entrants: Annotated[list[EntryRequest], Meta(min_length=1, max_length=MOST_ENTRANTS)]
    regulars: bool = False
    answers: dict[int, ShortText] = field(default_factory=dict[int, str])


class EnteringBots(Body, frozen=True):
    bots: Annotated[list[BotName], Meta(min_length=1, max_length=MOST_ENTRANTS)]


class CheckIn(Body, frozen=True):
    """A check-in. A player may add any text as `entropy` for duplicate boards. A director names the `player`."""

    player: ShortText | None = None
    entropy: Entropy | None = None


class LeaveRequest(Body, frozen=True):
    half_point: bool = False


SELF_CHECK_IN, NO_POINTS = CheckIn(), LeaveRequest()


class Admission(Written, frozen=True):
    """The players who were entered. A new player's token is shown only once."""

    people: list[Admitted]
    warnings: list[str]


@post(f"{TOURNAMENT}/entrants")
async def enter_entrants(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Entering], key: RequestKey = None
) -> Admission:
    """For directors: enters all of these entrants, or none if one is refused."""

    def enter(uow: UnitOfWork, caller: Player) -> Outcome:
        new = [each.entry(uow) for each in data.entrants]
        if data.regulars:
            return rosters.enter_by_name(uow, caller, tournament_id, new, data.answers)
        return Outcome(entries.enter(uow, caller, tournament_id, new), [])

    return await _admit(request, tournament_id, enter, key)


@post(f"{TOURNAMENT}/entrant-previews", status_code=200)
async def preview_entrants(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Entering]
) -> list[Question]:
    """For directors: a question for each name that may be a regular's. Nobody is entered.

    Without an answer, such a name enters as a new player, with a warning.
    """
    return await request.read_as(
        lambda session, by: rosters.questions_about(
            session, by, tournament_id, [each.entry(session) for each in data.entrants]
        )
    )


@post(f"{TOURNAMENT}/bots")
async def enter_bots(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[EnteringBots], key: RequestKey = None
) -> Admission:
    """For directors: an entrant for each of `bots`, whose seats the server plays."""
    return await _admit(
        request, tournament_id, lambda uow, by: Outcome(entries.enter_bots(uow, by, tournament_id, data.bots), []), key
    )


@post(f"{TOURNAMENT}/roster-previews", status_code=200, request_max_body_size=LARGEST_ROSTER)
async def preview_roster(
    request: ApiRequest,
    tournament_id: FromPath[str],
    body: RawBody,
    header: HasHeader = None,
    columns: Columns = None,
    sheet: SheetName = None,
    answers: AnswerList = "",
) -> RosterPreview:
    """For directors: shows how a roster's columns are read, and who would enter. Nobody is entered."""
    roster = await _read(request, tournament_id, body, RosterChoices(header, columns, sheet))
    return await request.read_as(
        lambda session, by: rosters.preview_roster(session, by, tournament_id, roster, _parsed(answers))
    )


@post(f"{TOURNAMENT}/roster", request_max_body_size=LARGEST_ROSTER)
async def upload_roster(
    request: ApiRequest,
    tournament_id: FromPath[str],
    body: RawBody,
    header: HasHeader = None,
    columns: Columns = None,
    sheet: SheetName = None,
    answers: AnswerList = "",
) -> Admission:
    """For directors: enters all in a roster who are not entered yet, or nobody. An error names its row.

    The roster is CSV, `.xlsx` or `.ods`.
    """
    roster = await _read(request, tournament_id, body, RosterChoices(header, columns, sheet))
    return await _admit(
        request, tournament_id, lambda uow, by: rosters.enter_roster(uow, by, tournament_id, roster, _parsed(answers))
    )


@post(f"{TOURNAMENT}/check-ins", status_code=200)
async def check_in(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[CheckIn] = SELF_CHECK_IN
) -> Written:
    """Checks a player in, before round 1. The receipt also signs the player's name and entropy."""
    receipt = await request.write(
        lambda uow, caller: entries.check_in(uow, caller, tournament_id, data.player or caller.id, data.entropy)
    )
    return Written(*written_fields(request, receipt))


@post(f"{_ENTRANT}/withdraw", status_code=200)
async def withdraw_entrant(request: ApiRequest, tournament_id: FromPath[str], entrant: FromPath[int]) -> Written:
    """For one of its players or a director: withdraws the entrant.

    It forfeits a game that is paired, and resigns one that has begun.
    """
    receipt = await request.write(lambda uow, caller: entries.withdraw(uow, caller, tournament_id, entrant))
    return Written(*written_fields(request, receipt))


@post(f"{_ENTRANT}/return", status_code=200)
async def readmit_entrant(request: ApiRequest, tournament_id: FromPath[str], entrant: FromPath[int]) -> Written:
    """For directors: takes an entrant back from a withdrawal or from leave."""
    receipt = await request.write(lambda uow, caller: entries.readmit(uow, caller, tournament_id, entrant))
    return Written(*written_fields(request, receipt))


@post(f"{_ENTRANT}/leave", status_code=200)
async def grant_leave(
    request: ApiRequest, tournament_id: FromPath[str], entrant: FromPath[int], data: JSONBody[LeaveRequest] = NO_POINTS
) -> Written:
    """For directors: the entrant sits out the next round of a Swiss or an individual event."""
    receipt = await request.write(
        lambda uow, caller: entries.grant_leave(uow, caller, tournament_id, entrant, data.half_point)
    )
    return Written(*written_fields(request, receipt))


async def _read(request: ApiRequest, tournament_id: str, body: bytes, choices: RosterChoices) -> Roster:
    def team_size(session: ReadSession, caller: Player) -> int:
        require_director(caller)
        return session.tournament(tournament_id).team_size

    size = await request.read_as(team_size)
    return await asyncio.to_thread(lambda: read_roster(read_sheets(body), size, choices))


def _parsed(answers: str) -> Answers:
    pairs = (each.partition(":") for each in answers.strip().split(",") if each)
    return {int(number): answer for number, _, answer in pairs}


async def _admit(
    request: ApiRequest, tournament_id: str, enter: Callable[[UnitOfWork, Player], Outcome], key: str | None = None
) -> Admission:
    outcome, receipt = await request.write_once(key, lambda uow, by: (enter(uow, by), latest(uow, tournament_id)), None)
    return Admission(*written_fields(request, receipt), outcome.people, outcome.warnings)


ROUTES = [
    enter_entrants,
    preview_entrants,
    enter_bots,
    preview_roster,
    upload_roster,
    check_in,
    withdraw_entrant,
    readmit_entrant,
    grant_leave,
]
