"""A fork with its seats taken, and given moves played in it."""

from collections.abc import Sequence

from ....domain.rules.refusal import Refusal
from ....domain.rules.words import quoted
from ....domain.table.game_log import GameLog
from ....domain.table.table import Table
from ...files.disk import printable
from ...problems import Problem, RefusedMove
from ..players.accounts import LONGEST_NAME, host_player
from ..unit_of_work import UnitOfWork
from . import forks, local, play


def what_if(
    uow: UnitOfWork,
    parent: GameLog,
    at: int,
    *,
    keep_draws: bool,
    moves: Sequence[tuple[int, str]],
    bots: Sequence[str],
) -> Table:
    """Forks a game, fills its seats and plays the moves. If one of them is refused, nothing is stored.

    `bots`, one for each seat, are only seated. With neither moves nor bots the seats stay open.
    """
    table = forks.fork(uow, parent, at, keep_draws=keep_draws)
    if not moves and not bots:
        return table
    if bots:
        players = [host_player(uow, name, "bot") for name in bots]
    else:
        players = [host_player(uow, printable(name).strip()[:LONGEST_NAME], "local") for name in parent.names(at)]
    if not table.outcome:
        local.sit(uow, table.id, dict(enumerate(players)))
    for seat, notation in moves:
        _move(uow, table.id, seat, notation)
    return uow.game(table.id).table


def _move(uow: UnitOfWork, game_id: str, seat: int, notation: str) -> None:
    """Plays the move, after those that a scoresheet may leave out before it."""
    table = uow.game(game_id).table
    parsed = table.game.parse(notation)
    implied = () if isinstance(parsed, Refusal) else table.game.implied(table.state, seat, parsed)
    try:
        for mover, move in (*implied, (seat, notation)):
            play.move_seat(uow, game_id, mover, str(move))
    except Problem as problem:
        if problem.code not in RefusedMove.CODES:
            raise
        raise RefusedMove(problem.code, f"The move {quoted(notation)} is refused. {problem}") from None
