"""Fills a later stage with the best entrants of an earlier one, and gives the places over all stages."""

from collections.abc import Sequence

from msgspec import Struct

from ....domain.formats.grid import Grid
from ....domain.log.statements import Receipt, Seal
from ....domain.rules.words import quoted
from ....domain.tournaments import events as ev
from ....domain.tournaments import stages
from ....domain.tournaments.names import Names
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..model import Player
from ..players.access import require_director
from ..session import ReadSession
from ..streams import StoredTournament
from ..unit_of_work import UnitOfWork
from . import labels
from .process_manager import submit


class Choice(Struct, frozen=True):
    """What a director decides about the qualifiers, by their numbers in the earlier stage. None keeps what was."""

    top: int | None = None
    declined: Sequence[int] | None = None
    preferred: Sequence[int] | None = None
    teams: Sequence[stages.Team] | None = None


class StageSight(Struct, frozen=True):
    id: str
    title: str


class OverallRow(Struct, frozen=True):
    """`stage` is the index of the last stage that the entrant reached, and `entrant` its number there."""

    place: int | None
    name: str
    stage: int
    entrant: int
    players: tuple[str, ...]


class Overall(Struct, frozen=True):
    """The places over all stages. `notes` tell the director's choices and any later amendment of the earlier stage."""

    stages: list[StageSight]
    standings: list[OverallRow]
    notes: list[str]

    def grid(self) -> Grid:
        rows = [(each.place, each.name, self.stages[each.stage].title) for each in self.standings]
        return Grid(("place", "name", "stage"), rows)


def qualify(
    uow: UnitOfWork, director: Player, tournament_id: str, choice: Choice, earlier_id: str | None = None
) -> Receipt:
    """Enters the qualifiers, in place of any that were chosen before. Only the first call needs `earlier_id`."""
    require_director(director)
    current = uow.tournament(tournament_id)
    earlier = uow.tournament(earlier_id or earlier_stage(uow, current).origin)
    names = labels.names(uow, earlier)
    if not (earlier.closed and earlier.seal):
        raise Problem("conflict", f"Close {quoted(names.title)} first. A later stage goes by its signed standings.")
    before = current.qualification or ev.Qualification(earlier.seal, 0, (), (), ())
    top = before.top if choice.top is None else choice.top
    declined = tuple(sorted(set(before.declined if choice.declined is None else choice.declined)))
    preferred = tuple(dict.fromkeys(before.preferred if choice.preferred is None else choice.preferred))
    if isinstance(order := stages.qualifiers(earlier, names, top, declined, preferred), str):
        raise Problem("conflict", order)
    chosen = _teams_to_keep(uow, current, order) if choice.teams is None else choice.teams
    if isinstance(teams := stages.seeded_teams(current, earlier, names, order, chosen), str):
        raise Problem("conflict", teams)
    for number in labels.names(uow, current).teams:
        labels.label(uow, tournament_id, "team", number, None)
    entrants = tuple(_qualifier(uow, tournament_id, n, team, earlier, names) for n, team in enumerate(teams, 1))
    given = ev.Qualification(earlier.seal, top, declined, preferred, entrants)
    return submit(uow, tournament_id, ev.Qualified(director.id, given))


def decline(uow: UnitOfWork, director: Player, tournament_id: str, entrant: int) -> Receipt:
    """Replaces an entrant of a later stage by the next in the earlier one."""
    given = uow.tournament(tournament_id).qualification
    if not given or not 0 < entrant <= len(given.entrants):
        raise Problem("conflict", f"There is no entrant {entrant}.")
    declined = (*given.declined, *given.entrants[entrant - 1].earlier)
    return qualify(uow, director, tournament_id, Choice(declined=declined))


def earlier_stage(session: ReadSession, current: Tournament) -> Tournament:
    """Returns the stage before this one, as it was when the qualifiers were chosen."""
    if not current.qualification:
        raise Problem("conflict", "This tournament is not a later stage of another.")
    return session.get(StoredTournament, current.qualification.earlier.id).state


def overall(session: ReadSession, tournament_id: str) -> Overall:
    """Each earlier stage counts as it was last closed, so the places follow its amendments."""

    def latest(seal: Seal) -> Tournament:
        cited = session.get(StoredTournament, seal.id).state
        return session.last_closed(cited.origin) or cited

    found = stages.stages_of(session.tournament(tournament_id), latest)
    names = [labels.names(session, each) for each in found]
    rows = [
        OverallRow(
            row.place, names[row.stage].entrant(found[row.stage], row.entrant), row.stage, row.entrant, row.players
        )
        for row in stages.overall_places(found)
    ]
    sights = [StageSight(each.origin, known.title) for each, known in zip(found, names, strict=True)]
    return Overall(sights, rows, _notes(session, found[-1], found[-2], names[-2]) if found[1:] else [])


def _notes(session: ReadSession, current: Tournament, latest: Tournament, names: Names) -> list[str]:
    given = current.qualification
    assert given is not None
    notes = stages.tell_choices(given, earlier_stage(session, current), names)
    if latest.seal == given.earlier:
        return notes
    amended = f"{quoted(names.title)} was amended after the qualifiers were chosen."
    if not (difference := stages.check_qualification(current, given, latest, names)):
        return [*notes, f"{amended} That changes no qualifier and no seed."]
    outcome = "Round 1 is paired, so the qualifiers stay." if current.seeds else "Choose the qualifiers again."
    return [*notes, f"{amended} By its new standings: {difference} {outcome}"]


def _teams_to_keep(session: ReadSession, current: Tournament, order: Sequence[int]) -> list[stages.Team]:
    """Returns the teams that the director formed by hand, as far as their members still qualify."""
    if not (given := current.qualification):
        return []
    teams = stages.teams_by_hand(given, earlier_stage(session, current))
    return [team for team in teams if set(team) <= set(order)]


def _qualifier(
    uow: UnitOfWork, tournament_id: str, number: int, team: stages.Team, earlier: Tournament, names: Names
) -> ev.Qualifier:
    """Makes an entrant that keeps its team's name, and its club if all its players share one."""
    if name := names.teams.get(str(team[0])) if len(team) == 1 else None:
        labels.label(uow, tournament_id, "team", number, name)
    first, *others = {names.club(earlier.entrant(member).club) for member in team}
    club = labels.club_number(uow, tournament_id, None if others else first)
    return ev.Qualifier(team, stages.players_of(earlier, team), club)
