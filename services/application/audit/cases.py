"""The case of one step of a stored game, with what only its host knows."""

from ....domain.study.case import Case, Refused, case_of
from ....domain.table.game_log import GameLog
from ..games import refusals
from ..session import ReadSession
from .stored_logs import audit_log


def stored_case(session: ReadSession, game_log: GameLog, at: int) -> Case:
    """Whoever holds the `game_log` may see the game's secrets, and so its refused moves too."""
    game_id = game_log.table.id
    refused = [
        Refused(each.seat, each.time, each.version, each.move or "", each.reason or "")
        for each in refusals.everyones(session, game_id)
    ]
    verdict = audit_log(session, game_id, None)
    return case_of(game_log, at, verdict=verdict, refused=refused, secret=not session.game(game_id).face_up)
