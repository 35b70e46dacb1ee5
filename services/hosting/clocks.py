"""The pulse: while any clock runs, serving nodes note in the store that they are alive, and call time."""

from sqlalchemy import bindparam, select, update

from ..store.schema import games, host
from .session import Session
from .work import LONGEST_SILENCE, Work

PULSE_SECONDS = 0.25

_RUNNING = select(games.c.id).where(games.c.deadline.is_not(None))
_ANY_RUNNING = _RUNNING.limit(1)
_LATE = _RUNNING.where(games.c.deadline <= bindparam("now"))
_BEAT = update(host).values(beat=bindparam("now"))


def any_running(session: Session) -> bool:
    return session.db.row(_ANY_RUNNING) is not None


def pulse(work: Work) -> None:
    """`Work.scribe` excuses and calls time. It runs under the write lock, so each is written once."""
    work.host.timepiece.not_before(work.beat)
    silent = work.now - work.beat > LONGEST_SILENCE
    for game_id in work.db.column(_RUNNING) if silent else work.db.column(_LATE, now=work.now):
        work.scribe(game_id)
    if work.now > work.beat:
        work.db.run(_BEAT, now=work.now)
        work.beat = work.now
