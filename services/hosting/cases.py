"""The case of one step of a stored game, with what only its host knows."""

from ...domain.study.case import Case, Refused, case_of
from ...domain.table.logbook import Logbook
from . import refusals
from .auditing import audit_log
from .session import Session


def stored_case(session: Session, book: Logbook, at: int) -> Case:
    """Whoever holds the `book` may see the game's secrets, and so its refused moves too."""
    game_id = book.table.id
    refused = [
        Refused(each.seat, each.time, each.version, each.move or "", each.reason or "")
        for each in refusals.everyones(session, game_id)
    ]
    verdict = audit_log(session, game_id, None)
    return case_of(book, at, verdict=verdict, refused=refused, secret=not session.game(game_id).face_up)
