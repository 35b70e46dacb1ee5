"""Who played a game, by name. Names lie beside the log, so that they can be changed or erased."""

from collections.abc import Sequence

from msgspec import json
from sqlalchemy import bindparam, select

from ....domain.rules.game import AnyGame
from ....domain.rules.transcript import Lineup
from ....domain.table.game_log import names_at
from ....domain.table.table import Table
from ...storage.schema import logs
from ..players.accounts import names_of
from ..session import ReadSession

_WRITTEN = select(logs.c.lineups, logs.c.source).where(logs.c.id == bindparam("id"))


class StoredLineup(Lineup, frozen=True):
    """A lineup as the store keeps it. Where `players` names one of this host, its current name counts."""

    players: tuple[str | None, ...] = ()


def stored_lineups(
    session: ReadSession, game_id: str, first_step: int, seated: Sequence[str | None]
) -> list[StoredLineup]:
    """Those that came with an import or from a fork's parent, then the players who joined here."""
    written, source = session.db.rows(_WRITTEN, id=game_id)[0]
    found = json.decode(written, type=list[StoredLineup])
    if source is None and any(seated):
        found.append(StoredLineup(first_step, ("",) * len(seated), tuple(seated)))
    return found


def named(session: ReadSession, lineup: StoredLineup) -> Lineup:
    current = names_of(session, lineup.players)
    return Lineup(lineup.step, tuple(name or "" for name in current) or lineup.seats)


def lineups(session: ReadSession, table: Table) -> list[Lineup]:
    return [named(session, lineup) for lineup in stored_lineups(session, table.id, table.setup.step, table.players)]


def current_names(session: ReadSession, table: Table) -> list[str]:
    return latest_names(session, table.id, table.game, table.players)


def latest_names(session: ReadSession, game_id: str, game: AnyGame, seated: Sequence[str | None]) -> list[str]:
    last = [named(session, lineup) for lineup in stored_lineups(session, game_id, 0, seated)[-1:]]
    return names_at(game, last, last[0].step if last else 0)
