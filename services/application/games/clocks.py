"""The pulse: while any clock runs, serving nodes note in the store that they are alive, and call time."""

from sqlalchemy import bindparam, select, update

from ...storage.schema import games, host
from ..session import ReadSession
from ..unit_of_work import LONGEST_SILENCE, UnitOfWork

PULSE_SECONDS = 0.25

_RUNNING = select(games.c.id).where(games.c.deadline.is_not(None))
_ANY_RUNNING = _RUNNING.limit(1)
_LATE = _RUNNING.where(games.c.deadline <= bindparam("now"))
_LAST_BEAT = select(host.c.beat)
_BEAT = update(host).values(beat=bindparam("now"))


def needs_pulse(session: ReadSession) -> bool:
    """If not, the service's time goes back to the wall clock. So ask between commits, in the writer's thread."""
    if session.db.row(_ANY_RUNNING) or session.db.value(_LAST_BEAT):
        return True
    session.host.clock.reset()
    return False


def pulse(uow: UnitOfWork) -> None:
    """`UnitOfWork.writer` excuses and calls time. It runs under the write lock, so each is written once."""
    silent = uow.now - uow.beat > LONGEST_SILENCE
    for game_id in uow.db.column(_RUNNING) if silent else uow.db.column(_LATE, now=uow.now):
        uow.writer(game_id)
    # The last pulse clears the beat, or a wall clock that was once ahead would keep every node ahead for good.
    uow.beat = uow.now if uow.db.row(_ANY_RUNNING) else 0
    uow.db.run(_BEAT, now=uow.beat)
