"""A seat's latest refused moves, kept outside the log for a referee who hears "I moved in time"."""

from msgspec import Struct
from sqlalchemy import bindparam, delete, func, insert, select

from ....domain.rules.words import worded
from ...files.disk import printable
from ...problems import Problem
from ...storage.schema import refusals
from ..session import Player, ReadSession
from ..unit_of_work import UnitOfWork
from .names import current_names

KEPT_PER_SEAT = 20

_OF_SEAT = (refusals.c.game == bindparam("game"), refusals.c.seat == bindparam("seat"))
_LAST = select(func.coalesce(func.max(refusals.c.number), 0)).where(*_OF_SEAT)
_ADD = insert(refusals).inline()
_FORGET = delete(refusals).where(*_OF_SEAT, refusals.c.number <= bindparam("upto"))
_OF_GAME = (
    select(*refusals.c["seat", "time", "version", "code", "move", "reason"])
    .where(refusals.c.game == bindparam("game"))
    .order_by(refusals.c.time, refusals.c.number)
)


class RefusedAttempt(Struct, frozen=True):
    """`move` and `reason` can betray cards, so while the game runs only their own seat is shown them."""

    seat: int
    time: int
    version: int
    code: str
    move: str | None
    reason: str | None


def note(uow: UnitOfWork, game_id: str, seat: int, move: str, code: str, reason: str) -> None:
    """`reason` is without names, which may be erased later."""
    key = {"game": game_id, "seat": seat}
    with uow.regardless():
        number = uow.db.value(_LAST, **key) + 1
        when = {"time": uow.now, "version": uow.game(game_id).table.version}
        uow.db.run(_ADD, **key, **when, number=number, code=code, move=printable(move), reason=reason)
        uow.db.run(_FORGET, **key, upto=number - KEPT_PER_SEAT)


def everyones(session: ReadSession, game_id: str) -> list[RefusedAttempt]:
    names = current_names(session, session.game(game_id).table)
    rows = session.db.rows(_OF_GAME, game=game_id)
    return [RefusedAttempt(seat, time, n, code, move, worded(why, names)) for seat, time, n, code, move, why in rows]


def shown_to(session: ReadSession, caller: Player, game_id: str) -> list[RefusedAttempt]:
    """A seat sees its own. A director who is not playing sees everyone's, but their text only after the end."""
    stored = session.game(game_id)
    seat, attempts = stored.table.seat_of(caller.id), everyones(session, game_id)
    if seat is not None:
        return [attempt for attempt in attempts if attempt.seat == seat]
    if not caller.directs:
        raise Problem("forbidden", "Refused moves are shown to their own seat and to directors.")
    if stored.face_up:
        return attempts
    return [RefusedAttempt(each.seat, each.time, each.version, each.code, None, None) for each in attempts]
