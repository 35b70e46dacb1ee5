"""Creates a tournament, and says who is in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, ValidationError, convert, json, structs, to_builtins

from ....domain.bots.bot import BOTS
from ....domain.games.registry import find_game
from ....domain.log.chance import mix
from ....domain.log.statements import Receipt
from ....domain.rules.game import AnyGame
from ....domain.rules.options import Options, configure
from ....domain.rules.words import listed, quoted
from ....domain.tournaments import events as ev
from ....domain.tournaments import step_writer
from ....domain.tournaments.plan import Plan, System, default_plan, default_tiebreaks
from ....domain.tournaments.state import Tournament
from ...files.disk import printable
from ...problems import Problem, accepted
from ..model import LogMetadata, Player
from ..players import accounts
from ..players.access import check_one_id, require_director
from ..streams import StoredTournament
from ..unit_of_work import UnitOfWork, new_id, new_secret, salt
from . import labels, stages
from .process_manager import submit


class NewEntrant(Struct, frozen=True):
    """Somebody to enter. Each of `players` is a newcomer's name, or a player who is known here."""

    players: Sequence[str | Player]
    team: str | None = None
    club: str | None = None


class Admitted(Struct, frozen=True):
    """A person who was entered. A newcomer's `token` is shown this once."""

    entrant: int
    team: str | None
    player: str
    name: str
    token: str | None


def create(
    uow: UnitOfWork,
    director: Player,
    title: str,
    kind: str,
    system: System,
    options: Options,
    choices: Mapping[str, Any],
    seed: str | None = None,
) -> Tournament:
    """Creates a tournament. `choices` are the fields of the plan that differ from the default."""
    require_director(director)
    game = accepted(find_game(kind))
    configured = dict(accepted(configure(game.options, options)))
    plan, seed = _plan_with(game, configured, default_plan(game, system), choices), seed and printable(seed)
    founded = step_writer.created(director.id, new_id(), game, configured, plan, seed)
    current, lines = step_writer.write_step(None, [founded], uow.now, salt)
    metadata = LogMetadata(StoredTournament.kind, new_secret() if seed is None else mix(seed, ()))
    uow.append(StoredTournament(current, metadata), lines)
    labels.label(uow, founded.id, "title", "", title)
    return current


def create_stage(
    uow: UnitOfWork,
    director: Player,
    title: str,
    kind: str,
    options: Options,
    choices: Mapping[str, Any],
    earlier_id: str,
    choice: stages.Choice,
) -> Tournament:
    """Creates a later stage with its qualifiers. By default it is a knockout, played as the earlier stage was."""
    require_director(director)
    earlier, game = uow.tournament(earlier_id), accepted(find_game(kind))
    options = {**(earlier.options if earlier.game.id == game.id else {}), **options}
    as_before = {"real": earlier.plan.real, "signed": earlier.plan.signed}
    choices = {"system": "knockout", "seeding": "standings", **as_before, **choices}
    made = create(uow, director, title, kind, choices["system"], options, choices)
    stages.qualify(uow, director, made.id, choice, earlier_id)
    return uow.tournament(made.id)


def replan(
    uow: UnitOfWork, director: Player, tournament_id: str, options: Options, choices: Mapping[str, Any]
) -> Receipt:
    """Changes the plan. A change of system starts from that system's defaults, but signed games stay signed."""
    require_director(director)
    current = uow.tournament(tournament_id)
    game, system = current.game, choices.get("system", current.plan.system)
    base = current.plan if system == current.plan.system else default_plan(game, system)
    base = structs.replace(base, seeding="standings" if current.qualification else base.seeding)
    base = structs.replace(base, signed=current.plan.signed)
    configured = dict(accepted(configure(game.options, {**current.options, **options})))
    return submit(
        uow, tournament_id, ev.Replanned(director.id, configured, _plan_with(game, configured, base, choices))
    )


def enter(uow: UnitOfWork, director: Player, tournament_id: str, new: Sequence[NewEntrant]) -> list[Admitted]:
    """Enters all of them or none. Each newcomer gets a token of its own."""
    require_director(director)
    current = uow.tournament(tournament_id)
    known = labels.names(uow, current)
    taken = {known.player(player).casefold() for entrant in current.entrants for player in entrant.players}
    teams, admitted = {name.casefold() for name in known.teams.values()}, []
    for number, entry in enumerate(new, len(current.entrants) + 1):
        people = [_admit(uow, number, entry.team, person) for person in entry.players]
        for name, names in [
            *((person.name, taken) for person in people),
            *([(entry.team, teams)] if entry.team else []),
        ]:
            if name.strip().casefold() in names:
                raise Problem("conflict", f"{quoted(name)} is in the tournament already.")
            names.add(name.strip().casefold())
        for person in entry.players:
            if isinstance(person, Player):
                check_one_id(uow, person, current.participants)
        if entry.team:
            labels.label(uow, tournament_id, "team", number, entry.team)
        club = labels.club_number(uow, tournament_id, entry.club)
        submit(uow, tournament_id, ev.Entered(director.id, number, tuple(person.player for person in people), club))
        admitted += people
    return admitted


def enter_bots(uow: UnitOfWork, director: Player, tournament_id: str, kinds: Sequence[str]) -> list[Admitted]:
    """Enters one entrant for each kind of bot. They are numbered, as in "heuristic 2"."""
    require_director(director)
    current, admitted = uow.tournament(tournament_id), []
    for kind in kinds:
        if kind not in BOTS:
            raise Problem("malformed", f"There is no bot {quoted(kind)}. There is {listed(BOTS)}.")
        size, entered = current.team_size, len(uow.tournament(tournament_id).entrants)
        team = [accounts.host_player(uow, f"{kind} {entered * size + member}", "bot") for member in range(1, size + 1)]
        admitted += enter(uow, director, tournament_id, [NewEntrant(team)])
    return admitted


def check_in(uow: UnitOfWork, caller: Player, tournament_id: str, player: str, entropy: str | None = None) -> Receipt:
    """Notes that a player has come. The receipt also signs the player's entropy and name."""
    if caller.id != player:
        require_director(caller)
    person = uow.player(player)
    event = ev.CheckedIn(person.id, entropy or None, None if caller.id == player else caller.id)
    brought, name = (json.encode(text).decode() for text in (event.entropy, person.name))
    return structs.replace(submit(uow, tournament_id, event), entropy=brought, name=name)


def withdraw(uow: UnitOfWork, caller: Player, tournament_id: str, entrant: int) -> Receipt:
    """Takes an entrant out. Before round 1 of a later stage, the next in the earlier stage takes its place."""
    current = uow.tournament(tournament_id)
    if current.qualification and not current.seeds and caller.directs:
        return stages.decline(uow, caller, tournament_id, entrant)
    own = current.entrant_of(caller.id)
    if own is None or own.number != entrant:
        require_director(caller)
    return submit(uow, tournament_id, ev.Withdrawn(entrant, caller.id))


def readmit(uow: UnitOfWork, director: Player, tournament_id: str, entrant: int) -> Receipt:
    require_director(director)
    return submit(uow, tournament_id, ev.Returned(director.id, entrant))


def grant_leave(uow: UnitOfWork, director: Player, tournament_id: str, entrant: int, half_point: bool) -> Receipt:
    require_director(director)
    return submit(uow, tournament_id, ev.LeaveGranted(director.id, entrant, half_point))


def _admit(uow: UnitOfWork, entrant: int, team: str | None, person: str | Player) -> Admitted:
    if isinstance(person, Player):
        return Admitted(entrant, team, person.id, person.name, None)
    made = accounts.enrol(uow, person)
    return Admitted(entrant, team, made.id, accounts.clean_name(person), made.token)


def _plan_with(game: AnyGame, options: Options, base: Plan, choices: Mapping[str, Any]) -> Plan:
    try:
        plan = convert(to_builtins({**structs.asdict(base), **choices}), Plan)
    except ValidationError as error:
        raise Problem("malformed", f"The plan cannot be: {error}.") from None
    if plan.scoring != base.scoring and "tiebreaks" not in choices:
        plan = structs.replace(plan, tiebreaks=default_tiebreaks(game, plan.system, plan.scoring))
    if reason := plan.validate(game, options):
        raise Problem("malformed", reason)
    return plan
