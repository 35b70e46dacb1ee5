"""Opens a closed tournament for corrections, in a log of its own."""

from ....domain.log.statements import Receipt, last_receipt
from ....domain.tournaments import events as ev
from ....domain.tournaments.amendments import NOT_CLOSED, id_of_amendment
from ....domain.tournaments.step_writer import write_step
from ...problems import Problem
from ..model import LogMetadata, Player
from ..players.access import require_director
from ..streams import StoredTournament
from ..unit_of_work import UnitOfWork, salt
from . import labels


def amend(uow: UnitOfWork, director: Player, tournament_id: str, reason: str) -> Receipt:
    """Begins an amendment. The tournament takes corrections until it is closed again."""
    require_director(director)
    closed = uow.tournament(tournament_id)
    if not (closed.closed and closed.seal):
        raise Problem("conflict", NOT_CLOSED)
    event = ev.Amended(
        director.id, id_of_amendment(closed.seal), closed.seal, labels.reason(uow, tournament_id, reason)
    )
    current, lines = write_step(closed, [event], uow.now, salt)
    uow.append(StoredTournament(current, LogMetadata(StoredTournament.kind, None)), [*uow.lines(closed.id), *lines])
    return last_receipt(current)
