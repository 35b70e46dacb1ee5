"""A tournament as a whole: its plan, its title and its close."""

from typing import Annotated, Any, Literal

from litestar import delete, get, patch, post, put
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, Struct, UnsetType, field, structs

from ......domain.log.statements import Receipt
from ......domain.tournaments.plan import Seeding, System, Tiebreak
from ......domain.tournaments.views import TournamentSight, tournament_sight
from .....application.model import Player, TournamentListing
from .....application.tournaments import entries, renaming, rounds, views
from .....application.unit_of_work import UnitOfWork
from ...fields import (
    Before,
    Body,
    ClockRequest,
    GameOptions,
    Named,
    PageSize,
    PlayerId,
    Seconds,
    Small,
    Word,
    milliseconds,
)
from ...request import ApiRequest
from .fields import ONE, Written, latest, signed


class PlanRequest(Body, frozen=True):
    """What is left out stays as it is, or takes the system's default. Times are seconds, and null means none."""

    system: System | UnsetType = UNSET
    seeding: Seeding | UnsetType = UNSET
    rounds: Small | UnsetType | None = UNSET
    cycles: Literal[1, 2] | UnsetType = UNSET
    best_of: Small | UnsetType = UNSET
    boards: Small | UnsetType = UNSET
    margin: Small | UnsetType = UNSET
    tiebreaks: Annotated[list[Tiebreak], Meta(max_length=8)] | UnsetType = UNSET
    clock: ClockRequest | UnsetType | None = UNSET
    grace: Seconds | UnsetType | None = UNSET
    round_time: Seconds | UnsetType | None = UNSET
    real: bool | UnsetType = UNSET

    def choices(self) -> dict[str, Any]:
        given = {name: value for name, value in structs.asdict(self).items() if value is not UNSET}
        times = {name: milliseconds(given[name]) for name in ("grace", "round_time") if given.get(name) is not None}
        return given | times | ({"clock": self.clock.clock()} if isinstance(self.clock, ClockRequest) else {})


class NewTournament(Body, frozen=True):
    """`options` are the game's. The plan's `system` is `swiss` unless it says otherwise."""

    title: str
    game: Word
    options: GameOptions = field(default_factory=dict)
    plan: PlanRequest = field(default_factory=PlanRequest)


class Replanning(Body, frozen=True):
    options: GameOptions = field(default_factory=dict)
    plan: PlanRequest = field(default_factory=PlanRequest)


class Closing(Body, frozen=True):
    """`early` ends it although rounds are left to be paired."""

    early: bool = False


IN_DUE_COURSE = Closing()


class NewlyFounded(Written, frozen=True):
    id: str


class TournamentPage(Struct, frozen=True):
    """`next` is the `before` that gives the next page."""

    tournaments: list[TournamentListing]
    next: int | None


@get("/tournaments")
async def list_tournaments(
    request: ApiRequest, player: PlayerId = None, before: Before = None, limit: PageSize = 50
) -> TournamentPage:
    """Newest first. With `player`, only those that it is entered in."""
    found = await request.read(lambda session, _: views.listings(session, player, before, limit + 1))
    return TournamentPage(found[:limit], found[limit - 1].position if len(found) > limit else None)


@post("/tournaments")
async def found_tournament(request: ApiRequest, data: JSONBody[NewTournament]) -> NewlyFounded:
    """For directors: creates a tournament. Nobody is entered yet."""

    def create(uow: UnitOfWork, caller: Player) -> Receipt:
        choices = data.plan.choices()
        system = choices.get("system", "swiss")
        return latest(uow, entries.create(uow, caller, data.title, data.game, system, data.options, choices).id)

    receipt = await request.write(create)
    return NewlyFounded(*signed(request, receipt), receipt.id)


@get(ONE)
async def get_tournament(request: ApiRequest, tournament_id: FromPath[str]) -> TournamentSight:
    """Its plan, with times in milliseconds; its entrants; how far it is; and warnings for the director."""
    return await request.read(lambda session, _: tournament_sight(*views.named(session, tournament_id)))


@patch(ONE)
async def replan_tournament(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Replanning]) -> Written:
    """For directors, until round 1 is paired. A change of system starts from that system's defaults."""
    receipt = await request.write(
        lambda uow, caller: entries.replan(uow, caller, tournament_id, data.options, data.plan.choices())
    )
    return Written(*signed(request, receipt))


@post(f"{ONE}/close", status_code=200)
async def close_tournament(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Closing] = IN_DUE_COURSE
) -> Written:
    """For directors: signs the standings and seals the log."""
    receipt = await request.write(lambda uow, caller: rounds.close(uow, caller, tournament_id, early=data.early))
    return Written(*signed(request, receipt))


@put(f"{ONE}/title")
async def rename_tournament(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Named]
) -> TournamentSight:
    """For directors. Names lie beside the log, so there is no step and no receipt."""
    return await _relabel(request, tournament_id, "title", None, data.name)


@delete(f"{ONE}/title", status_code=200)
async def erase_title(request: ApiRequest, tournament_id: FromPath[str]) -> TournamentSight:
    """For directors."""
    return await _relabel(request, tournament_id, "title", None, None)


@put(f"{ONE}/entrants/{{entrant:int}}/{{label:str}}")
async def rename_team_or_club(
    request: ApiRequest,
    tournament_id: FromPath[str],
    entrant: FromPath[int],
    label: FromPath[Literal["team", "club"]],
    data: JSONBody[Named],
) -> TournamentSight:
    """For directors: renames the entrant's team, or its club for all who are in it."""
    return await _relabel(request, tournament_id, label, entrant, data.name)


@delete(f"{ONE}/entrants/{{entrant:int}}/{{label:str}}", status_code=200)
async def erase_team_or_club(
    request: ApiRequest, tournament_id: FromPath[str], entrant: FromPath[int], label: FromPath[Literal["team", "club"]]
) -> TournamentSight:
    """For directors. A team then goes by its players' names."""
    return await _relabel(request, tournament_id, label, entrant, None)


async def _relabel(
    request: ApiRequest, tournament_id: str, kind: renaming.Label, entrant: int | None, name: str | None
) -> TournamentSight:
    await request.write(lambda uow, caller: renaming.rename(uow, caller, tournament_id, kind, entrant, name))
    return await request.read(lambda session, _: tournament_sight(*views.named(session, tournament_id)))


ROUTES = [
    list_tournaments,
    found_tournament,
    get_tournament,
    replan_tournament,
    close_tournament,
    rename_tournament,
    erase_title,
    rename_team_or_club,
    erase_team_or_club,
]
