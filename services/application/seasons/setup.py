"""Creates a season, and says which tournaments count in it, and how."""

from ....domain.games.registry import find_game
from ....domain.log.statements import Receipt, last_receipt
from ....domain.seasons import events as ev
from ....domain.seasons.evolve import write_step
from ....domain.seasons.validation import citing, validate_counting, validate_source
from ....domain.tournaments.amendments import id_of_amendment
from ...problems import Problem, accepted
from ..model import LogMetadata, Player
from ..players.access import PLAYERS_LOCK, require_director
from ..streams import StoredSeason
from ..tournaments import labels
from ..unit_of_work import UnitOfWork, new_id, salt
from .steps import SEASONS_LOCK, submit


def create(uow: UnitOfWork, director: Player, title: str, kind: str, counting: ev.Counting) -> Receipt:
    require_director(director)
    event = ev.SeasonCreated(director.id, 2, new_id(), accepted(find_game(kind)).id, _checked(counting))
    season, line = write_step(None, event, uow.now, salt())
    uow.append(StoredSeason(season, LogMetadata(StoredSeason.kind, None)), [line])
    uow.changes.other_locks.add(SEASONS_LOCK)
    labels.label(uow, season.id, "title", "", title)
    return last_receipt(season)


def recount(uow: UnitOfWork, director: Player, season_id: str, counting: ev.Counting) -> Receipt:
    """Changes how the season adds up, for all its tournaments."""
    require_director(director)
    return submit(uow, season_id, ev.CountingChanged(director.id, _checked(counting)))


def rename(uow: UnitOfWork, director: Player, season_id: str, title: str | None) -> None:
    """Changes the title, or with None erases it. The log does not change."""
    require_director(director)
    labels.label(uow, uow.season(season_id).id, "title", "", title)


def add(uow: UnitOfWork, director: Player, season_id: str, tournament_id: str) -> Receipt:
    """Makes a tournament count, as it was last closed."""
    require_director(director)
    uow.guarded(lambda store: store.players.version(), PLAYERS_LOCK)
    season, closed = uow.season(season_id), uow.last_closed(tournament_id)
    if closed is None:
        raise Problem(
            "conflict", "That tournament is not closed. Close it first, since a season adds up final results."
        )
    event = ev.TournamentAdded(*citing(closed), director.id)
    if reason := validate_source(season, event, closed):
        raise Problem("conflict", reason)
    uow.watch(id_of_amendment(event.seal))
    for player in season.players_in(event):
        # The season may not have heard of a merge, and its bundle must show why these results count for another id.
        if (kept := uow.kept_id(player)) != player and player not in uow.season(season_id).merged:
            submit(uow, season_id, ev.PlayersMerged(director.id, kept, player))
    return submit(uow, season_id, event)


def remove(uow: UnitOfWork, director: Player, season_id: str, tournament_id: str) -> Receipt:
    """Makes a tournament count no more. The log still shows that it did."""
    require_director(director)
    return submit(uow, season_id, ev.TournamentRemoved(director.id, uow.tournament(tournament_id).origin))


def _checked(counting: ev.Counting) -> ev.Counting:
    if reason := validate_counting(counting):
        raise Problem("malformed", reason)
    return counting
