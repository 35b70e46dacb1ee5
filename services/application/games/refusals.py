"""A seat's latest refused moves, kept outside the log for a referee who hears "I moved in time"."""

from msgspec.structs import replace

from ....domain.rules.words import worded
from ....domain.table.step_writer import StepWriter
from ...files.disk import printable
from ...problems import Problem
from ..model import Player, RefusedAttempt
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from .names import current_names
from .visibility import is_face_up

KEPT_PER_SEAT = 20


def keep_refusal(uow: UnitOfWork, writer: StepWriter, seat: int, move: str, code: str, reason: str) -> Problem:
    """Keeps a refused move, and returns the problem to raise. Names may be erased, so the kept reason has none."""
    table = writer.table
    attempt = RefusedAttempt(seat, writer.now or uow.now, table.version, code, printable(move), reason)
    uow.defer(lambda store: store.refusals.add(table.id, attempt, KEPT_PER_SEAT))
    uow.recorded_refusal = Problem(code, worded(reason, current_names(uow, table)))
    return uow.recorded_refusal


def of_all_seats(session: ReadSession, game_id: str) -> list[RefusedAttempt]:
    """Leaves out those of a player who has since left the seat to another."""
    table = session.game(game_id).table
    names = current_names(session, table)
    attempts = (each for each in session.store.refusals.of(game_id) if each.version >= table.joined_at[each.seat])
    return [replace(each, reason=worded(each.reason or "", names)) for each in attempts]


def shown_to(session: ReadSession, caller: Player, game_id: str) -> list[RefusedAttempt]:
    """A seat sees its own. A director who is not playing sees everyone's, but their text only after the end."""
    game = session.game(game_id)
    seat, attempts = game.table.seat_of(caller.id), of_all_seats(session, game_id)
    if seat is not None:
        return [attempt for attempt in attempts if attempt.seat == seat]
    if not caller.directs:
        raise Problem("forbidden", "Refused moves are shown to their own seat and to directors.")
    return attempts if is_face_up(session, game) else [replace(each, move=None, reason=None) for each in attempts]
