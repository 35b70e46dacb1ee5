"""Updates the projections that are written in the same commit as their steps, so they can never skip one."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, select

from ...application.streams import Append, StoredGame, StoredTournament
from ..connection import Connection
from ..schema import steps
from . import lobby, tournaments

FIRST_POSITION = select(steps.c.position).where(steps.c.log == bindparam("log"), steps.c.n == 0)


def update(db: Connection, appends: Sequence[Append[Any]]) -> None:
    def position(log: str) -> int:
        return db.value(FIRST_POSITION, log=log)

    lobby.update_games(db, [each for each in appends if isinstance(each.after, StoredGame)], position)
    for each in appends:
        if isinstance(each.after, StoredTournament):
            tournaments.update_tournament(db, each.before and each.before.state, each.after.state, position)
