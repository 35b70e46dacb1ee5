"""The case of one step of a stored game, with what only its host knows."""

from ....domain.study.case import Case, Refused, case_of
from ....domain.table.game_log import GameLog
from ..games import refusals
from ..games.visibility import is_face_up
from ..session import ReadSession
from .stored_logs import audit_log


def stored_case(session: ReadSession, game_log: GameLog, at: int) -> Case:
    """Builds the case, with an audit and the refused moves. The session must be a consistent one."""
    game_id = game_log.table.id
    refused = [
        Refused(each.seat, each.time, each.version, each.move or "", each.reason or "")
        for each in refusals.of_all_seats(session, game_id)
    ]
    verdict = audit_log(session, game_id, None)
    return case_of(
        game_log, at, verdict=verdict, refused=refused, secret=not is_face_up(session, session.game(game_id))
    )
