"""A fork that is played on at once: by given moves, by bots, or by one and then the other."""

from collections.abc import Sequence
from random import Random

from ...domain.rules.refusal import Refusal
from ...domain.rules.words import quoted
from ...domain.table.logbook import Logbook
from ...domain.table.table import Table
from ..bots import find_bot
from ..files import printable
from ..problems import Problem, RefusedMove
from . import forks, local, play
from .players import LONGEST_NAME, resident
from .simulation import bot_names
from .work import Work


def what_if(
    work: Work,
    parent: Logbook,
    at: int,
    *,
    keep: bool,
    moves: Sequence[tuple[int, str]],
    bots: Sequence[str],
    own: bool = False,
) -> Table:
    """With neither moves nor bots the seats stay open. A refused move raises, so the commit stores nothing."""
    table = forks.fork(work, parent, at, keep=keep)
    if not moves and not bots:
        return table
    if bots:
        players = [resident(work, name, "bot") for name in bot_names(table.game, bots)]
    else:
        players = [resident(work, printable(name).strip()[:LONGEST_NAME], "local") for name in parent.names(at)]
    seated_bots = (
        {seat: find_bot(name, own=own) for seat, name in enumerate(bot_names(table.game, bots))} if bots else {}
    )
    if not table.outcome:
        local.sit(work, table.id, dict(enumerate(players)))
    for seat, notation in moves:
        _move(work, table.id, seat, notation)
    return local.play_bots(work, table.id, seated_bots, Random())


def _move(work: Work, game_id: str, seat: int, notation: str) -> None:
    """Plays the move, after those that a scoresheet may leave out before it."""
    table = work.game(game_id).table
    parsed = table.game.parse(notation)
    implied = () if isinstance(parsed, Refusal) else table.game.implied(table.state, seat, parsed)
    try:
        for mover, move in (*implied, (seat, notation)):
            play.move_seat(work, game_id, mover, str(move))
    except Problem as problem:
        if problem.code not in RefusedMove.CODES:
            raise
        raise RefusedMove(problem.code, f"The move {quoted(notation)} is refused. {problem}") from None
