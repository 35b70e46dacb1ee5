"""The pulse: while any clock runs, serving nodes note in the store that they are alive, and call time."""

from sqlalchemy import bindparam, select, update

from ..store.schema import games, host
from .session import Session
from .work import LONGEST_SILENCE, Work

PULSE_SECONDS = 0.25

_RUNNING = select(games.c.id).where(games.c.deadline.is_not(None))
_ANY_RUNNING = _RUNNING.limit(1)
_LATE = _RUNNING.where(games.c.deadline <= bindparam("now"))
_LAST_BEAT = select(host.c.beat)
_BEAT = update(host).values(beat=bindparam("now"))


def needs_pulse(session: Session) -> bool:
    """If not, the service's time goes back to the wall clock. So ask between commits, in the writer's thread."""
    if session.db.row(_ANY_RUNNING) or session.db.value(_LAST_BEAT):
        return True
    session.host.timepiece.reset()
    return False


def pulse(work: Work) -> None:
    """`Work.scribe` excuses and calls time. It runs under the write lock, so each is written once."""
    silent = work.now - work.beat > LONGEST_SILENCE
    for game_id in work.db.column(_RUNNING) if silent else work.db.column(_LATE, now=work.now):
        work.scribe(game_id)
    # The last pulse clears the beat, or a wall clock that was once ahead would keep every node ahead for good.
    work.beat = work.now if work.db.row(_ANY_RUNNING) else 0
    work.db.run(_BEAT, now=work.beat)
