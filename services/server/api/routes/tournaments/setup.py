"""The routes that create, plan, rename and close a tournament."""

from typing import Annotated, Any, Literal

from litestar import delete, get, patch, post, put
from litestar.params import FromPath, JSONBody
from msgspec import UNSET, Meta, Struct, UnsetType, field, structs

from ......domain.log.statements import Receipt
from ......domain.tournaments.formats.presets import PRESETS, Preset
from ......domain.tournaments.plan import Partners, Scoring, Seeding, System, Tiebreak
from ......domain.tournaments.views import TournamentSight, tournament_sight
from .....application.model import Player, TournamentListing
from .....application.tournaments import amending, entries, renaming, rounds, views
from .....application.unit_of_work import UnitOfWork
from .....problems import Problem
from ...fields import (
    Before,
    Body,
    ClockRequest,
    GameOptions,
    Named,
    PageSize,
    PlayerId,
    RequestKey,
    Seconds,
    ShortText,
    SmallInt,
    milliseconds,
)
from ...request import ApiRequest
from .fields import TOURNAMENT, NewlyFounded, Written, latest, written_fields
from .stages import QualificationRequest


class PlanRequest(Body, frozen=True):
    """Changes to a plan.

    A field that is left out keeps its value, or takes the system's default. Times are seconds, and null means none.
    """

    system: System | UnsetType = UNSET
    seeding: Seeding | UnsetType = UNSET
    rounds: SmallInt | UnsetType | None = UNSET
    cycles: Literal[1, 2] | UnsetType = UNSET
    best_of: SmallInt | UnsetType = UNSET
    boards: SmallInt | UnsetType = UNSET
    margin: SmallInt | UnsetType = UNSET
    tiebreaks: Annotated[list[Tiebreak], Meta(max_length=8)] | UnsetType = UNSET
    clock: ClockRequest | UnsetType | None = UNSET
    grace: Seconds | UnsetType | None = UNSET
    round_time: Seconds | UnsetType | None = UNSET
    real: bool | UnsetType = UNSET
    scoring: Scoring | UnsetType = UNSET
    partners: Partners | UnsetType = UNSET
    third_place: bool | UnsetType = UNSET
    signed: bool | UnsetType = UNSET

    def choices(self) -> dict[str, Any]:
        given = {name: value for name, value in structs.asdict(self).items() if value is not UNSET}
        times = {name: milliseconds(given[name]) for name in ("grace", "round_time") if given.get(name) is not None}
        return given | times | ({"clock": self.clock.clock()} if isinstance(self.clock, ClockRequest) else {})


class NewTournament(Body, frozen=True):
    """A tournament to create. `options` are the game's. The plan's `system` is `swiss` by default.

    With `after` and a `qualification`, it is the next stage of that tournament, and by default a knockout.
    """

    title: str
    game: ShortText
    options: GameOptions = field(default_factory=dict)
    plan: PlanRequest = field(default_factory=PlanRequest)
    after: ShortText | None = None
    qualification: QualificationRequest | None = None


class Replanning(Body, frozen=True):
    options: GameOptions = field(default_factory=dict)
    plan: PlanRequest = field(default_factory=PlanRequest)


class Closing(Body, frozen=True):
    """How to close a tournament. `early` closes it although rounds are left to be paired."""

    early: bool = False


class Amending(Body, frozen=True):
    reason: str


NOT_EARLY = Closing()


class TournamentPage(Struct, frozen=True):
    """One page of tournaments. Pass `next` as `before` to get the next page."""

    tournaments: list[TournamentListing]
    next: int | None


@get("/tournaments")
async def list_tournaments(
    request: ApiRequest, player: PlayerId = None, before: Before = None, limit: PageSize = 50
) -> TournamentPage:
    """Lists the tournaments, newest first. With `player`, only those that the player is entered in."""
    found = await request.read(lambda session, _: views.listings(session, player, before, limit + 1))
    return TournamentPage(found[:limit], found[limit - 1].position if len(found) > limit else None)


@get("/presets")
async def list_presets() -> list[Preset]:
    """The settings of the usual kinds of tournament, with times in milliseconds."""
    return list(PRESETS.values())


@post("/tournaments")
async def found_tournament(request: ApiRequest, data: JSONBody[NewTournament], key: RequestKey = None) -> NewlyFounded:
    """For directors: creates a tournament. Nobody is entered yet, unless it is a later stage."""
    top = data.qualification and data.qualification.top
    if (data.after is None) != (data.qualification is None) or (data.qualification and top is None):
        raise Problem("malformed", "A later stage needs both `after` and a `qualification` with `top`.")

    def create(uow: UnitOfWork, caller: Player) -> Receipt:
        choices = data.plan.choices()
        if data.after is not None and data.qualification:
            stage = data.title, data.game, data.options, choices, data.after, data.qualification.choice()
            return latest(uow, entries.create_stage(uow, caller, *stage).id)
        system = choices.get("system", "swiss")
        return latest(uow, entries.create(uow, caller, data.title, data.game, system, data.options, choices).id)

    receipt = await request.write_once(key, create, Receipt)
    return NewlyFounded(*written_fields(request, receipt), receipt.id)


@get(TOURNAMENT)
async def get_tournament(request: ApiRequest, tournament_id: FromPath[str]) -> TournamentSight:
    """The tournament's plan (with times in milliseconds), entrants, progress, and warnings for the director."""
    return await request.read(lambda session, _: tournament_sight(*views.named(session, tournament_id)))


@patch(TOURNAMENT)
async def replan_tournament(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Replanning]) -> Written:
    """For directors: changes the plan, until round 1 is paired. A new system starts from its own defaults."""
    receipt = await request.write(
        lambda uow, caller: entries.replan(uow, caller, tournament_id, data.options, data.plan.choices())
    )
    return Written(*written_fields(request, receipt))


@post(f"{TOURNAMENT}/close", status_code=200)
async def close_tournament(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Closing] = NOT_EARLY
) -> Written:
    """For directors: signs the standings and seals the log."""
    receipt = await request.write(lambda uow, caller: rounds.close(uow, caller, tournament_id, early=data.early))
    return Written(*written_fields(request, receipt))


@post(f"{TOURNAMENT}/amendments")
async def amend_tournament(request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Amending]) -> Written:
    """For directors: opens a closed tournament for corrections, until it is closed again. The reason is public."""
    receipt = await request.write(lambda uow, caller: amending.amend(uow, caller, tournament_id, data.reason))
    return Written(*written_fields(request, receipt))


@put(f"{TOURNAMENT}/title")
async def rename_tournament(
    request: ApiRequest, tournament_id: FromPath[str], data: JSONBody[Named]
) -> TournamentSight:
    """For directors: changes the title. Names are stored outside the log, so there is no step and no receipt."""
    return await _relabel(request, tournament_id, "title", None, data.name)


@delete(f"{TOURNAMENT}/title", status_code=200)
async def erase_title(request: ApiRequest, tournament_id: FromPath[str]) -> TournamentSight:
    """For directors: erases the title."""
    return await _relabel(request, tournament_id, "title", None, None)


@put(f"{TOURNAMENT}/entrants/{{entrant:int}}/{{label:str}}")
async def rename_team_or_club(
    request: ApiRequest,
    tournament_id: FromPath[str],
    entrant: FromPath[int],
    label: FromPath[Literal["team", "club"]],
    data: JSONBody[Named],
) -> TournamentSight:
    """For directors: renames the entrant's team, or its club for all who are in it.

    With another club's name, the entrant moves to that club. Only such a move is a step.
    """
    return await _relabel(request, tournament_id, label, entrant, data.name)


@delete(f"{TOURNAMENT}/entrants/{{entrant:int}}/{{label:str}}", status_code=200)
async def erase_team_or_club(
    request: ApiRequest, tournament_id: FromPath[str], entrant: FromPath[int], label: FromPath[Literal["team", "club"]]
) -> TournamentSight:
    """For directors: erases a team's or club's name. A team is then shown by its players' names."""
    return await _relabel(request, tournament_id, label, entrant, None)


async def _relabel(
    request: ApiRequest, tournament_id: str, kind: renaming.Label, entrant: int | None, name: str | None
) -> TournamentSight:
    await request.write(lambda uow, caller: renaming.rename(uow, caller, tournament_id, kind, entrant, name))
    return await request.read(lambda session, _: tournament_sight(*views.named(session, tournament_id)))


ROUTES = [
    list_tournaments,
    list_presets,
    found_tournament,
    get_tournament,
    replan_tournament,
    close_tournament,
    amend_tournament,
    rename_tournament,
    erase_title,
    rename_team_or_club,
    erase_team_or_club,
]
