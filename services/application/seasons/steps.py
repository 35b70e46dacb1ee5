"""Appends to seasons, and keeps them in step with amendments and merges, in the commit that makes those."""

from ....domain.log.statements import Receipt, last_receipt
from ....domain.seasons import events as ev
from ....domain.seasons.evolve import write_step
from ....domain.seasons.state import Season
from ....domain.seasons.validation import citing, validate
from ...problems import Problem
from ..model import Player
from ..streams import StoredSeason, StoredTournament
from ..unit_of_work import UnitOfWork, salt

SEASONS_LOCK = "seasons"
"""Held by a command that creates a season, and by one that must see them all."""


def submit(uow: UnitOfWork, season_id: str, event: ev.SeasonEvent) -> Receipt:
    """Appends a step if it is allowed."""
    stream = uow.get(StoredSeason, season_id)
    if reason := validate(stream.state, event):
        raise Problem("conflict", reason)
    after, line = write_step(stream.state, event, uow.now, salt())
    uow.append(stream.advanced(after), [line])
    return last_receipt(after)


def follow_amendments(uow: UnitOfWork) -> None:
    """Runs after every command. If that closed an amendment, each season with that tournament cites the new seal."""
    for append in list(uow.changes.appends.values()):
        if isinstance(append.after, StoredTournament) and (t := append.after.state).closed and t.amendments:
            for season in _every_season(uow):
                if t.origin in season.tournaments:
                    submit(uow, season.id, ev.TournamentAmended(*citing(t)))


def follow_merge(uow: UnitOfWork, director: Player, kept: str, other: str) -> None:
    """Moves the results of `other` to `kept` in each season that has any."""
    for season in _every_season(uow):
        if other in season.players:
            submit(uow, season.id, ev.PlayersMerged(director.id, kept, other))


def _every_season(uow: UnitOfWork) -> list[Season]:
    """Reading them all makes the commit fail if one of them has gained a tournament meanwhile."""
    ids = uow.guarded(lambda store: store.events.ids_of(StoredSeason.kind), SEASONS_LOCK)
    return [uow.get(StoredSeason, each).state for each in ids]
