"""Questions about a step of a game that keeps no secrets."""

from ....domain.study.why import Judgement, why
from ....domain.table import referee
from ....domain.table.game_log import names_at
from ...problems import accepted
from ..session import ReadSession
from .names import lineups
from .records import public_game
from .views import table_at


def judge_move(session: ReadSession, game_id: str, at: int, seat: int, move: str) -> Judgement:
    """Judges a move that a seat might have made after step `at`."""
    stored = public_game(session, game_id)
    game = stored.table.game
    accepted(referee.no_such_seat(game, seat))
    return why(table_at(session, stored, at), seat, move, names_at(game, lineups(session, stored.table), at))
